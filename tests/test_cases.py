"""The model-written cases: each has the ideal result, and nearly all were checked with the real tools."""

import shutil

import pytest
from support import cases, fixed, found, need

from hygiene.languages.detect import detect
from hygiene.verify.judge import judge

# bash keeps the text between backticks as written, so we keep this harmless blank.
CAUTIOUS = {"shell-heredoc-in-backticks": b'a=`cat <<EOF \nx \nEOF\n`\necho "<$a>"\n'}
WHITESPACE = cases("languages") + cases("other-formats")


@pytest.mark.parametrize("case", WHITESPACE)
def test_whitespace(case):
    name, after = case["name"], CAUTIOUS.get(case["id"], case["after"])
    assert fixed(name, case["before"]) == after
    assert fixed(name, after) == after
    assert {finding.rule for finding in found(name, after)} <= {"space-after-backslash"}


@pytest.mark.parametrize("case", WHITESPACE)
def test_verify_accepts_the_ideal_fix(case):
    name, before = case["name"], case["before"]
    outcome = judge(name, detect(name, before), before, CAUTIOUS.get(case["id"], case["after"]))
    assert outcome.verdict != "changed", outcome


@pytest.mark.parametrize("case", cases("regex"))
def test_regex(case):
    lines = {finding.line for finding in found(case["name"], case["source"], "regex")}
    assert lines == set(case["bad_lines"])
    assert fixed(case["name"], case["source"]) == case["source"]


RUNNERS = {"py": ["python"], "cmake": ["cmake", "-P"], "sh": ["bash"], "cpp": ["g++"]}


def offers_repair(parameter):
    case = parameter.values[0]
    return any(finding.fix for finding in found(case["name"], case["source"], "regex"))


@pytest.mark.parametrize("case", list(filter(offers_repair, cases("regex"))))
def test_each_repair_works_on_the_real_engine(case, folder):
    name = case["name"]
    runner = RUNNERS[name.rpartition(".")[2]]
    need(runner[0])
    folder.write({name: fixed(name, case["source"], "regex", unsafe=True)})
    assert not found(name, folder.read(name), "regex")
    done = folder.run(shutil.which(runner[0]), *runner[1:], name)
    if runner == ["g++"] and done.returncode == 0:
        done = folder.run("./a.out")
    assert done.returncode == 0, folder.read(name)

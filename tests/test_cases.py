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
REPAIRED = """
    python-space-star-transposed python-digit-plus-transposed python-space-star-lost
    python-leading-space-lost python-word-lost-aliased-import python-counted-digit-lost
    python-constant-space-lost python-slash-for-backslash python-raw-and-doubled
    python-octal-for-group-in-replacement python-fstring-eats-quantifier python-space-in-braces
    python-dotnet-named-group python-dollar-group-in-replacement python-range-upper-to-lower
    python-accidental-range python-dollar-before-text python-caret-after-text python-sub-flag-as-count
    python-split-flag-as-maxsplit cmake-space-shorthand cmake-word-shorthand-bracket-argument
    cmake-shorthand-in-class cmake-posix-class cmake-single-backslash-parens cmake-words-in-class
    cpp-single-backslash-dot cpp-backspace-for-boundary cpp-raw-and-doubled cpp-digit-group-lost
    cpp-space-in-braces cpp-range-upper-to-lower shell-sed-digit-shorthand shell-awk-digit-shorthand
    shell-bash-digit-shorthand shell-grep-shorthand-in-class shell-sed-basic-plus
    shell-grep-basic-interval shell-bash-quoted-regex shell-grep-space-star-transposed
""".split()  # noqa: SIM905 (a list would take a line each)
REGEX_CASES = {parameter.id: parameter.values[0] for parameter in cases("regex")}


@pytest.mark.parametrize("identifier", REPAIRED)
def test_each_repair_works_on_the_real_engine(identifier, folder):
    case = REGEX_CASES[identifier]
    name = case["name"]
    runner = RUNNERS[name.rpartition(".")[2]]
    need(runner[0])
    repaired = fixed(name, case["source"], "regex", unsafe=True)
    assert repaired != case["source"]
    folder.write({name: repaired})
    assert not found(name, folder.read(name), "regex")
    done = folder.run(shutil.which(runner[0]), *runner[1:], name)
    if runner == ["g++"] and done.returncode == 0:
        done = folder.run("./a.out")
    assert done.returncode == 0, folder.read(name)

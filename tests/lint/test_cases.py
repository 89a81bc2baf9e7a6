"""The model-written cases: each has the ideal result, and nearly all were checked with the real tools."""

import pytest
from support import cases, fixed, found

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

"""The model-written cases: each has the ideal result, and nearly all were checked with the real tools."""

import pytest
from support import cases, fixed, found

from hygiene.languages.detect import detect
from hygiene.verify.judge import judge

# bash keeps the text between backticks as written, so we keep this harmless blank.
CAUTIOUS = {"shell-heredoc-in-backticks": b'a=`cat <<EOF \nx \nEOF\n`\necho "<$a>"\n'}
# The ideal fix of every other case is `same`.
VERDICTS = {
    "python-docstrings": "documentation",
    "python-docstring-raw-backslash": "documentation",
    "python-doctest-expected-output": "documentation",
    "python-doctest-source": "documentation",
    "python-bom": "documentation",
    "shell-heredoc-closed-by-paren": "unproven",  # shells differ on where it ends
    "template-py-in": "unproven",  # it does not parse
    # verify has no reader for these.
    "make-variable-value": "unproven",
    "make-backslash-blank": "unproven",
    "make-define-block": "unproven",
    "gitignore-escaped-space": "unproven",
    "dockerfile-heredoc": "unproven",
}
WHITESPACE = cases("languages") + cases("other-formats")


@pytest.mark.parametrize("case", WHITESPACE)
def test_whitespace(case):
    name, after = case["name"], CAUTIOUS.get(case["id"], case["after"])
    assert fixed(name, case["before"]) == after
    assert fixed(name, after) == after
    assert {finding.rule for finding in found(name, after)} <= {"space-after-backslash"}


@pytest.mark.parametrize("case", WHITESPACE)
def test_the_verdict_on_the_ideal_fix(case):
    name, before = case["name"], case["before"]
    outcome = judge(name, detect(name, before), before, CAUTIOUS.get(case["id"], case["after"]))
    assert outcome.verdict == VERDICTS.get(case["id"], "same"), outcome

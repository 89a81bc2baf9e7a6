"""What the engine does with the findings of any rule."""

from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import found, source_of

from hygiene.core.errors import HygieneError
from hygiene.core.finding import Edit, Finding, apply_edits, in_order, merge_fixes
from hygiene.core.packed import packed
from hygiene.lint import engine
from hygiene.rules.registry import RULES
from hygiene.rules.rule import TextRule


def rule_that_finds(*findings):
    rule = TextRule("new-rule", "repo.new_rule", "safe")
    rule.module = SimpleNamespace(check=lambda source: findings)
    return rule


def test_a_finding_is_named_after_its_rule():
    rule = rule_that_finds(Finding(0, 1, "x", rule="misspelt"))
    assert [each.rule for each in engine.find(source_of("a.c", b"a;\n"), [rule])] == ["new-rule"]


def test_no_name_lets_a_safe_fix_touch_more_than_whitespace():
    rule = rule_that_finds(Finding(0, 1, "x", (Edit(0, 1),), safe=True, rule="misspelt"))
    with pytest.raises(HygieneError, match="more than whitespace"):
        engine.fix(source_of("a.c", b"a;\n"), [rule], unsafe=False)


def test_a_fix_is_taken_or_dropped_whole():
    first = Finding(0, 1, "", (Edit(0, 1, b"A"),), rule="first")
    brackets = Finding(0, 3, "", (Edit(0, 0, b"("), Edit(3, 3, b")")), rule="brackets")
    for findings, name, result in (
        ([first, brackets], "first", b"Abc"),
        ([brackets, first], "brackets", b"(abc)"),
    ):
        taken, edits = merge_fixes(findings)
        assert (taken, apply_edits(b"abc", edits)) == ({name: 1}, result)


def test_a_rule_that_is_off_does_not_speak_first():
    code = b'import re\nre.compile(r"(?<n>a)")\n'
    assert [each.rule for each in found("a.py", code, "regex")] == ["regex-wrong-dialect"]
    assert [each.rule for each in found("a.py", code, "regex-invalid")] == ["regex-invalid"]


def test_a_suppression_is_used_by_a_match_on_an_old_line(repo):
    repo.commit({"hygiene.toml": "[[grep]]\nname = 'x'\npattern = 'old'\n", "a.py": "old = 1\n"})
    repo.write({"a.py": "old = 1\n# hygiene: ignore-file[x]\n"})
    assert repo.findings("--changed-lines") == []


def test_many_findings_come_back_as_they_went_in():
    findings = [
        Finding(at, at + 1, "é\udcff", (Edit(at, at + 1, b"x"),), True, rule="r") for at in range(4500)
    ]
    kept = in_order(findings)
    assert not isinstance(kept, list) and list(kept) == findings == list(in_order(reversed(findings)))
    for cut in (1999, 2000, 4000):  # out of order only there, which may be between two chunks
        assert list(in_order(findings[-cut:] + findings[:-cut])) == findings
    numbers = packed(range(4500), int, int)
    assert (len(numbers), numbers[2000], numbers[-1], numbers[1999:2001]) == (4500, 2000, 4499, [1999, 2000])


PIECES = [b" ", b"\t", b"\n", b"\r\n", b"\r", b"a", b"#", b"\\", b"\xef\xbb\xbf", b"\xc2\xa0", b"\x0c", b"#!"]
PIECES += [b"<<<<<<< a\n", b"=======\n", b">>>>>>> b\n", b"\xe2\x80\x9c"]


@given(
    st.sampled_from(["a.py", "a.c", "a.sh", "a.md", "README", "a.yml"]),
    st.lists(st.sampled_from(PIECES), max_size=6).map(b"".join),
    st.sampled_from([None, b"\n", b"\r\n"]),
    st.sampled_from([None, "tab", "space"]),
)
def test_no_screen_hides_a_finding(name, data, line_ending, indent_style):
    style = {
        "line_ending": line_ending,
        "indent_style": indent_style,
        "max_line_length": 3,
        "charset": "utf-8",
    }
    source = source_of(name, data, **style, max_file_size=1000)
    for rule in RULES.values():
        if isinstance(rule, TextRule) and not rule.screen(source):
            assert not list(rule.check(source, [rule])), rule.name

"""The table of rules."""

from hygiene.rules import screens
from hygiene.rules.comments import unknown_suppression, unused_suppression
from hygiene.rules.editorconfig import charset, indent_style, line_length
from hygiene.rules.regex_rules import REGEX_RULES
from hygiene.rules.repo import (
    broken_shebang,
    broken_symlink,
    byte_order_mark,
    case_conflict,
    conflict_marker,
    executable_without_shebang,
    large_file,
    mixed_line_ending,
    shebang_not_executable,
    smart_quote,
    space_before_tab,
)
from hygiene.rules.rule import Reach, Rule, SuppressionRule, TextRule
from hygiene.rules.whitespace import (
    extra_final_newlines,
    invisible_character,
    line_ending,
    literal_trailing_whitespace,
    missing_final_newline,
    space_after_backslash,
    tab,
    trailing_whitespace,
)

_WHITESPACE = (
    TextRule("trailing-whitespace", trailing_whitespace, "safe", screens.odd_line_ends, default=True),
    TextRule("missing-final-newline", missing_final_newline, "safe", screens.odd_line_ends, default=True),
    TextRule("extra-final-newlines", extra_final_newlines, "safe", screens.odd_line_ends, default=True),
    TextRule("space-after-backslash", space_after_backslash, "unsafe", screens.odd_line_ends, default=True),
    TextRule("line-ending", line_ending, "safe", screens.wrong_line_endings, default=True),
    TextRule("literal-trailing-whitespace", literal_trailing_whitespace, "unsafe", screens.odd_line_ends),
    TextRule("tab", tab, "safe", screens.tabs),
    TextRule("invisible-character", invisible_character, "unsafe", screens.not_ascii),
)
_REPO = (
    TextRule(
        "conflict-marker", conflict_marker, None, screens.markers, reach=Reach.ALL_TEXT, sees_unmerged=True
    ),
    TextRule("mixed-line-ending", mixed_line_ending, "safe", screens.carriage_returns),
    TextRule("broken-shebang", broken_shebang, "unsafe", screens.shebang),
    TextRule(
        "executable-without-shebang",
        executable_without_shebang,
        None,
        screens.executable,
        reach=Reach.EVERY_PATH,
    ),
    TextRule("space-before-tab", space_before_tab, "safe", screens.space_then_tab),
    TextRule("case-conflict", case_conflict, None, screens.odd_path, reach=Reach.EVERY_PATH),
    TextRule("broken-symlink", broken_symlink, None, screens.odd_path, reach=Reach.EVERY_PATH),
)
_EDITORCONFIG = (
    TextRule("indent-style", indent_style, "safe", screens.wrong_indentation),
    TextRule("charset", charset, "safe", screens.wrong_charset, reach=Reach.EVERY_PATH),
    TextRule("line-length", line_length, None, screens.long_lines),
)
_UNGROUPED = (
    TextRule("byte-order-mark", byte_order_mark, "safe", screens.bom),
    TextRule("shebang-not-executable", shebang_not_executable, None, screens.shebang, reach=Reach.EVERY_PATH),
    TextRule("large-file", large_file, None, screens.too_large, reach=Reach.EVERY_PATH),
    TextRule("smart-quote", smart_quote, "unsafe", screens.not_ascii),
)
SUPPRESSION_RULES = (
    SuppressionRule("unknown-suppression", unknown_suppression),
    SuppressionRule("unused-suppression", unused_suppression),
)

RULES: dict[str, Rule] = {
    rule.name: rule
    for rule in (*_WHITESPACE, *REGEX_RULES, *_REPO, *_EDITORCONFIG, *_UNGROUPED, *SUPPRESSION_RULES)
}
WHITESPACE_RULES = frozenset(rule.name for rule in _WHITESPACE)
GROUPS = {
    "whitespace": tuple(rule.name for rule in _WHITESPACE if rule.default),
    "regex": tuple(rule.name for rule in REGEX_RULES if rule.name.startswith("regex-")),
    "repo": tuple(rule.name for rule in _REPO),
    "editorconfig": tuple(rule.name for rule in _EDITORCONFIG),
}
RESERVED_NAMES = frozenset(
    ("whitespace", "regex", *WHITESPACE_RULES, *(rule.name for rule in SUPPRESSION_RULES))
)
"""A grep rule of any other name replaces the built-in one, so that a new rule breaks no settings."""

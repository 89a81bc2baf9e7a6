"""The table of rules."""

from hygiene.rules import screens
from hygiene.rules.regex.table import REGEX_RULES
from hygiene.rules.rule import Reach, Rule, SuppressionRule, TextRule

_WHITESPACE = (
    TextRule(
        "trailing-whitespace", "whitespace.trailing_whitespace", "safe", screens.odd_line_ends, default=True
    ),
    TextRule(
        "missing-final-newline",
        "whitespace.missing_final_newline",
        "safe",
        screens.odd_line_ends,
        default=True,
    ),
    TextRule(
        "extra-final-newlines", "whitespace.extra_final_newlines", "safe", screens.odd_line_ends, default=True
    ),
    TextRule(
        "space-after-backslash",
        "whitespace.space_after_backslash",
        "unsafe",
        screens.odd_line_ends,
        default=True,
    ),
    TextRule(
        "line-ending",
        "whitespace.line_ending",
        "safe",
        screens.wrong_line_endings,
        default=True,
        once_a_file=True,
    ),
    TextRule(
        "literal-trailing-whitespace",
        "whitespace.literal_trailing_whitespace",
        "unsafe",
        screens.odd_line_ends,
    ),
    TextRule("tab", "whitespace.tab", "safe", screens.tabs),
    TextRule("invisible-character", "whitespace.invisible_character", "unsafe", screens.not_ascii),
)
_REPO = (
    TextRule(
        "conflict-marker",
        "repo.conflict_marker",
        None,
        screens.markers,
        reach=Reach.ALL_TEXT,
        sees_unmerged=True,
    ),
    TextRule(
        "mixed-line-ending", "repo.mixed_line_ending", "safe", screens.carriage_returns, once_a_file=True
    ),
    TextRule("broken-shebang", "repo.broken_shebang", "unsafe", screens.odd_shebang),
    TextRule(
        "executable-without-shebang",
        "repo.executable_without_shebang",
        None,
        screens.odd_path,
        reach=Reach.EVERY_PATH,
    ),
    TextRule("space-before-tab", "repo.space_before_tab", "safe", screens.space_then_tab),
    TextRule("case-conflict", "repo.case_conflict", None, screens.odd_path, reach=Reach.EVERY_PATH),
    TextRule("broken-symlink", "repo.broken_symlink", None, screens.odd_path, reach=Reach.EVERY_PATH),
)
_EDITORCONFIG = (
    TextRule("indent-style", "editorconfig.indent_style", "safe", screens.wrong_indentation),
    TextRule(
        "charset",
        "editorconfig.charset",
        "safe",
        screens.wrong_charset,
        reach=Reach.EVERY_PATH,
        once_a_file=True,
    ),
    TextRule("line-length", "editorconfig.line_length", None, screens.long_lines),
)
_UNGROUPED = (
    TextRule("byte-order-mark", "repo.byte_order_mark", "safe", screens.bom),
    TextRule(
        "shebang-not-executable",
        "repo.shebang_not_executable",
        None,
        screens.shebang,
        reach=Reach.EVERY_PATH,
    ),
    TextRule("large-file", "repo.large_file", None, screens.too_large, reach=Reach.EVERY_PATH),
    TextRule("windows-name", "repo.windows_name", None, reach=Reach.EVERY_PATH),
    TextRule("smart-quote", "repo.smart_quote", "unsafe", screens.not_ascii),
)
SUPPRESSION_RULES = (
    SuppressionRule("unknown-suppression", "comments.unknown_suppression"),
    SuppressionRule("unused-suppression", "comments.unused_suppression"),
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

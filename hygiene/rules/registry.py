"""The table of rules."""

from hygiene import rules
from hygiene.rules import screens
from hygiene.rules.families import EditorConfigRule, RepoRule, WhitespaceRule
from hygiene.rules.regex_rules import REGEX_RULES
from hygiene.rules.rule import Reach, Rule, SuppressionRule

_WHITESPACE = (
    WhitespaceRule(
        "trailing-whitespace",
        lambda: rules.whitespace.trailing_whitespace,
        "safe",
        screens.odd_line_ends,
        default=True,
    ),
    WhitespaceRule(
        "missing-final-newline",
        lambda: rules.whitespace.missing_final_newline,
        "safe",
        screens.odd_line_ends,
        default=True,
    ),
    WhitespaceRule(
        "extra-final-newlines",
        lambda: rules.whitespace.extra_final_newlines,
        "safe",
        screens.odd_line_ends,
        default=True,
    ),
    WhitespaceRule(
        "space-after-backslash",
        lambda: rules.whitespace.space_after_backslash,
        "unsafe",
        screens.odd_line_ends,
        default=True,
    ),
    WhitespaceRule(
        "line-ending", lambda: rules.whitespace.line_ending, "safe", screens.wrong_line_endings, default=True
    ),
    WhitespaceRule(
        "literal-trailing-whitespace",
        lambda: rules.whitespace.literal_trailing_whitespace,
        "unsafe",
        screens.odd_line_ends,
    ),
    WhitespaceRule("tab", lambda: rules.whitespace.tab, "safe", screens.tabs),
    WhitespaceRule(
        "invisible-character", lambda: rules.whitespace.invisible_character, "unsafe", screens.not_ascii
    ),
)
_REPO = (
    RepoRule(
        "conflict-marker",
        lambda: rules.repo.conflict_marker,
        None,
        screens.markers,
        reach=Reach.ALL_TEXT,
        sees_unmerged=True,
    ),
    RepoRule("mixed-line-ending", lambda: rules.repo.mixed_line_ending, "safe", screens.carriage_returns),
    RepoRule("broken-shebang", lambda: rules.repo.broken_shebang, "unsafe", screens.odd_shebang),
    RepoRule(
        "executable-without-shebang",
        lambda: rules.repo.executable_without_shebang,
        None,
        screens.odd_path,
        reach=Reach.EVERY_PATH,
    ),
    RepoRule("space-before-tab", lambda: rules.repo.space_before_tab, "safe", screens.space_then_tab),
    RepoRule(
        "case-conflict", lambda: rules.repo.case_conflict, None, screens.odd_path, reach=Reach.EVERY_PATH
    ),
    RepoRule(
        "broken-symlink", lambda: rules.repo.broken_symlink, None, screens.odd_path, reach=Reach.EVERY_PATH
    ),
)
_EDITORCONFIG = (
    EditorConfigRule(
        "indent-style", lambda: rules.editorconfig.indent_style, "safe", screens.wrong_indentation
    ),
    EditorConfigRule(
        "charset", lambda: rules.editorconfig.charset, "safe", screens.wrong_charset, reach=Reach.EVERY_PATH
    ),
    EditorConfigRule("line-length", lambda: rules.editorconfig.line_length, None, screens.long_lines),
)
_UNGROUPED = (
    RepoRule("byte-order-mark", lambda: rules.repo.byte_order_mark, "safe", screens.bom),
    RepoRule(
        "shebang-not-executable",
        lambda: rules.repo.shebang_not_executable,
        None,
        screens.shebang,
        reach=Reach.EVERY_PATH,
    ),
    RepoRule("large-file", lambda: rules.repo.large_file, None, screens.too_large, reach=Reach.EVERY_PATH),
    RepoRule("smart-quote", lambda: rules.repo.smart_quote, "unsafe", screens.not_ascii),
)
SUPPRESSION_RULES = (
    SuppressionRule("unknown-suppression", lambda: rules.comments.unknown_suppression),
    SuppressionRule("unused-suppression", lambda: rules.comments.unused_suppression),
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

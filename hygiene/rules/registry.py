"""The table of rules."""

from hygiene.rules import screens
from hygiene.rules.comments import unknown_suppression, unused_suppression
from hygiene.rules.regex_rules import REGEX_RULES
from hygiene.rules.rule import Rule, SuppressionRule, TextRule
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
SUPPRESSION_RULES = (
    SuppressionRule("unknown-suppression", unknown_suppression),
    SuppressionRule("unused-suppression", unused_suppression),
)

RULES: dict[str, Rule] = {rule.name: rule for rule in (*_WHITESPACE, *REGEX_RULES, *SUPPRESSION_RULES)}
WHITESPACE_RULES = frozenset(rule.name for rule in _WHITESPACE)
GROUPS = {
    "whitespace": tuple(rule.name for rule in _WHITESPACE if rule.default),
    "regex": tuple(rule.name for rule in REGEX_RULES if rule.name.startswith("regex-")),
}

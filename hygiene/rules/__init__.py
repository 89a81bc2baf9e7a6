"""The table of rules. Each has a module of its name, whose docstring and `EXAMPLES` are its manual."""

from collections.abc import Callable, Collection, Iterable
from functools import cached_property
from importlib import import_module
from types import ModuleType
from typing import NamedTuple

from hygiene.finding import Finding
from hygiene.source import Source


class Example(NamedTuple):
    file: str
    bad: str
    good: str
    """What the rule's fix makes of it; for a rule without one, what the author should write."""


class Rule:
    reads_verbatim_files = False

    def __init__(self, name: str, fix: str | None, *, default: bool = True) -> None:
        self.name = name
        self.fix = fix
        """The best that its fixes can be: "safe", "unsafe" or None."""
        self.default = default

    @property
    def module(self) -> ModuleType:
        return import_module(f"hygiene.rules.{self.name.replace('-', '_')}")

    @property
    def description(self) -> str:
        return self.module.__doc__ or ""

    @cached_property
    def _check(self) -> Callable[[Source], Iterable[Finding]]:
        check: Callable[[Source], Iterable[Finding]] = self.module.check
        return check

    def check(self, source: Source) -> Iterable[Finding]:
        return self._check(source)


class RegexRule(Rule):
    """Its module inspects parsed patterns. All of them share one reading of the file."""

    def check(self, source: Source) -> Iterable[Finding]:
        if "regex" not in source.findings:
            source.findings["regex"] = []
            if any(hint in source.data for hint in source.language.regex_hints):
                from hygiene.regex.lint import lint

                source.findings["regex"] = lint(source)
        return [finding for finding in source.findings["regex"] if finding.rule == self.name]


class SuppressionRule(Rule):
    """Reported by `hygiene.suppression`, which sees what all other rules found."""

    def __init__(self, name: str, known: Collection[str] = ()) -> None:
        super().__init__(name, None)
        self.known = known

    def check(self, source: Source) -> Iterable[Finding]:
        return ()


_WHITESPACE = (
    Rule("trailing-whitespace", "safe"),
    Rule("missing-final-newline", "safe"),
    Rule("extra-final-newlines", "safe"),
    Rule("space-after-backslash", "unsafe"),
    Rule("line-ending", "safe"),
    Rule("literal-trailing-whitespace", "unsafe", default=False),
    Rule("tab", "safe", default=False),
    Rule("invisible-character", "unsafe", default=False),
)
# Where two of these fault the same characters, the earlier one speaks.
REGEX_RULES = (
    RegexRule("regex-string-escape", "unsafe"),
    RegexRule("regex-misplaced-backslash", "unsafe"),
    RegexRule("regex-doubled-backslash", "unsafe"),
    RegexRule("regex-wrong-dialect", "unsafe"),
    RegexRule("regex-broken-quantifier", "unsafe"),
    RegexRule("regex-invalid", None),
    RegexRule("regex-lost-backslash", "unsafe"),
    RegexRule("regex-suspect-class", "unsafe"),
    RegexRule("regex-never-matches", "unsafe"),
    RegexRule("regex-bad-replacement", "unsafe"),
    RegexRule("regex-flag-as-count", "unsafe"),
)
SUPPRESSION_RULES = (SuppressionRule("unknown-suppression"), SuppressionRule("unused-suppression"))

RULES = {rule.name: rule for rule in (*_WHITESPACE, *REGEX_RULES, *SUPPRESSION_RULES)}
WHITESPACE_RULES = frozenset(rule.name for rule in _WHITESPACE)
GROUPS = {
    "whitespace": tuple(rule.name for rule in _WHITESPACE if rule.default),
    "regex": tuple(rule.name for rule in REGEX_RULES),
}

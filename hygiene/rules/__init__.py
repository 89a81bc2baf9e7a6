"""The table of rules. Each has a module of its name, whose docstring and `EXAMPLES` are its manual."""

from collections.abc import Callable, Collection, Iterable
from importlib import import_module
from types import ModuleType
from typing import NamedTuple

from hygiene.finding import Finding
from hygiene.lazy import lazy
from hygiene.source import Screen, Source


class Example(NamedTuple):
    file: str
    bad: str
    good: str
    """What the rule's fix makes of it; for a rule without one, what the author should write."""


def _always(source: Source) -> bool:
    return True


def _has_odd_line_ends(source: Source) -> bool:
    data = source.data
    ends_well = len(data) > 4 and data[-1] == 0x0A and data[-2] > 0x20
    has_cr = source.has_cr or source.style.line_ending == b"\r\n"
    return not ends_well or has_cr or source.holds(b" \n") or source.holds(b"\t\n")


def _has_regex_hints(source: Source) -> bool:
    return any(map(source.holds, source.language.regex_hints))


def has_suppressions(source: Source) -> bool:
    return source.holds(b"hygiene:")


class Rule:
    reads_verbatim_files = False

    def __init__(self, name: str, fix: str | None, screen: Screen = _always, *, default: bool = True) -> None:
        self.screen = screen
        """A quick test that every file with a finding passes. Rules that share one pay for it once."""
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

    @lazy
    def _check(self) -> Callable[[Source], Iterable[Finding]]:
        check: Callable[[Source], Iterable[Finding]] = self.module.check
        return check

    def check(self, source: Source) -> Iterable[Finding]:
        return self._check(source)


class RegexRule(Rule):
    """Its module inspects parsed patterns. All of them share one reading of the file."""

    def __init__(self, name: str, fix: str | None) -> None:
        super().__init__(name, fix, _has_regex_hints)

    def check(self, source: Source) -> Iterable[Finding]:
        if "regex" not in source.findings:
            from hygiene.regex.lint import lint

            source.findings["regex"] = lint(source)
        found = source.findings["regex"]
        return found and [finding for finding in found if finding.rule == self.name]


class SuppressionRule(Rule):
    """Reported by `hygiene.suppression`, which sees what all other rules found."""

    def __init__(self, name: str, known: Collection[str] = ()) -> None:
        super().__init__(name, None, has_suppressions)
        self.known = known

    def check(self, source: Source) -> Iterable[Finding]:
        return ()


_WHITESPACE = (
    Rule("trailing-whitespace", "safe", _has_odd_line_ends),
    Rule("missing-final-newline", "safe", _has_odd_line_ends),
    Rule("extra-final-newlines", "safe", _has_odd_line_ends),
    Rule("space-after-backslash", "unsafe", _has_odd_line_ends),
    Rule("line-ending", "safe", _has_odd_line_ends),
    Rule("literal-trailing-whitespace", "unsafe", _has_odd_line_ends, default=False),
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

"""The registry's rows for the regex rules, whose modules are imported when a file first holds a pattern."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Protocol

from hygiene import rules
from hygiene.core.finding import Finding
from hygiene.core.lazy import lazy
from hygiene.languages.source import Source
from hygiene.regex.hosts import may_hold_patterns
from hygiene.rules.rule import Documented, Rule

if TYPE_CHECKING:
    import hygiene.rules.regex  # noqa: F401
    from hygiene.regex.parsed_site import Faults, Regex


class Inspector(Documented, Protocol):
    def inspect(self, regex: "Regex") -> "Faults": ...


class RegexRule(Rule):
    """Its module inspects parsed patterns. All of them share one reading of the file."""

    def __init__(
        self, name: str, module: Callable[[], Inspector], fix: str | None, *, default: bool = True
    ) -> None:
        super().__init__(name, fix, may_hold_patterns, default=default)
        self._module = module

    @lazy
    def module(self) -> Inspector:
        import hygiene.rules.regex  # noqa: F401

        return self._module()

    @property
    def manual(self) -> Documented:
        return self.module

    def check(self, source: Source, running: Sequence[Rule]) -> Iterable[Finding]:
        if "regex" not in source.findings:
            from hygiene.rules.regex.inspection import lint

            source.findings["regex"] = lint(source, [rule for rule in running if isinstance(rule, RegexRule)])
        return [finding for finding in source.findings["regex"] if finding.rule == self.name]


# Where two selected rules fault the same characters, the earlier one speaks.
REGEX_RULES = (
    RegexRule("regex-string-escape", lambda: rules.regex.string_escape, "unsafe"),
    RegexRule("regex-misplaced-backslash", lambda: rules.regex.misplaced_backslash, "unsafe"),
    RegexRule("regex-doubled-backslash", lambda: rules.regex.doubled_backslash, "unsafe"),
    RegexRule("regex-wrong-dialect", lambda: rules.regex.wrong_dialect, "unsafe"),
    RegexRule("regex-broken-quantifier", lambda: rules.regex.broken_quantifier, "unsafe"),
    RegexRule("regex-invalid", lambda: rules.regex.invalid, None),
    RegexRule("regex-lost-backslash", lambda: rules.regex.lost_backslash, "unsafe"),
    RegexRule("regex-suspect-class", lambda: rules.regex.suspect_class, "unsafe"),
    RegexRule("regex-never-matches", lambda: rules.regex.never_matches, "unsafe"),
    RegexRule("regex-bad-replacement", lambda: rules.regex.bad_replacement, "unsafe"),
    RegexRule("regex-flag-as-count", lambda: rules.regex.flag_as_count, "unsafe"),
)

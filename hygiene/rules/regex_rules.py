"""The registry's rows for the regex rules, whose modules are imported when a file first holds a pattern."""

from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from typing import TYPE_CHECKING, Protocol

from hygiene import rules
from hygiene.core.finding import Finding
from hygiene.languages.source import Source
from hygiene.regex.hosts import may_hold_patterns
from hygiene.rules.rule import Documented, ModuleRule, Rule

if TYPE_CHECKING:
    import hygiene.rules.regex  # noqa: F401
    from hygiene.regex.parsed_site import Faults, Regex


class Inspector(Documented, Protocol):
    def inspect(self, regex: "Regex") -> "Faults": ...


class Bearing(Enum):
    """How a rule's faults bear on those of the later rules, in one pattern."""

    CAUSE = auto()  # the engine reads the rest of the pattern otherwise than it was meant
    LOCAL = auto()
    EFFECT = auto()  # not reported after a cause, which may be all that is wrong


class RegexRule(ModuleRule[Inspector]):
    """Its module inspects parsed patterns. All of them share one reading of the file."""

    def __init__(
        self,
        name: str,
        module: Callable[[], Inspector],
        fix: str | None = "unsafe",
        bearing: Bearing = Bearing.LOCAL,
        *,
        default: bool = True,
        reads_plain_text: bool = False,
        judges_guesses: bool = True,
    ) -> None:
        super().__init__(name, module, fix, may_hold_patterns, default=default)
        self.bearing = bearing
        self.reads_plain_text = reads_plain_text
        """It also sees what the host quotes as a whole, and which is therefore no regex."""
        self.judges_guesses = judges_guesses
        """False if what it looks for is also common in text that only resembles a pattern."""

    def import_family(self) -> None:
        import hygiene.rules.regex  # noqa: F401

    def check(self, source: Source, running: Sequence[Rule]) -> Iterable[Finding]:
        if "regex" not in source.findings:
            from hygiene.rules.regex.inspection import lint

            source.findings["regex"] = lint(source, [rule for rule in running if isinstance(rule, RegexRule)])
        return [finding for finding in source.findings["regex"] if finding.rule == self.name]


CAUSE, LOCAL, EFFECT = Bearing

# Where two selected rules fault the same characters, the earlier one speaks.
REGEX_RULES = (
    RegexRule("regex-sed-delimiter", lambda: rules.regex.sed_delimiter, bearing=CAUSE),
    RegexRule("regex-string-escape", lambda: rules.regex.string_escape, bearing=CAUSE, judges_guesses=False),
    RegexRule("regex-misplaced-backslash", lambda: rules.regex.misplaced_backslash, bearing=CAUSE),
    RegexRule("regex-doubled-backslash", lambda: rules.regex.doubled_backslash, bearing=CAUSE),
    RegexRule("regex-wrong-dialect", lambda: rules.regex.wrong_dialect, bearing=CAUSE),
    RegexRule("regex-broken-quantifier", lambda: rules.regex.broken_quantifier, bearing=CAUSE),
    RegexRule("regex-invalid", lambda: rules.regex.invalid, fix=None, bearing=EFFECT, judges_guesses=False),
    RegexRule("regex-lost-backslash", lambda: rules.regex.lost_backslash),
    RegexRule("regex-suspect-class", lambda: rules.regex.suspect_class),
    RegexRule(
        "regex-never-matches",
        lambda: rules.regex.never_matches,
        bearing=EFFECT,
        reads_plain_text=True,
        judges_guesses=False,
    ),
    RegexRule("regex-bad-replacement", lambda: rules.regex.bad_replacement),
    RegexRule("regex-flag-as-count", lambda: rules.regex.flag_as_count),
    RegexRule("regex-unescaped-operator", lambda: rules.regex.unescaped_operator, bearing=EFFECT),
    RegexRule("regex-misplaced-quantifier", lambda: rules.regex.misplaced_quantifier),
    RegexRule("regex-misplaced-anchor", lambda: rules.regex.misplaced_anchor, bearing=EFFECT),
    RegexRule("regex-lost-pipe", lambda: rules.regex.lost_pipe),
    RegexRule("regex-glob", lambda: rules.regex.glob, judges_guesses=False),
    RegexRule("regex-matches-everything", lambda: rules.regex.matches_everything, bearing=EFFECT),
    RegexRule("regex-ungrouped-alternatives", lambda: rules.regex.ungrouped_alternatives, bearing=EFFECT),
    RegexRule("regex-shadowed-alternative", lambda: rules.regex.shadowed_alternative, bearing=EFFECT),
    # Last, so that selecting it changes nothing that the others say.
    RegexRule("unportable-regex", lambda: rules.regex.unportable, default=False),
)

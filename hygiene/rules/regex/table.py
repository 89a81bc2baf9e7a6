"""The registry's rows for the regex rules, whose modules are imported when a file first holds a pattern."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from typing import TYPE_CHECKING, Protocol

from hygiene.core.finding import Finding
from hygiene.core.lazy import load
from hygiene.languages.source import Source
from hygiene.regex.hosts import may_hold_patterns
from hygiene.rules.rule import Documented, ModuleRule, Rule

if TYPE_CHECKING:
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
        module: str,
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

    def check(self, source: Source, running: Sequence[Rule]) -> Iterable[Finding]:
        if "regex" not in source.findings:
            lint = load("hygiene.rules.regex.inspection:lint")
            source.findings["regex"] = lint(source, [rule for rule in running if isinstance(rule, RegexRule)])
        return [finding for finding in source.findings["regex"] if finding.rule == self.name]


CAUSE, LOCAL, EFFECT = Bearing

# Where two selected rules fault the same characters, the earlier one speaks.
REGEX_RULES = (
    RegexRule("regex-sed-delimiter", "regex.sed_delimiter", bearing=CAUSE),
    RegexRule("regex-string-escape", "regex.string_escape", bearing=CAUSE, judges_guesses=False),
    RegexRule("regex-misplaced-backslash", "regex.misplaced_backslash", bearing=CAUSE),
    RegexRule("regex-doubled-backslash", "regex.doubled_backslash", bearing=CAUSE),
    RegexRule("regex-wrong-dialect", "regex.wrong_dialect", bearing=CAUSE),
    RegexRule("regex-broken-quantifier", "regex.broken_quantifier", bearing=CAUSE),
    RegexRule("regex-invalid", "regex.invalid", fix=None, bearing=EFFECT, judges_guesses=False),
    RegexRule("regex-lost-backslash", "regex.lost_backslash"),
    RegexRule("regex-suspect-class", "regex.suspect_class"),
    RegexRule(
        "regex-never-matches",
        "regex.never_matches",
        bearing=EFFECT,
        reads_plain_text=True,
        judges_guesses=False,
    ),
    RegexRule("regex-bad-replacement", "regex.bad_replacement"),
    RegexRule("regex-flag-as-count", "regex.flag_as_count"),
    RegexRule("regex-unescaped-operator", "regex.unescaped_operator", bearing=EFFECT),
    RegexRule("regex-misplaced-quantifier", "regex.misplaced_quantifier"),
    RegexRule("regex-misplaced-anchor", "regex.misplaced_anchor", bearing=EFFECT),
    RegexRule("regex-lost-pipe", "regex.lost_pipe"),
    RegexRule("regex-glob", "regex.glob", judges_guesses=False),
    RegexRule("regex-matches-everything", "regex.matches_everything", bearing=EFFECT),
    RegexRule("regex-ungrouped-alternatives", "regex.ungrouped_alternatives", bearing=EFFECT),
    RegexRule("regex-shadowed-alternative", "regex.shadowed_alternative", bearing=EFFECT),
    # Last, so that selecting it changes nothing that the others say.
    RegexRule("unportable-regex", "regex.unportable", default=False),
)

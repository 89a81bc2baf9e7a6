"""The rows of the regex rules, and the one reading of a file that they share."""

import gc
import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING, Protocol

from hygiene.core.finding import Finding
from hygiene.core.lazy import load
from hygiene.languages.source import Source
from hygiene.regex import hosts
from hygiene.rules.rule import Documented, ModuleRule, Rule

if TYPE_CHECKING:
    from hygiene.regex.parsed_site import Faults, Regex
    from hygiene.regex.site import Site

Trigger = Callable[["Site"], object]
"""A quick test that every pattern with a fault passes. The rule's module and the parser wait for it."""


class Inspector(Documented, Protocol):
    def inspect(self, regex: "Regex") -> "Faults": ...


class RegexRule(ModuleRule[Inspector]):
    """Its module inspects parsed patterns."""

    def __init__(
        self,
        name: str,
        module: str,
        trigger: Trigger,
        fix: str | None = "unsafe",
        *,
        default: bool = True,
        is_cause: bool = False,
        is_effect: bool = False,
        reads_plain_text: bool = False,
        judges_guesses: bool = True,
    ) -> None:
        super().__init__(name, module, fix, hosts.may_hold_patterns, default=default)
        self.trigger = trigger
        self.is_cause = is_cause
        """Its faults make the engine misread the rest of the pattern."""
        self.is_effect = is_effect
        """It is silent after a cause, which may be all that is wrong."""
        self.reads_plain_text = reads_plain_text
        """It also sees what the host quotes as a whole, and which is therefore no regex."""
        self.judges_guesses = judges_guesses
        """False if what it looks for is also common in text that only resembles a pattern."""

    def check(self, source: Source, running: Sequence[Rule]) -> Iterable[Finding]:
        if "regex" not in source.findings:
            source.findings["regex"] = lint(source, [rule for rule in running if isinstance(rule, RegexRule)])
        return [finding for finding in source.findings["regex"] if finding.rule == self.name]


_compiled: Callable[[str], re.Pattern[str]] = cache(re.compile)
"""On first need, and quicker to look up than in the cache of `re`."""


def _holds(characters: str) -> Trigger:
    return lambda site: _compiled(characters).search(site.pattern.value)


_USUAL_SET = r"""\[\^?(?!\])(?:0-9|a-[fz]|A-[FZ]|[_ /;"\t\n\r])*+\.?-?\]"""
_SOUND_PIECE = rf"(?:[^][\\(){{}}*+?|^$]|\\[-./ sdwSDW]|{_USUAL_SET})[*+?]?|[$^]|\\b|(?<=[^|(])\|(?=[^|)])"
_SOUND = rf"(?:{_SOUND_PIECE}|\((?:{_SOUND_PIECE})++\)\??)*+"
_ONLY_USUAL_SETS = rf"(?s)(?:[^][\\(]|\\[^(]|\\?\((?!\^?\w-\w)|{_USUAL_SET})*+"


def _lacks_the_form(form: str) -> Trigger:
    return lambda site: not _compiled(form).fullmatch(site.pattern.value)


def _may_be_foreign(site: "Site") -> object:
    if site.dialect.python_groups:
        syntax = r"\\[^\W_sdwSDWbntr]|\(\?<|\[:|\\\{"
    elif site.dialect.basic:
        syntax = r"\\[^./]|[(|+?{]|\[:"
    else:
        syntax = r"\\[^\W_]|\\[|+]|[(*+?}]\?|\{\d|\[:"
    return _compiled(syntax).search(site.pattern.value)


def _has_string_escapes(site: "Site") -> object:
    return site.eaten or site.pattern.escapes() or (site.replacement and site.replacement.escapes())


def _has_inner_anchors(site: "Site") -> object:
    return site.only_text or _compiled(r"(?s)\$.|[^\[]\^|\(P").search(site.pattern.value)


def _may_be_pasted_text(site: "Site") -> object:
    operators = r"""\(\?[a-z]*x|\w\((?:e?s)?\)|\w \(\w|\w\(["']|\(\[\^\\?\)|(?<!\\)(?:\w\+|[\w/<]\?.)"""
    return site.verbose or _compiled(operators).search(site.pattern.value)


def _has_alternatives(site: "Site") -> bool:
    """A placeholder may join some."""
    pattern = site.pattern
    return "|" in pattern.value or (
        not pattern.is_constant and any("|" in each for each in pattern.placeholders())
    )


# Where two selected rules fault the same characters, the earlier one speaks.
REGEX_RULES = (
    RegexRule("regex-sed-delimiter", "regex.sed_delimiter", lambda site: site.broken_script, is_cause=True),
    RegexRule(
        "regex-string-escape", "regex.string_escape", _has_string_escapes, is_cause=True, judges_guesses=False
    ),
    RegexRule(
        "regex-misplaced-backslash", "regex.misplaced_backslash", _holds(r"[sdwSDW]\s*\\[*+{]"), is_cause=True
    ),
    RegexRule("regex-doubled-backslash", "regex.doubled_backslash", _holds(r"\\\\"), is_cause=True),
    RegexRule("regex-wrong-dialect", "regex.wrong_dialect", _may_be_foreign, is_cause=True),
    RegexRule(
        "regex-broken-quantifier",
        "regex.broken_quantifier",
        _holds(r"\{(?!\d+(?:,\d*)?\})[\d ,]|\\\{\d"),
        is_cause=True,
    ),
    RegexRule(
        "regex-invalid", "regex.invalid", _lacks_the_form(_SOUND), None, is_effect=True, judges_guesses=False
    ),
    RegexRule(
        "regex-lost-backslash",
        "regex.lost_backslash",
        _holds(r"(?:(?<!\\)|(?<=\\\\))[sdwSDW]\s*\\?[*+{]|\[\^?(?: t|rn|sS)"),
    ),
    RegexRule("regex-suspect-class", "regex.suspect_class", _lacks_the_form(_ONLY_USUAL_SETS)),
    RegexRule(
        "regex-never-matches",
        "regex.never_matches",
        _has_inner_anchors,
        is_effect=True,
        reads_plain_text=True,
        judges_guesses=False,
    ),
    RegexRule(
        "regex-bad-replacement",
        "regex.bad_replacement",
        lambda site: site.replacement and _compiled(r"[\\$&^]").search(site.replacement.value),
        is_effect=True,
    ),
    RegexRule("regex-flag-as-count", "regex.flag_as_count", lambda site: site.flag),
    RegexRule("regex-unescaped-operator", "regex.unescaped_operator", _may_be_pasted_text, is_effect=True),
    RegexRule(
        "regex-misplaced-quantifier",
        "regex.misplaced_quantifier",
        _holds(r"(?:[)\ud800]|\w\w)\\?[*+?{]|[*+]\?\)|\(:\?"),  # U+D800 stands for a placeholder
    ),
    RegexRule(
        "regex-misplaced-anchor",
        "regex.misplaced_anchor",
        _holds(r"\\b[-#\\]|[+#%)]\\b|\\[<>]|\(\?[!=][<=]|[(|:>][$^]\\?[|)]"),
        is_effect=True,
    ),
    RegexRule("regex-lost-pipe", "regex.lost_pipe", _holds(r"\|[^|]*+\|[^|]*+\|")),
    RegexRule(
        "regex-glob",
        "regex.glob",
        _holds(r"(?<![.\])*])(?<!\\[sdwSDW])\*"),
        is_effect=True,
        judges_guesses=False,
    ),
    RegexRule(
        "regex-matches-everything",
        "regex.matches_everything",
        _holds(r"\||(?<!\.)[*?}]\+?(?:[\s^]|\\A)*+$|^\.\.\.$"),
        is_effect=True,
    ),
    RegexRule(
        "regex-ungrouped-alternatives", "regex.ungrouped_alternatives", _has_alternatives, is_effect=True
    ),
    RegexRule("regex-shadowed-alternative", "regex.shadowed_alternative", _holds(r"\|"), is_effect=True),
    # Last, so that selecting it changes nothing that the others say.
    RegexRule("unportable-regex", "regex.unportable", _holds(r"[]\\{}*+?]"), default=False),
)
_DEFAULT_RULES = [rule for rule in REGEX_RULES if rule.default]


def lint(source: Source, rules: Sequence[RegexRule]) -> list[Finding]:
    if source.codec is None:
        source.warnings.append("patterns not read: the file declares an encoding that cannot be scanned")
        return []
    findings = inspect(hosts.sites(source, lambda site: bool(_judge(site, rules))), rules)
    gc.collect(0)  # the readers refer to themselves, and would hold the file until the next rare collection
    return findings


def inspect(sites: Iterable["Site"], rules: Sequence[RegexRule] = _DEFAULT_RULES) -> list[Finding]:
    """The sites are those of one file."""
    findings: list[Finding] = []
    for site in sites:
        findings += _judge(site, rules)
    return load("hygiene.rules.regex.inspection:one_a_line")(findings, site.pattern.data) if findings else []


def _judge(site: "Site", rules: Sequence[RegexRule]) -> Sequence[Finding]:
    triggered = [rule for rule in rules if rule.trigger(site)]
    return load("hygiene.rules.regex.inspection:judge")(site, triggered, rules) if triggered else ()

"""Checks the tree before anything is written, keeps it green, and says what changes."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from hygiene.files.listing import Listing
from hygiene.setup.comparison import Comparison, Outcome
from hygiene.setup.document import Document
from hygiene.setup.settings_file import SettingsFile

_MAX_EXEMPT = 20  # beyond that, a rule that nobody asked for is better left off
_MAX_NAMED = 5
_COMMENT = "These passed before hygiene came. To have one checked, remove its line and run `hygiene fix`."


class Rehearsal:
    def __init__(self, settings: SettingsFile, listing: Listing, rules: Collection[str]) -> None:
        """`rules` are new to the runners."""
        self._settings, self._listing, self._rules = settings, listing, rules

    def keep_green(self, locations: Sequence[str], documents: Sequence[Document]) -> Iterator[str]:
        """Exempts what passed before. Yields the notes."""
        edited = {each.path for each in documents if each.is_changed}
        outcomes = self._compare(location for location in locations if location not in edited)
        yield from self._exempt(outcomes)
        self._exempt_edited(documents)
        yield from _let_through(outcomes)
        if still := [each.name for each in outcomes if each.still]:
            yield f"Failed before, and still does: {some_of(still)}."
        yield from _errors(outcomes)

    def only_tell(self, locations: Sequence[str]) -> Iterator[str]:
        """Where nothing ran before, nothing was green."""
        outcomes = self._compare(locations)
        for rule, names in _by_rule(outcomes).items():
            yield f"Newly reported by `{rule}`: {some_of(names)}. See `hygiene fix --all --diff`."
        yield from _errors(outcomes)

    def _comparison(self) -> Comparison:
        return Comparison(self._settings.text.parsed(), self._listing, self._rules, self._settings.carried)

    def _compare(self, locations: Iterable[str]) -> list[Outcome]:
        return list(map(self._comparison().of_tracked, locations))

    def _exempt(self, outcomes: Sequence[Outcome]) -> Iterator[str]:
        exempt: dict[str, list[str]] = defaultdict(list)
        for rule, names in _by_rule(outcomes).items():
            if len(names) > _MAX_EXEMPT and rule not in self._settings.carried_rules:
                self._settings.text.extend("ignore", [rule])
                remedy = "The rule goes under `ignore`"
            else:
                for name in names:
                    exempt[name].append(rule)
                remedy = "Each goes under `per-file-ignores`"
            yield f"Newly reported by `{rule}`: {some_of(names)}. {remedy}, so that the tree stays green."
        self._write_exemptions(exempt)

    def _exempt_edited(self, documents: Sequence[Document]) -> None:
        """A retired entry matches its own pattern, and so may a rule's name, even in an exemption."""
        for _ in range(len(self._rules) + 1):
            texts = {each.path: each.new for each in documents if each.is_changed}
            exempt = self._comparison().of_edited(texts)
            if not any(exempt.values()):
                return
            self._write_exemptions(exempt)

    def _write_exemptions(self, exempt: Mapping[str, Sequence[str]]) -> None:
        if lists := {_pattern_for(name): rules for name, rules in sorted(exempt.items()) if rules}:
            self._settings.text.add_lists("per-file-ignores", lists, _COMMENT)


def some_of(names: Sequence[str]) -> str:
    more = len(names) - _MAX_NAMED
    return ", ".join(names[:_MAX_NAMED]) + (f" and {more:,} more" if more > 0 else "")


def _pattern_for(name: str) -> str:
    escaped = re.sub(r"[\\*?\[]| $", r"\\\g<0>", name)
    return "/" + re.sub(r"[\x00-\x1f\udc80-\udcff]", "?", escaped)  # TOML holds only valid Unicode


def _by_rule(outcomes: Iterable[Outcome]) -> dict[str, list[str]]:
    names: dict[str, list[str]] = defaultdict(list)
    for outcome in outcomes:
        for rule in outcome.newly:
            names[rule].append(outcome.name)
    return dict(sorted(names.items()))


def _let_through(outcomes: Iterable[Outcome]) -> Iterator[str]:
    files: dict[str, dict[str, None]] = defaultdict(dict)
    labels: dict[str, dict[str, None]] = defaultdict(dict)
    for outcome in outcomes:
        for label, reason in outcome.let_through:
            files[reason][outcome.name] = labels[reason][label] = None
    for reason, names in files.items():
        yield f"Newly let through, for {', '.join(labels[reason])} ({reason}): {some_of(list(names))}."


def _errors(outcomes: Iterable[Outcome]) -> Iterator[str]:
    for outcome in outcomes:
        if outcome.error:
            yield f"{outcome.name} cannot be checked, which fails the run: {outcome.error}"

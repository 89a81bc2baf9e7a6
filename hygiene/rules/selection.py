"""Which rules a run uses."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hygiene.core.errors import HygieneError, unknown_name
from hygiene.rules.registry import GROUPS, RULES, SUPPRESSION_RULES
from hygiene.rules.rule import Rule, SuppressionRule


def split_names(values: Iterable[str]) -> tuple[str, ...]:
    """The values of a flag that lists rules."""
    return tuple(name for value in values for name in value.replace(",", " ").split())


class Selection(NamedTuple):
    select: tuple[str, ...] | None = None
    extend_select: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return (*(self.select or ()), *self.extend_select, *self.ignore)

    @staticmethod
    def from_flags(
        select: tuple[str, ...], extend_select: tuple[str, ...], ignore: tuple[str, ...]
    ) -> "Selection":
        return Selection(
            split_names(select) if select else None, split_names(extend_select), split_names(ignore)
        )


def expand(names: Sequence[str], own_rules: Sequence[Rule]) -> set[str]:
    """Raises for a name that is unknown."""
    known = {*RULES, *GROUPS, *(rule.name for rule in own_rules)}
    for name in names:
        if name not in known:
            raise HygieneError(unknown_name("rule", name, known))
    return _members(names, own_rules)


def _members(names: Iterable[str], own_rules: Iterable[Rule]) -> set[str]:
    """A user's rule may be older than a group of the same name."""
    groups = {**GROUPS, **{rule.name: (rule.name,) for rule in own_rules}}
    return {rule for name in names for rule in groups.get(name, (name,))}


def select_rules(own_rules: Iterable[Rule], *layers: Selection) -> list[Rule]:
    """Later layers win, and within one a rule's own name wins over its group's.

    A name may be that of a rule in another folder's settings, and then selects nothing here.
    """
    own_rules = tuple(own_rules)
    available = {**RULES, **{rule.name: rule for rule in own_rules}}
    chosen = {name for name, rule in available.items() if rule.default}
    for select, extend_select, ignore in layers:
        if select is not None:
            chosen &= {rule.name for rule in SUPPRESSION_RULES}
        named = (*(select or ()), *extend_select)
        chosen |= _members(named, own_rules)
        chosen -= _members(ignore, own_rules) - (set(named) - set(ignore))
    available["unknown-suppression"] = SuppressionRule(
        "unknown-suppression", "comments.unknown_suppression", {*available, *GROUPS}
    )
    return [rule for name, rule in available.items() if name in chosen]

"""Which rules a run uses."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple, cast

from hygiene.core.errors import HygieneError, unknown_name
from hygiene.rules.registry import GROUPS, RULES, SUPPRESSION_RULES
from hygiene.rules.rule import Rule, SuppressionRule

if TYPE_CHECKING:
    from hygiene.rules.grep import GrepRule


def split_names(values: Iterable[str]) -> tuple[str, ...]:
    """The values of a flag that lists rules."""
    return tuple(name for value in values for name in value.replace(",", " ").split())


class Selection(NamedTuple):
    select: tuple[str, ...] | None = None
    extend_select: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    for_lintrunner: bool = False
    """Take the grep rules with the fixes that they offer there."""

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
    return rule_names(names, own_rules)


def rule_names(names: Iterable[str], own_rules: Iterable[Rule] = ()) -> set[str]:
    """With each group's rules in its place. A user's rule may be older than a group of the same name."""
    groups = {**GROUPS, **{rule.name: (rule.name,) for rule in own_rules}}
    return {rule for name in split_names(names) for rule in groups.get(name, (name,))}


def select_rules(own_rules: Iterable[Rule], *layers: Selection) -> list[Rule]:
    """Later layers win, and within one a rule's own name wins over its group's.

    A name may be that of a rule in another folder's settings, and then selects nothing here.
    """
    own_rules = tuple(own_rules)
    if any(layer.for_lintrunner for layer in layers):
        own_rules = [cast("GrepRule", rule).under_lintrunner() for rule in own_rules]
    available = {**RULES, **{rule.name: rule for rule in own_rules}}
    chosen = {name for name, rule in available.items() if rule.default}
    for select, extend_select, ignore, _ in layers:
        if select is not None:
            chosen &= {rule.name for rule in SUPPRESSION_RULES}
        named = (*(select or ()), *extend_select)
        chosen |= rule_names(named, own_rules)
        chosen -= rule_names(ignore, own_rules) - (set(named) - set(ignore))
    available["unknown-suppression"] = SuppressionRule(
        "unknown-suppression", "comments.unknown_suppression", {*available, *GROUPS}
    )
    return [rule for name, rule in available.items() if name in chosen]

"""Rules as `--only` and `--leave` list them."""

from collections.abc import Iterable

from hygiene.rules.registry import GROUPS


def rule_names(values: Iterable[str]) -> set[str]:
    """A name need not be known: in a monorepo, only some of the settings files define it."""
    names = (name for value in values for name in value.replace(",", " ").split())
    return {rule for name in names for rule in GROUPS.get(name, (name,))}

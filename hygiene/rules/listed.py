"""Rules as `--only` and `--leave` list them."""

from collections.abc import Iterable

from hygiene.rules.registry import GROUPS
from hygiene.rules.selection import split_names


def rule_names(values: Iterable[str]) -> set[str]:
    """A name need not be known: in a monorepo, only some of the settings files define it."""
    return {rule for name in split_names(values) for rule in GROUPS.get(name, (name,))}

"""The output of `hygiene files`."""

from collections.abc import Iterable, Iterator
from functools import cache

from hygiene.lint.inventory import Item
from hygiene.output.formats.json import array
from hygiene.output.text import printable, printable_path, valid_unicode
from hygiene.rules.registry import GROUPS


def as_json(items: Iterable[Item]) -> Iterator[str]:
    return array(
        {
            "path": valid_unicode(item.path),
            "language": item.language,
            "role": item.role,
            "reason": valid_unicode(item.reason),
            "rules": item.rules,
        }
        for item in items
    )


def as_text(items: Iterable[Item]) -> Iterator[str]:
    for item in items:
        details = f"{item.language}, {item.role} ({item.reason}); rules: {_in_groups(item.rules)}"
        yield f"{printable_path(item.path)}: {printable(details)}\n"


@cache
def _in_groups(rules: tuple[str, ...]) -> str:
    """A group's name stands for all of its rules."""
    whole = {rule: group for group, members in GROUPS.items() if {*members} <= {*rules} for rule in members}
    return ", ".join(dict.fromkeys(whole.get(rule, rule) for rule in rules)) or "none"

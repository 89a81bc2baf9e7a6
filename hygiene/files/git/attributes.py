"""A file's git attributes, as `git check-attr` gives them, whether or not git is there."""

from typing import NamedTuple

from hygiene.files.git.attribute_files import States, comparable, read_in_folder, read_info
from hygiene.files.globs.wildcards import Wildcard
from hygiene.files.memos import tree_memo
from hygiene.files.paths import folder_of, folder_prefix, inherited, relative_name

_BUILT_IN_MACROS: dict[str, States] = {"binary": (("diff", False), ("merge", False), ("text", False))}
_WORDS = {True: "set", False: "unset"}


class _Line(NamedTuple):
    wildcard: Wildcard
    states: States
    offset: int
    """Where the part of a name that the pattern sees begins."""


def attributes_for(location: str, root: str) -> dict[str, str]:
    """Each value is "set", "unset" or a text."""
    lines = _lines_for(folder_of(location), root)
    if not lines:
        return {}
    name = comparable(relative_name(location, root), root)
    likely = [line for line in lines if name.endswith(line.wildcard.endings)]  # saves most of the calls
    pending = [
        state for line in likely if line.wildcard.matches(name[line.offset :]) for state in line.states
    ]
    macros = _macros(root)
    # The last word about an attribute decides, and a macro speaks only if it is set in the end.
    decided: dict[str, str | bool | None] = {}
    while pending:
        attribute, value = pending.pop()
        if attribute not in decided:
            decided[attribute] = value
            if value is True:
                pending += macros.get(attribute, ())
    return {
        attribute: value if isinstance(value, str) else _WORDS[value]
        for attribute, value in decided.items()
        if value is not None
    }


def patterns_with_attribute(attribute: str, value: str, folder: str, root: str) -> list[tuple[Wildcard, str]]:
    """Those that may give this value in or below the folder, each with the folder's prefix as it sees it."""
    causes, prefix = _causes(attribute, value, root), _prefix(folder, root)
    lines = (line for line in _lines_for(folder, root) if not causes.isdisjoint(line.states))
    return [(line.wildcard, prefix[line.offset :]) for line in lines]


@tree_memo
def _causes(attribute: str, value: str, root: str) -> set[tuple[str, str | bool | None]]:
    """The state itself, and the macros that lead to it."""
    users: dict[tuple[str, str | bool | None], list[str]] = {}
    for macro, states in _macros(root).items():
        for state in states:
            users.setdefault(state, []).append(macro)
    causes: list[tuple[str, str | bool | None]] = [(attribute, value)]
    for state in causes:
        causes += ((macro, True) for macro in users.pop(state, ()))
    return set(causes)


@tree_memo
def _macros(root: str) -> dict[str, States]:
    return {**_BUILT_IN_MACROS, **read_in_folder(root, root).macros, **read_info(root).macros}


def _lines_for(folder: str, root: str) -> list[_Line]:
    """Later ones override earlier ones."""
    return _lines_in_tree(folder, root) + _info_lines(root)


def _prefix(folder: str, root: str) -> str:
    return comparable(folder_prefix(folder, root), root)


@tree_memo
def _info_lines(root: str) -> list[_Line]:
    return [_Line(*line, 0) for line in read_info(root).lines]


@inherited
def _lines_in_tree(outer: list[_Line] | None, folder: str, root: str) -> list[_Line]:
    own = read_in_folder(folder, root).lines
    if not outer and not own:
        return []
    name = _prefix(folder, root)
    reaching = [line for line in outer or () if line.wildcard.may_reach(name[line.offset :])]
    return reaching + [_Line(*line, len(name)) for line in own]

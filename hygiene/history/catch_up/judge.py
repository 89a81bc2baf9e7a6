"""Judges the files of a branch's commit: among their own neighbours, and by the settings of upstream."""

from collections.abc import Container, Mapping
from contextlib import suppress

from hygiene.core.errors import HygieneError
from hygiene.files.git.blobs import Objects
from hygiene.files.git.index import IndexEntry
from hygiene.files.git.trees import CommitTree
from hygiene.files.paths import folder_of, locate
from hygiene.files.target import CONFIG_NAMES
from hygiene.history.diffs import FileDiff
from hygiene.history.fixer import SAFE_RULES, Fixer, Treatment

Entries = Mapping[str, IndexEntry | None]
"""By name. None stands for no file."""


def is_config(name: str) -> bool:
    return name.rpartition("/")[2] in CONFIG_NAMES


def changed_config(changes: list[FileDiff]) -> tuple[Entries, Entries]:
    """The settings, attributes and EditorConfig files among these, before and after."""
    before = {each.old_name: each.old for each in changes if each.old and is_config(each.old_name)}
    after = {each.name: each.new for each in changes if each.new and is_config(each.name)}
    none = dict.fromkeys((*before, *after))
    return {**none, **before}, {**none, **after}


class _Overlaid(CommitTree):
    def __init__(self, objects: Objects, commit: str, files: Entries) -> None:
        super().__init__(objects, commit)
        self._pending: dict[str, dict[str, IndexEntry | None]] = {}
        for name, entry in files.items():
            folder = folder_of(locate(self.root, name))
            self._pending.setdefault(folder, {})[name.rpartition("/")[2]] = entry
        self._overlaid: dict[str, Mapping[str, IndexEntry]] = {}

    def entries_in(self, folder: str) -> Mapping[str, IndexEntry]:
        if folder in self._pending:
            entries = {**super().entries_in(folder), **self._pending.pop(folder)}
            self._overlaid[folder] = {base: entry for base, entry in entries.items() if entry}
        return self._overlaid[folder] if folder in self._overlaid else super().entries_in(folder)


class Judge:
    """Where the branch and upstream both edit one settings file, it merges their effects, not their texts."""

    def __init__(self, objects: Objects, commit: str, at_base: Entries, at_upstream: Entries) -> None:
        """Takes the two results of `changed_config`."""
        self.by_upstream = Fixer(_Overlaid(objects, commit, at_upstream))
        self.tree = tree = CommitTree(objects, commit)
        self._rivals: list[Fixer] = []
        own = {name: tree.entry(locate(tree.root, name)) for name in at_base}
        contested = [name for name in own if own[name] not in (at_base[name], at_upstream[name])]
        if contested:
            for side in at_base, own:
                files = {**at_upstream, **{name: side[name] for name in contested}}
                self._rivals.append(Fixer(_Overlaid(objects, commit, files)))

    def fixed(
        self, name: str, data: bytes, rules: frozenset[str] = SAFE_RULES, lines: Container[int] | None = None
    ) -> bytes:
        by_upstream = self.by_upstream.fixed(name, data, rules, lines)
        if self._rivals:
            with suppress(HygieneError):  # the branch's settings may be broken for a commit or two
                by_base, by_branch = (each.fixed(name, data, rules, lines) for each in self._rivals)
                if by_branch not in (by_base, by_upstream):
                    return by_branch if by_upstream == by_base else data
        return by_upstream

    def treatment(self, name: str, data: bytes) -> tuple[Treatment, ...]:
        """One for each set of settings that has a say, unless they agree."""
        first, *others = (each.treatment(name, data) for each in (self.by_upstream, *self._rivals))
        return (first,) if not others or others[0] == others[1] else (first, *others)

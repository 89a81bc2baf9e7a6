"""Gives both sides of each commit the clean-up that upstream has had, so that only real changes differ."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from hygiene.core.alignment import same_lines
from hygiene.core.errors import HygieneError
from hygiene.files.git import GitError
from hygiene.files.git.blobs import Objects, fetch_missing
from hygiene.files.git.index import IndexEntry
from hygiene.files.git.trees import CommitTree
from hygiene.files.paths import locate
from hygiene.history.catch_up.judge import Judge, changed_config, is_config
from hygiene.history.catch_up.lines import (
    CRLF,
    LF,
    converted_to,
    counterparts,
    edited_by_fix,
    endings,
    lines_of,
    retrimmed,
    roughly_merged,
)
from hygiene.history.diffs import FileDiff, diffs, is_regular
from hygiene.history.fixer import SAFE_RULES, Fixer, Treatment

_ENDING_RULES = frozenset(("line-ending", "mixed-line-ending"))
_TEXTS_IN_MEMORY = 1024


class File(NamedTuple):
    mode: str
    data: bytes


class Step(NamedTuple):
    """The files to replace in a commit's parent, and in the commit."""

    before: dict[str, File]
    after: dict[str, File]


class Cleaner:
    def __init__(self, objects: Objects, base: str, upstream: str, warn: Callable[[str], None]) -> None:
        self._objects, self._root, self._base, self._warn = objects, objects.root, base, warn
        self._text = lru_cache(_TEXTS_IN_MEMORY)(self._read)
        self._upstream = Fixer(CommitTree(objects, upstream))
        self._upstream.settings()
        [changes] = diffs(self._root, [(base, upstream)], renames=True)
        self._config = changed_config(changes)
        self._name_upstream = {each.old_name: each.name for each in changes if each.old and each.new}
        self._at_base = self._judge = Judge(objects, base, *self._config)
        self._fixed_at_base: dict[str, bytes] = {}
        # The rest is about the commit that was cleaned last, and goes by the names there.
        self._name_at_base: dict[str, str] = {}
        self._watched = {each.old_name: each.old for each in changes if each.old and each.new}
        """The files that either side has edited. A new neighbour can make test input of any of them."""
        self._treatments: dict[str, tuple[Treatment, ...]] = {}
        self._cleaned: dict[str, File | None] = {}
        """None for a file that stays as it is."""

    def steps(self, commits: Sequence[str]) -> Iterator[Step]:
        """The first is compared with the base, and each other with the one before it."""
        changes = diffs(self._root, list(zip((self._base, *commits), commits, strict=False)), renames=True)
        files = [each for some in changes for each in some]
        entries = (
            entry for each in files for entry in (each.old, each.new, self._in_upstream(each.old_name))
        )
        fetch_missing(self._root, list({each.hash for each in entries if each and is_regular(each)}))
        for commit, some in zip(commits, changes, strict=True):
            yield self._step(Judge(self._objects, commit, *self._config), some)

    def _step(self, judge: Judge, changes: list[FileDiff]) -> Step:
        parent, self._judge = self._judge, judge
        changes = [*changes, *self._treated_differently(parent, judge, changes)]
        old = {each.old_name: each.old for each in changes if each.old}
        with parent.by_upstream.judging():
            before = {name: self._as_cleaned(parent, name, entry) for name, entry in old.items()}
        origins = {each.name: self._origin(each.old_name) for each in changes}
        self._name_at_base.update(origins)
        for name in old:
            for table in self._watched, self._treatments, self._cleaned:
                table.pop(name, None)
        new = {each.name: each.new for each in changes if each.new}
        self._watched.update(new)
        with judge.by_upstream.judging():
            after = {name: self._as_cleaned(judge, name, entry) for name, entry in new.items()}
        return Step(*({name: file for name, file in side.items() if file} for side in (before, after)))

    def _treated_differently(self, parent: Judge, judge: Judge, changes: list[FileDiff]) -> list[FileDiff]:
        """The files that a commit leaves alone, but to which it gives another role or other settings."""
        folders = tuple(_folders_affected(parent.tree, judge.tree, changes))
        edited = {each.old_name for each in changes}
        files = {
            name: entry
            for name, entry in (self._watched.items() if folders else ())
            if name.startswith(folders) and name not in edited and is_regular(entry)
        }
        unknown = [name for name in files if name not in self._treatments]
        fetch_missing(self._root, [files[name].hash for name in unknown])
        before = {**self._treatments, **self._treatments_by(parent, {name: files[name] for name in unknown})}
        after = self._treatments_by(judge, files)
        self._treatments.update(after)
        return [
            FileDiff(name, name, each, each) for name, each in files.items() if before[name] != after[name]
        ]

    def _treatments_by(self, judge: Judge, files: dict[str, IndexEntry]) -> dict[str, tuple[Treatment, ...]]:
        with judge.by_upstream.judging():
            return {name: judge.treatment(name, self._text(entry.hash)) for name, entry in files.items()}

    def _as_cleaned(self, judge: Judge, name: str, entry: IndexEntry) -> File | None:
        if name not in self._cleaned:
            self._cleaned[name] = None
            if is_regular(entry):
                data = self._text(entry.hash)
                try:
                    if (cleaned := self._clean(judge, name, data)) != data:
                        self._cleaned[name] = File(entry.mode, cleaned)
                except GitError:
                    raise
                except HygieneError as error:
                    self._warn(f"{name} is not fixed: {error}")
        return self._cleaned[name]

    def _clean(self, judge: Judge, name: str, data: bytes) -> bytes:
        origin = self._origin(name)
        base = self._text_of(self._at_base.tree.entry(locate(self._root, origin)))
        upstream = self._text_of(self._in_upstream(origin))
        ending = self._converted_by_hand(origin, base, upstream)
        if (
            ending
            and endings(data) >= endings(base)
            and all(each.rules for each in judge.treatment(name, data))
        ):
            data = data.replace(CRLF, LF).replace(LF, ending)
        fixed = judge.fixed(name, data)
        if fixed == data:
            return data
        lines = lines_of(data)
        faulty = edited_by_fix(lines, fixed)
        kept = _left_by_upstream(lines, faulty, lines_of(upstream))
        if kept and base and judge.treatment(name, data) == self._at_base.treatment(origin, base):
            kept -= self._no_fault_at_base(lines, origin, base)
        if data != base and not self._is_alike_upstream(judge, name, data, base, upstream):
            kept |= self._spared_by_upstream(name, data, faulty - kept, base, upstream)
        keeps_endings = not endings(upstream).isdisjoint(endings(data) - endings(fixed))
        if not kept and not keeps_endings:
            return fixed
        if not keeps_endings and endings(data) != endings(fixed):
            data = judge.fixed(name, data, _ENDING_RULES)  # of all lines or of none, or they would be mixed
        focus = {index + 1 for index in range(len(lines) + 1) if index not in kept}
        return judge.fixed(name, data, SAFE_RULES - _ENDING_RULES, focus)

    def _converted_by_hand(self, origin: str, base: bytes, upstream: bytes) -> bytes | None:
        """Upstream's new line ending, as after `git add --renormalize`, unless a rule would do the same."""
        ending = converted_to(base, upstream)
        return ending if ending and endings(self._fix_of_base(origin, base)) != {ending} else None

    def _is_alike_upstream(self, judge: Judge, name: str, data: bytes, base: bytes, upstream: bytes) -> bool:
        """Upstream has changed only its whitespace, and treats it as the branch does."""
        if base.split() != upstream.split():
            return False
        treatment = self._upstream.treatment(self._name_upstream.get(name, name), data)
        return judge.treatment(name, data) == (treatment,)

    def _spared_by_upstream(
        self, name: str, data: bytes, faulty: set[int], base: bytes, upstream: bytes
    ) -> set[int]:
        """The branch's own lines that land in what upstream has since made data, test input or exempt."""
        lines, old = lines_of(data), lines_of(base)
        own = faulty and faulty - same_lines(lines, old).keys()
        if not own:
            return own
        merged, places = roughly_merged(old, lines, lines_of(upstream))
        final_name = self._name_upstream.get(name, name)
        still_faulty = edited_by_fix(lines_of(merged), self._upstream.fixed(final_name, merged))
        spared = {index for index in own if index in places and places[index] not in still_faulty}
        # What the base's tree spares too is not upstream's doing.
        return spared and spared & edited_by_fix(lines, self._at_base.fixed(name, data))

    def _no_fault_at_base(self, lines: list[bytes], origin: str, base: bytes) -> set[int]:
        """Such as those of a heredoc that the branch has since made code. A clean-up would have left them."""
        old = lines_of(base)
        faulty = edited_by_fix(old, self._fix_of_base(origin, base))
        return {index for index, there in counterparts(lines, old).items() if there not in faulty}

    def _fix_of_base(self, origin: str, base: bytes) -> bytes:
        if origin not in self._fixed_at_base:
            self._fixed_at_base[origin] = self._at_base.fixed(origin, base)
        return self._fixed_at_base[origin]

    def _origin(self, name: str) -> str:
        return self._name_at_base.get(name, name)

    def _in_upstream(self, origin: str) -> IndexEntry | None:
        return self._upstream.tree.entry(locate(self._root, self._name_upstream.get(origin, origin)))

    def _text_of(self, entry: IndexEntry | None) -> bytes:
        return self._text(entry.hash) if entry and is_regular(entry) else b""

    def _read(self, blob: str) -> bytes:
        data = self._objects.read(blob)
        if data is None:
            raise GitError(f"git does not have the object {blob}")
        return data


def _left_by_upstream(lines: list[bytes], faulty: set[int], theirs: list[bytes]) -> set[int]:
    """The faulty lines that upstream has as they are."""
    texts = set(theirs)
    likely = {index for index in faulty if lines[index] in texts}
    return likely and likely.intersection(counterparts(lines, theirs)) - retrimmed(lines, theirs)


def _folders_affected(before: CommitTree, after: CommitTree, changes: list[FileDiff]) -> Collection[str]:
    """Those with other names in them, or other settings. Each ends in a slash, unless it is the root."""
    found = set()
    for each in changes:
        is_edit = each.old and each.new and each.old_name == each.name
        for name in {each.old_name, each.name}:
            if is_config(name):
                found.add(name[: name.rfind("/") + 1])
            while name and not is_edit:
                location = locate(before.root, name)
                if before.has(location) == after.has(location):
                    break
                name, slash, _ = name.rpartition("/")
                found.add(name + slash)
    return found

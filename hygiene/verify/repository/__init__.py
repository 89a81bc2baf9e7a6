"""The other files on both sides of a diff. git does the searching, so only a match is read."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress

from hygiene.core.errors import HygieneError
from hygiene.core.lazy import lazy
from hygiene.files import git
from hygiene.files.git.blobs import Objects, fetch_missing
from hygiene.files.paths import folder_of, is_behind_link, locate
from hygiene.files.reading import Skip, read_file
from hygiene.files.repository import is_partial, is_sparse
from hygiene.verify.diff import Change, Span, changes

_LONGEST_COMMAND = 24_000  # characters; Windows takes 32,767
_MOST_NAMES = 20
_PLAIN_GREP = ("--no-color", "--no-textconv", "--no-recurse-submodules", "--text", "-l", "-z", "-E")


class Unsearchable(HygieneError):
    """git cannot read some of the files."""


class Repository:
    def __init__(self, objects: Objects, span: Span) -> None:
        self._root, self._objects, self._span = objects.root, objects, span
        self._failure: Unsearchable | None = None

    def files_with(self, pattern: str, is_wanted: Callable[[str], object]) -> Iterator[tuple[str, bytes]]:
        """The name and the text of each that has a match. The pattern is for both git and Python."""
        seen = set()
        for side, among in ((self._span.end, []), (self._span.start, self._only_at_the_start)):
            for name in self._candidates(pattern, is_wanted, side, among):
                data = self._read(name, side)
                if data and 0 not in data and (mark := hash((name, data))) not in seen:
                    seen.add(mark)
                    if re.search(pattern.encode(), data, re.MULTILINE):
                        yield name, data

    @lazy
    def base_names(self) -> Counter[str]:
        """How many files have each."""
        end = self._span.end
        names = self._ask("ls-tree", "-r", "-z", "--name-only", end) if end else self._ask("ls-files", "-z")
        return Counter(name.rpartition("/")[2] for name in names)

    @lazy
    def changed_names(self) -> str | None:
        """A pattern for the base names of the diff's files, unless they are too many to be worth a search."""
        bases = {each.name.rpartition("/")[2] for each in self._changes}
        spelled = (
            re.sub(r"[^\w-]", ".", os.fsencode(base).decode("latin-1"), flags=re.ASCII)
            for base in sorted(bases)
        )
        return "|".join(spelled) if len(bases) <= _MOST_NAMES else None

    @lazy
    def _changes(self) -> list[Change]:
        return changes(self._root, self._span)

    @lazy
    def _only_at_the_start(self) -> list[str]:
        """The files that the end does not have as they were. If that may be any, none is named."""
        is_partly_absent = not self._span.end and is_sparse(self._root)
        return [] if is_partly_absent else [each.old_name for each in self._changes]

    def _candidates(
        self, pattern: str, is_wanted: Callable[[str], object], side: str | None, among: list[str]
    ) -> list[str]:
        if sum(map(len, among)) > _LONGEST_COMMAND:
            named = set(among)
            return self._candidates(pattern, lambda name: name in named and is_wanted(name), side, [])
        if side and is_partial(self._root):  # `git grep` would fetch every file, one at a time
            entries = (each.split(None, 3) for each in self._ask("ls-tree", "-r", "-z", side, "--", *among))
            blobs = {name: blob for _, kind, blob, name in entries if kind == "blob" and is_wanted(name)}
            fetch_missing(self._root, list(blobs.values()))
            return list(blobs)
        found = self._ask("grep", *_PLAIN_GREP, "-e", pattern, *filter(None, [side]), "--", *among)
        return list(filter(is_wanted, (each.removeprefix(f"{side}:") for each in found)))

    def _ask(self, *arguments: str) -> list[str]:
        if not self._failure:
            try:
                return git.records(git.run_git(self._root, *arguments, env={"LC_ALL": "C"}, allowed=(0, 1)))
            except git.GitError as error:
                self._failure = Unsearchable(str(error))
        raise self._failure

    def _read(self, name: str, side: str | None) -> bytes | None:
        if side:
            return None if "\n" in name else self._objects.read(f"{side}:{name}")
        location = locate(self._root, name)
        with suppress(Skip, OSError, HygieneError):
            if not is_behind_link(folder_of(location), self._root):
                return read_file(location)[0]
        return None

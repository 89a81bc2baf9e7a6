"""The other files on both sides of a diff. git does the searching, so only a match is read."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from hygiene.core.errors import HygieneError
from hygiene.files import git
from hygiene.files.git.blobs import Objects
from hygiene.files.paths import folder_of, is_behind_link, locate
from hygiene.files.reading import Skip, read_file
from hygiene.verify.diff import Span

_PLAIN_GREP = ("--no-color", "--no-textconv", "--no-recurse-submodules", "--text", "-l", "-z", "-E")


class Repository:
    def __init__(self, objects: Objects, span: Span) -> None:
        self._root, self._objects, self._span = objects.root, objects, span

    def files_with(self, pattern: str, is_wanted: Callable[[str], object]) -> Iterator[tuple[str, bytes]]:
        """The name and the text of each that has a match of this extended regex."""
        seen = set()
        for side in self._span:
            for name in filter(is_wanted, self._names_with(pattern, side)):
                data = self._read(name, side)
                if data and 0 not in data and (mark := hash((name, data))) not in seen:
                    seen.add(mark)
                    yield name, data

    def _names_with(self, pattern: str, side: str | None) -> list[str]:
        arguments = ("grep", *_PLAIN_GREP, "-e", pattern, *filter(None, [side]), "--")
        found = git.records(git.run_git(self._root, *arguments, allowed=(0, 1)))
        return [each.removeprefix(f"{side}:") for each in found] if side else found

    def _read(self, name: str, side: str | None) -> bytes | None:
        if side:
            return None if "\n" in name else self._objects.read(f"{side}:{name}")
        location = locate(self._root, name)
        with suppress(Skip, OSError, HygieneError):
            if not is_behind_link(folder_of(location), self._root):
                return read_file(location)[0]
        return None

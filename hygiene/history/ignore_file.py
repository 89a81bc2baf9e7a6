"""`.git-blame-ignore-revs`: a full hash a line, and comments after `#`."""

import os
from collections.abc import Iterable

from hygiene.core.errors import HygieneError
from hygiene.files import git
from hygiene.files.git import revisions
from hygiene.files.paths import locate
from hygiene.files.reading import Skip, config_text, read_file
from hygiene.files.writing import replace_file

NAME = ".git-blame-ignore-revs"


class IgnoreFile:
    def __init__(self, root: str) -> None:
        self._root, self._location = root, locate(root, NAME)
        self._data, self._status = b"", None
        if os.path.lexists(self._location):
            try:
                self._data, self._status = read_file(self._location)
            except Skip as reason:
                raise HygieneError(f"{NAME}: {reason}") from None
        elif git.run_git(root, "ls-files", "--", NAME):
            raise HygieneError(f"{NAME} is tracked, but not in the working tree; check it out first")
        self._text = config_text(self._data, self._location, strict=False)
        entries = (line.partition("#")[0].strip().lower() for line in self._text.split("\n"))
        self.entries = list(dict.fromkeys(filter(None, entries)))

    def lost(self) -> list[str]:
        """The entries that name no commit of HEAD's history. A shallow clone cannot tell."""
        if not self.entries or git.run_git(self._root, "rev-parse", "--is-shallow-repository") == b"true\n":
            return []
        history = set(git.run_git(self._root, "rev-list", revisions.head(self._root)).decode().split())
        return [each for each in self.entries if each not in history]

    def add(self, commits: Iterable[tuple[str, str]]) -> None:
        """Each is a subject and a hash. It saves what git can read: UTF-8 with no byte-order mark."""
        newline = "\r\n" if "\r\n" in self._text else "\n"
        paragraphs = [f"# {subject}".rstrip() + f"{newline}{name}" for subject, name in commits]
        text = (newline * 2).join(filter(None, (self._text.rstrip("\r\n"), *paragraphs))) + newline
        data = text.encode(errors="surrogateescape")
        if self._status is None:
            with open(self._location, "xb") as file:
                file.write(data)
            return
        try:
            replace_file(self._location, self._data, data, self._status)
        except HygieneError as error:
            raise HygieneError(f"{NAME}: {str(error).replace('not fixed', 'not written')}") from None

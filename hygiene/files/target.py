"""One file that a run looks at."""

from collections.abc import Container
from typing import NamedTuple

SETTINGS_NAMES = ("hygiene.toml", "pyproject.toml")
CONFIG_NAMES = (".git", ".gitattributes", ".editorconfig", *SETTINGS_NAMES)


class Folder(NamedTuple):
    """What the files of one folder share."""

    location: str
    root: str
    """Of its tree: the repository, or else the folder that the run started in."""
    config_folder: str
    """This folder, or one above it with no file of `CONFIG_NAMES` on the way down to here."""
    repository: str = ""
    """The root of its git repository; empty outside one."""
    name: str = ""
    """From the root, with a slash at its end unless it is the root."""
    path: str = ""
    """The same from the working directory."""
    skip: str | None = None


class Target:
    """There is one for each file of a tree, so it works out nothing until it is asked."""

    __slots__ = ("base", "folder", "lines", "location", "staged", "unmerged")

    def __init__(
        self,
        folder: Folder,
        base: str,
        location: str,
        lines: Container[int] | None = None,
        staged: bool = False,
    ) -> None:
        self.folder = folder
        self.base = base
        self.location = location
        self.lines = lines
        """The lines to look at; None for all."""
        self.staged = staged
        """Its text comes from git's index."""
        self.unmerged = False

    @property
    def path(self) -> str:
        """As shown: relative to the working directory."""
        return self.folder.path + self.base

    @property
    def name(self) -> str:
        """From the root of its tree, with forward slashes."""
        return self.folder.name + self.base

    @property
    def root(self) -> str:
        return self.folder.root

    @property
    def repository(self) -> str:
        return self.folder.repository

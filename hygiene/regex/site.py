"""One use of a regex in a source file."""

from enum import Enum, auto
from typing import NamedTuple

from hygiene.core.finding import Edit
from hygiene.regex.dialects import Dialect
from hygiene.regex.text import Text

QUOTED = 0xF0000
"""Added to a character that the shell quotes in `=~`, which makes it an ordinary one to the parser."""


class Subject(Enum):
    """What a tool's setting selects with its pattern."""

    PATH = auto()
    LINE = auto()
    WARNING = auto()  # its message, which is matched from the start
    MODULE = auto()


class MisplacedFlag(NamedTuple):
    start: int
    end: int
    parameter: str
    edit: Edit | None


class HostFault(NamedTuple):
    """What a host finds wrong while it decodes a pattern. Its offsets are those of the file."""

    start: int
    end: int
    cause: str
    edits: tuple[Edit, ...] = ()


class Site(NamedTuple):
    dialect: Dialect
    pattern: Text
    replacement: Text | None = None
    verbose: bool | None = False
    """None if the flags are not known."""
    expects_error: bool = False
    extent_matters: bool = True
    """False if the program only asks whether there is a match."""
    text_matters: bool = True
    """False if the program only asks where the match starts, or whether its text is empty."""
    must_match: bool = False
    """The program takes a prefix with it, and would crash if there were no match."""
    whole: bool | None = None
    """Whether the match must cover the whole text, as with `fullmatch` or `grep -x`. None if not known."""
    subject: Subject | None = None
    """None for a pattern in a program."""
    groups_are_read: bool = False
    """The file refers to groups by other means than the replacement."""
    in_shell: bool = False
    only_text: bool = False
    """The host quotes all of it, so it is no regex at all."""
    is_guess: bool = False
    """Only its syntax suggests that the string is a pattern. It may be prose, a path or a command."""
    names_gnu: bool = False
    """The command asks for GNU's program by name, as `gsed` does."""
    flag: MisplacedFlag | None = None
    broken_script: HostFault | None = None
    """Why sed cannot split its script into commands. The pattern may then be empty."""
    eaten: tuple[HostFault, ...] = ()
    """What make or m4 takes for itself. The pattern is given as it was meant."""
    to_extended: Edit | None = None
    """Adds `-E` to a command that has no other pattern."""

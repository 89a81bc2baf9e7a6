"""What became of one file, ready for any output format."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from hygiene.core.finding import Finding

EXCLUDED = "excluded in the settings"


class Excerpt(NamedTuple):
    before: str
    marked: str
    after: str


class Located(NamedTuple):
    line: int
    column: int
    end_column: int
    """Just after the last character at fault on that line."""
    rule: str
    message: str
    fix: str | None
    excerpt: Excerpt | None
    minor: bool = False
    is_warning: bool = False
    """Because it is minor, or by the `warn` setting."""
    fails: bool = True
    """A warning fails only a strict run."""
    finding: Finding | None = None
    """With its offsets and edits, in a job that keeps them."""

    def flatten(self) -> Any:
        """In built-in types."""
        return (*self[:6], self.excerpt and tuple(self.excerpt), *self[7:])

    @staticmethod
    def rebuild(flat: Any) -> "Located":
        return Located._make((*flat[:6], flat[6] and Excerpt._make(flat[6]), *flat[7:]))


class AgainstBaseline(NamedTuple):
    name: str
    """Under which the baseline has the file. After a rename it is the old one."""
    recorded: int
    stale: dict[str, int]
    """The entries that no finding answers to, with their counts."""
    new: dict[str, int]
    """The entries to add, in a run that records."""


class Report(NamedTuple):
    path: str
    findings: Sequence[Located] = ()
    fixed: Mapping[str, int] | None = None
    kept: int = 0
    skipped: str | None = None
    """Why, in words that many files share. The notes have the details."""
    error: str | None = None
    notes: Sequence[str] = ()
    warnings: Sequence[str] = ()
    """About the settings around the file. Each is shown once a run."""
    change: tuple[bytes, bytes] | None = None
    """The file before and after, when a fix was proposed and not written."""
    is_unknown_format: bool = False
    is_repeatable: bool = True
    """False if it rests on an answer of git's that can change while the file does not."""
    baseline: AgainstBaseline | None = None
    location: str = ""
    files: int = 1
    """A report without a path counts many files of which there is nothing more to say."""

"""Which working files differ from git's index."""

from collections.abc import Iterable

from hygiene.core.errors import HygieneError
from hygiene.files import git
from hygiene.files.git.contents import is_blob
from hygiene.files.git.index import Index
from hygiene.files.paths import locate
from hygiene.files.reading import Skip, read_file


def unstaged_among(root: str, index: Index, names: Iterable[str]) -> list[str]:
    """git is asked only if a file is not its blob byte for byte, as it would look at the whole tree."""
    doubtful = [name for name in names if name in index and not _is_its_blob(root, index, name)]
    if not doubtful:
        return []
    from hygiene.files.git.filters import filters_of, untouched

    differing = git.records(git.diff(root, "--name-only", "--no-renames", "-z"))
    unstaged = set(differing) - untouched(root, filters_of(root, differing))
    return [name for name in doubtful if name in unstaged]


def _is_its_blob(root: str, index: Index, name: str) -> bool:
    try:
        return is_blob(index.entry(name).hash, read_file(locate(root, name))[0])
    except (OSError, Skip, HygieneError):
        return False

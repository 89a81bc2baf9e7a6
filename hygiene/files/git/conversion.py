"""Where git makes a working file differ from what it stores: line endings, and filters."""

import os
import re
from collections.abc import Collection
from itertools import count

from hygiene.files import git
from hygiene.files.git.attributes import attributes_for
from hygiene.files.memos import repository_memo
from hygiene.files.paths import locate

_MAX_SINGLE_QUESTIONS = 20
_questions = count()


def git_wrote_crlf(root: str, name: str, is_text: bool) -> bool:
    """Whether a working file's CRLF comes from the checkout, and is not what the index holds."""
    if not git.checks_out_crlf(root, is_text):
        return False
    # A hook asks about a few files, and should not wait for a search of them all.
    is_among_first = next(_questions) < _MAX_SINGLE_QUESTIONS
    return name not in _stored_with_cr(root, name if is_among_first else ".")


@repository_memo
def _stored_with_cr(root: str, pathspec: str) -> set[str]:
    options = ("--cached", "--no-recurse-submodules", "--no-color", "--files-with-matches", "-z", "-F")
    return set(git.records(git.run_git(root, "grep", *options, "-e", "\r", "--", pathspec, allowed=(0, 1))))


def filtered_and_unedited(root: str, names: Collection[str]) -> set[str]:
    """Filters are never run, so such a file always seems to differ. Its size tells whether it does."""
    filters = git.clean_filters(root) if names else ()
    if not filters:
        return set()
    filtered = [name for name in names if attributes_for(locate(root, name), root).get("filter") in filters]
    sizes = _sizes_when_staged(root) if filtered else {}
    present = (name for name in filtered if os.path.lexists(locate(root, name)))  # in a sparse checkout
    return {name for name in present if sizes.get(name) == os.lstat(locate(root, name)).st_size}


def _sizes_when_staged(root: str) -> dict[str, int]:
    listing = os.fsdecode(git.run_git(root, "ls-files", "--debug", "-z"))
    entries = re.findall(r"([^\0]*)\0[^\0]*?  size: (\d+).*\n", listing)
    return {name: int(size) for name, size in entries}

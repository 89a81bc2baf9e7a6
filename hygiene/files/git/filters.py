"""Files that git stores through a clean filter, such as git-crypt's. No filter is ever run.

Their blobs are not the text that people edit, so that text can only come from the working file.
"""

import os
import re
from collections.abc import Collection

from hygiene.files import git
from hygiene.files.paths import locate
from hygiene.files.repository import is_true

_SECOND = 1_000_000_000
_MAX_PATHSPECS = 50
_RECORDED_STATUS = r"([^\0]*)\0  ctime: (\d+):(\d+)\n  mtime: (\d+):(\d+)\n[^\0]*?  size: (\d+).*\n"


def filters_of(root: str, names: Collection[str], but: Collection[str] = ()) -> dict[str, str]:
    """The filter of each file that has one. git is asked, as the user's own attributes count here too."""
    filters = git.clean_filters(root).difference(but) if names else ()
    if not filters:
        return {}
    answer = git.run_git(
        root,
        *("check-attr", "--stdin", "-z", "filter"),
        stdin=os.fsencode("".join(f"{name}\0" for name in names)),
        config={"core.attributesFile": None},
        env={"GIT_ATTR_NOSYSTEM": os.environ.get("GIT_ATTR_NOSYSTEM", "0")},
    )
    fields = git.records(answer)
    return {name: value for name, value in zip(fields[::3], fields[2::3], strict=True) if value in filters}


def text_filters_of(root: str, names: Collection[str]) -> dict[str, str]:
    """Without the files of Git LFS, which are skipped as binary."""
    return filters_of(root, names, but=["lfs"])


def untouched(root: str, names: Collection[str]) -> set[str]:
    """The working files that have the times and the size which git noted when it last filtered them."""
    if not names:
        return set()
    pathspecs = names if len(names) <= _MAX_PATHSPECS else ()
    listing = os.fsdecode(git.run_git(root, "ls-files", "--debug", "-z", "--", *pathspecs))
    trusts_ctime = os.name != "nt" and is_true(git.configuration(root).get("core.trustctime", "true"))
    found = set()
    for name, *numbers in re.findall(_RECORDED_STATUS, listing):
        if name in names and os.path.lexists(location := locate(root, name)):
            status = os.lstat(location)
            changed, changed_ns, modified, modified_ns, size = map(int, numbers)
            if (
                _is_same_time(status.st_mtime_ns, modified, modified_ns)
                and (_is_same_time(status.st_ctime_ns, changed, changed_ns) or not trusts_ctime)
                and size in (status.st_size % 2**32, 0)  # git notes 0 for a young file that it cannot compare
            ):
                found.add(name)
    return found


def _is_same_time(time: int, seconds: int, nanoseconds: int) -> bool:
    """Some builds of git note no nanoseconds."""
    return time // _SECOND == seconds and nanoseconds in (time % _SECOND, 0)

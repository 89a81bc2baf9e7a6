"""Which files and lines differ from a commit."""

import codecs
import os
import re
from collections import defaultdict
from collections.abc import Container

from hygiene.files import git

_PATCH_LINE = re.compile(
    rb"(?m)^(?:diff --git |\+\+\+ (?P<name>.*)|@@ -\S+ \+(?P<first>\d+)(?:,(?P<count>\d+))?)"
)


class Changes:
    """The working tree against `--since`, pre-commit's range, or HEAD."""

    def __init__(self, root: str, since: str | None, in_hook: bool) -> None:
        self._root = root
        self._until: str | None = None
        from_ref, to_ref = os.environ.get("PRE_COMMIT_FROM_REF"), os.environ.get("PRE_COMMIT_TO_REF")
        if since is not None:
            self._base = git.merge_base(root, since, "HEAD")
        elif in_hook and from_ref and to_ref:
            self._base, self._until = git.merge_base(root, from_ref, to_ref), git.commit(root, to_ref)
        else:
            self._base, self._until = git.head(root), "index" if in_hook else None
        self._untracked = [] if self._until else git.untracked(root)

    def files(self) -> list[str]:
        changed = git.diff(self._root, "--name-only", "-z", "--diff-filter=d", self._base)
        return git.records(changed) + self._untracked

    def lines(self) -> dict[str, Container[int] | None]:
        """By file, numbered as in the working tree. None stands for every line."""
        changed = self._lines_since(self._base)
        if self._until:
            later = self._lines_since() if self._until == "index" else self._lines_since(self._until)
            changed = {name: lines - later.get(name, set()) for name, lines in changed.items()}
        return {**changed, **dict.fromkeys(self._untracked)}

    def _lines_since(self, *base: str) -> dict[str, set[int]]:
        options = ("--unified=0", "--inter-hunk-context=0", "--text", "--no-prefix", "--diff-filter=du")
        lines: dict[str, set[int]] = defaultdict(set)
        name = None
        for line in _PATCH_LINE.finditer(git.diff(self._root, *options, *base)):
            if line["first"] and name is not None:
                first = int(line["first"])
                lines[name].update(range(first, first + int(line["count"] or 1)))
            elif line["name"] is None:
                name = None
            elif name is None:  # later on, `+++` is an added line that starts with `++`
                name = _unquote(line["name"])
        return lines


def _unquote(name: bytes) -> str:
    name = name.removesuffix(b"\t")
    if name.startswith(b'"'):
        name = codecs.decode(name[1:-1], "unicode_escape").encode("latin-1")
    return os.fsdecode(name)

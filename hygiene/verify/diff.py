"""The files of a diff."""

import os
from typing import NamedTuple

from hygiene.files import git
from hygiene.files.git import revisions
from hygiene.files.paths import locate, relative_name


class Change(NamedTuple):
    path: str
    name: str
    old_name: str
    status: str
    modes: tuple[str, str]
    blobs: tuple[str, str | None]
    """None stands for the working tree."""


class Span(NamedTuple):
    """The two sides of a diff, as full hashes."""

    start: str
    end: str | None = None
    """None stands for the working tree."""


def changes(root: str, span: Span) -> list[Change]:
    fields = iter(git.records(git.diff(root, "--raw", "-z", "--no-abbrev", *filter(None, span))))
    found = {}
    for facts in fields:
        old_mode, new_mode, old_blob, new_blob, status = facts[1:].split()
        old_name = next(fields)
        name = next(fields) if status[0] in "RC" else old_name
        path = relative_name(locate(root, name), os.getcwd())
        blobs = old_blob, new_blob if span.end else None
        found[name] = Change(path, name, old_name, status[0], (old_mode, new_mode), blobs)
    return sorted(found.values())


def span_of(root: str, text: str) -> Span:
    """Reads `REV`, `A..B`, `A...B` or nothing."""
    one, dots, other = text.partition("..." if "..." in text else "..")
    if not dots:
        return Span(revisions.commit(root, one) if one else revisions.head(root))
    one, other = one or "HEAD", other or "HEAD"
    start = revisions.merge_base(root, one, other) if dots == "..." else revisions.commit(root, one)
    return Span(start, revisions.commit(root, other))

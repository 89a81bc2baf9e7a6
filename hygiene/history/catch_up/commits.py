"""Reads, merges and writes commits in git's object store. No ref, index or working file changes."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from hygiene.files import git
from hygiene.files.git.blobs import Objects
from hygiene.files.repository import is_true
from hygiene.history.catch_up.cleaner import File, Step

# Nothing that is published leads to a commit by this identity.
_NOBODY = b"hygiene <hygiene@invalid> 0 +0000"
_SCRATCH_REF = b"refs/hygiene/scratch"
_IDENTITY = re.compile(rb"(?P<NAME>[^<]*?) ?<(?P<EMAIL>[^>]*)> *(?P<DATE>.*)")

AS_THE_USER: git.Config = {"core.attributesFile": None}
"""Merges and checkouts follow the user's own attributes, as git's would."""


class Commit(NamedTuple):
    hash: str
    tree: str
    parent: str
    """The first, if there is one."""
    author: bytes
    encoding: bytes
    message: bytes

    @property
    def title(self) -> str:
        subject = self.message.strip().partition(b"\n")[0]
        return f"{self.hash[:10]} {subject.decode(errors='replace')}"


class Pick(NamedTuple):
    """A commit and its only parent, whose difference is to be applied."""

    parent: str
    commit: str


class Merged(NamedTuple):
    tree: str
    is_clean: bool
    remarks: Sequence[str]
    """git's own words on the conflicts."""


def read_commit(objects: Objects, name: str) -> Commit:
    data = objects.read(name)
    if data is None:
        raise git.GitError(f"git does not have the commit {name}")
    head, _, message = data.partition(b"\n\n")
    fields = dict(line.partition(b" ")[::2] for line in reversed(head.split(b"\n")))
    tree, parent = fields[b"tree"].decode(), fields.get(b"parent", b"").decode()
    return Commit(name, tree, parent, fields[b"author"], fields.get(b"encoding", b"UTF-8"), message)


def cleaned_picks(root: str, base: Commit, commits: Sequence[Commit], steps: Sequence[Step]) -> list[Pick]:
    """For each commit a copy with its author and message, on a copy of its parent. Both are cleaned."""
    stream = []
    for parent, commit, step in zip((base, *commits), commits, steps, strict=False):
        stream.append(b"reset %b\n" % _SCRATCH_REF)
        stream += _imported(parent._replace(author=_NOBODY), step.before)
        stream += _imported(commit, step.after)
    stream.append(b"reset %b\ndone\n" % _SCRATCH_REF)  # so the ref is never written
    options = ("--quiet", "--done", "--depth=0", "--date-format=raw-permissive")
    config = {"core.ignoreCase": "false"}  # or it would take `A.py` for `a.py`
    hashes = (
        git.run_git(root, "fast-import", *options, stdin=b"".join(stream), config=config).decode().split()
    )
    return [Pick(*pair) for pair in zip(hashes[::2], hashes[1::2], strict=True)]


def _imported(commit: Commit, files: Mapping[str, File]) -> Iterator[bytes]:
    yield b"commit %b\nmark :1\nauthor %b\ncommitter %b\n" % (_SCRATCH_REF, commit.author, _NOBODY)
    if commit.encoding != b"UTF-8":
        yield b"encoding %b\n" % commit.encoding
    yield b'data %d\n%b\nM 040000 %b ""\n' % (len(commit.message), commit.message, commit.tree.encode())
    for name, (mode, data) in files.items():
        quoted = re.sub(rb'["\\\n]', lambda odd: b"\\%03o" % odd[0][0], os.fsencode(name))
        yield b'M %b inline "%b"\ndata %d\n%b\n' % (mode.encode(), quoted, len(data), data)
    yield b"\nget-mark :1\n"


def patch_ids(root: str, commits: Sequence[str]) -> dict[str, str]:
    """Equal for commits that make the same change, byte for byte. An empty commit has none."""
    options = ("--stdin", "--patch", "--full-index", "--no-ext-diff", "--no-textconv")
    patches = git.run_git(root, "diff-tree", *options, stdin="\n".join((*commits, "")).encode())
    words = git.run_git(root, "patch-id", "--verbatim", stdin=patches).decode().split()
    return dict(zip(words[1::2], words[::2], strict=True))


def merge_trees(root: str, one: str, other: str) -> Merged:
    arguments = ("--write-tree", "--name-only", "--allow-unrelated-histories", one, other)
    tree, _, conflicts = git.run_git(
        root, "merge-tree", *arguments, config=AS_THE_USER, allowed=(0, 1)
    ).partition(b"\n")
    if not tree:
        raise git.GitError(f"git merge-tree cannot merge {one} and {other}")
    remarks = os.fsdecode(b"\n" + conflicts).partition("\n\n")[2].splitlines()
    return Merged(tree.decode(), not conflicts, remarks)


def scratch_commit(root: str, tree: str, *parents: str) -> str:
    """Before 2.40, a parent is the only way to tell `git merge-tree` the base."""
    lines = [f"tree {tree}", *(f"parent {each}" for each in parents)]
    data = "\n".join(lines).encode() + b"\nauthor %b\ncommitter %b\n\n" % (_NOBODY, _NOBODY)
    return git.run_git(root, "hash-object", "-w", "-t", "commit", "--stdin", stdin=data).decode().strip()


def rewritten(root: str, commit: Commit, tree: str, parent: str) -> str:
    author = _IDENTITY.fullmatch(commit.author)
    if not author:
        raise git.GitError(f"{commit.title}: its author cannot be read")
    env = {f"GIT_AUTHOR_{part}": os.fsdecode(value) for part, value in author.groupdict().items()}
    env["GIT_AUTHOR_DATE"] = "@" + env["GIT_AUTHOR_DATE"]
    return write_commit(root, tree, [parent], commit.message, commit.encoding.decode("latin-1"), env)


def write_commit(
    root: str,
    tree: str,
    parents: Sequence[str],
    message: bytes,
    encoding: str = "UTF-8",
    env: Mapping[str, str] | None = None,
) -> str:
    """The user is its committer, and signs it if they sign their commits."""
    options = [word for parent in parents for word in ("-p", parent)]
    if is_true(git.configuration(root).get("commit.gpgsign", "")):
        options.append("--gpg-sign")
    config = {"i18n.commitEncoding": encoding}
    return (
        git.run_git(root, "commit-tree", *options, tree, stdin=message, config=config, env=env)
        .decode()
        .strip()
    )

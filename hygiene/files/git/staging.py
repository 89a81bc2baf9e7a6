"""Puts new texts in git's index, and changes nothing in an entry but its blob."""

import os
from collections.abc import Mapping

from hygiene.files import git
from hygiene.files.git.blobs import write_blobs
from hygiene.files.git.index import Index, IndexEntry, read_index, read_other_index
from hygiene.files.repository import common_folder, git_folder

_SETTINGS = {
    "index.sparse": "false",  # or git adds the entry beside the one for its folder, and the tree has both
    "core.ignoreStat": "false",  # or git marks the entry assume-unchanged
}
_MAX_ARGUMENTS_LENGTH = 24_000 if os.name == "nt" else 200_000
_LENGTH_BESIDE_NAMES = 100

_Entries = dict[str, IndexEntry]


class Staging:
    """`stage`, then write the working files, then `refresh`."""

    def __init__(self, root: str, texts: Mapping[str, bytes]) -> None:
        self._root, judged = root, read_index(root)
        blobs = dict(zip(texts, write_blobs(root, list(texts.values())), strict=True))

        def new_entries(index: Index) -> _Entries:
            alike = (
                name for name in blobs if name in index and index.entry(name).hash == judged.entry(name).hash
            )
            return {name: index.entry(name)._replace(hash=blobs[name]) for name in alike}

        self._by_index_file: dict[str | None, _Entries] = {None: new_entries(judged)}
        if waiting := _waiting_index(root):
            self._by_index_file[waiting] = new_entries(read_other_index(root, waiting))

    def stage(self) -> None:
        for file, entries in self._by_index_file.items():
            self._update(file, entries)

    def refresh(self) -> None:
        """Until git has looked at a restaged file again, `git merge --abort` takes it for edited."""
        for file, entries in self._by_index_file.items():
            # git does not look at a flagged one, so that is entered anew, and gets its flags back afterwards.
            flagged = {name: entry for name, entry in entries.items() if entry.is_flagged}
            self._update(file, flagged, "-q", "--unmerged", "--ignore-submodules", "--refresh")

    def _update(self, file: str | None, entries: _Entries, *options: str) -> None:
        """An entry loses its flags with its blob. They come back in the same command, so none is lost."""
        plain = "".join(
            f"{each.mode} {each.hash}\t{name}\0" for name, each in entries.items() if not each.is_flagged
        )
        config = {**git.without_filters(self._root), **_SETTINGS}
        for batch in _flagged_batches(entries):
            command = ["update-index"]
            for name, entry in batch.items():
                command += ["--cacheinfo", f"{entry.mode},{entry.hash},{name}"]
            # In this order, as git heeds no `--skip-worktree` after an `--assume-unchanged`.
            command += [*options, "--skip-worktree"]
            command += [f"./{name}" for name, entry in batch.items() if entry.skip_worktree]
            command += ["--assume-unchanged"]
            command += [f"./{name}" for name, entry in batch.items() if entry.assume_unchanged]
            command += ["-z", "--index-info"]
            env = {"GIT_INDEX_FILE": file} if file else None
            git.run_git(self._root, *command, stdin=os.fsencode(plain), config=config, env=env)
            plain = ""


def _flagged_batches(entries: _Entries) -> list[_Entries]:
    """At least one. Each fits on a command line, which names a file up to three times."""
    batches: list[_Entries] = [{}]
    length = 0
    for name, entry in entries.items():
        if entry.is_flagged:
            if length > _MAX_ARGUMENTS_LENGTH:
                batches.append({})
                length = 0
            batches[-1][name] = entry
            length += 3 * len(name) + _LENGTH_BESIDE_NAMES
    return batches


def _waiting_index(root: str) -> str | None:
    """`git commit FILE` commits from a temporary index. The one that stays waits under its lock's name."""
    if not os.path.basename(os.environ.get("GIT_INDEX_FILE", "")).startswith("next-index-"):
        return None
    path = os.path.join(git_folder(root) or root, "index.lock")
    if not os.path.exists(path):
        raise git.GitError("cannot fix `git commit FILE` here; run `git add FILE`, and commit without names")
    return path


def hidden_by_lefthook(root: str) -> set[str]:
    """The files whose unstaged edits lefthook keeps in a patch during this commit.

    If a fix in the index stops that patch from applying, lefthook drops the unstaged edits of every file.
    """
    patch = os.path.join(common_folder(root) or root, "info", "lefthook-unstaged.patch")
    if "GIT_INDEX_FILE" not in os.environ or not os.path.isfile(patch):
        return set()
    counts = git.run_git(root, "apply", "--numstat", "--allow-empty", "--whitespace=nowarn", "-z", patch)
    return {record.split("\t", 2)[2] for record in git.records(counts)}


def command_blind_to_fixes(root: str) -> str | None:
    """`git merge` and `git am` commit the index as it was before their hook. Is one of them running us?"""
    if any(name.startswith("GITHEAD_") for name in os.environ):
        return "git merge"
    # git names its own folder to every hook, and `git commit` its index too.
    in_other_hook = "GIT_EXEC_PATH" in os.environ and "GIT_INDEX_FILE" not in os.environ
    is_applying = os.path.exists(os.path.join(git_folder(root) or root, "rebase-apply", "applying"))
    return "git am" if in_other_hook and is_applying else None

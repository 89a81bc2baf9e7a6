"""The files of a diff, and the verdict on each."""

import os
from collections.abc import Mapping
from typing import NamedTuple

from hygiene.core.errors import MAX_FILE_BYTES, describe_failure
from hygiene.files import git
from hygiene.files.attributes import attributes_of
from hygiene.files.paths import is_behind_link, locate, relative_name
from hygiene.files.reading import Skip, read_file
from hygiene.settings.identity import identify
from hygiene.settings.model import Settings
from hygiene.verify.judge import judge
from hygiene.verify.tokens import Outcome


class Change(NamedTuple):
    path: str
    name: str
    old_name: str
    status: str
    modes: tuple[str, str]
    blobs: tuple[str, str | None]
    """None stands for the working tree."""
    attributes: Mapping[str, str]


class Verified(NamedTuple):
    change: Change
    outcome: Outcome
    failed: bool = False


def changes(root: str, revisions: str | None) -> list[Change]:
    one, dots, other = (
        (revisions or "").partition("...")
        if "..." in (revisions or "")
        else (revisions or "").partition("..")
    )
    if dots == "...":
        ends = [git.merge_base(root, one or "HEAD", other or "HEAD"), git.commit(root, other or "HEAD")]
    elif dots:
        ends = [git.commit(root, one or "HEAD"), git.commit(root, other or "HEAD")]
    else:
        ends = [git.commit(root, one) if one else git.head(root)]
    fields = iter(git.records(git.diff(root, "--raw", "-z", "--no-abbrev", *ends)))
    found = {}
    for facts in fields:
        old_mode, new_mode, old_blob, new_blob, status = facts[1:].split()
        old_name = next(fields)
        name = next(fields) if status[0] in "RC" else old_name
        path = relative_name(locate(root, name), os.getcwd())
        blobs = old_blob, new_blob if dots else None
        found[name] = Change(path, name, old_name, status[0], (old_mode, new_mode), blobs, {})
    attributes = attributes_of(root, found)
    return sorted(change._replace(attributes=attributes.get(name, {})) for name, change in found.items())


def failure(change: Change, error: str) -> Verified:
    return Verified(change, Outcome("unproven", error), failed=True)


class Verifier(NamedTuple):
    root: str
    settings: Settings

    def verify(self, change: Change) -> Verified:
        try:
            return Verified(change, self._outcome(change))
        except Skip as reason:
            return Verified(change, Outcome("unproven", str(reason)))
        except Exception as error:
            return failure(change, describe_failure(error))

    def _outcome(self, change: Change) -> Outcome:
        old_mode, new_mode = change.modes
        if change.status in "ADC":
            return Outcome("changed", "the file was deleted" if change.status == "D" else "the file is new")
        if change.status == "U":
            raise Skip("unmerged")
        if old_mode != new_mode:
            return Outcome("changed", "the mode differs", None, old_mode, new_mode)
        if new_mode in (git.SYMLINK_MODE, git.SUBMODULE_MODE):
            return Outcome("changed", "a symlink or submodule points elsewhere")
        location = locate(self.root, change.name)
        old = self._blob(change.blobs[0])
        new = self._blob(change.blobs[1]) if change.blobs[1] else self._working_copy(change, location, old)
        language = identify(location, change.name, new, self.settings).language
        if (
            old == new
            and identify(locate(self.root, change.old_name), change.old_name, old, self.settings).language
            != language
        ):
            return Outcome("unproven", "the new name is of another language")
        outcome = judge(change.name, language, old, new)
        if outcome.verdict == "documentation" and language.name == "python" and self.settings.keep_docstrings:
            return Outcome("changed", 'a documentation string differs, and docstrings = "keep"')
        return outcome

    def _blob(self, name: str) -> bytes:
        data = git.run_git(self.root, "cat-file", "blob", name)
        if len(data) > MAX_FILE_BYTES:
            raise Skip(f"larger than the limit of {MAX_FILE_BYTES >> 20} MiB")
        return data

    def _working_copy(self, change: Change, location: str, old: bytes) -> bytes:
        """As git would store it."""
        attributes = change.attributes
        for name in ("filter", "working-tree-encoding"):
            if attributes.get(name, "unset") != "unset":
                raise Skip(f"git converts it ({name} in .gitattributes); commit, then verify the range")
        if is_behind_link(os.path.dirname(location), self.root):
            raise Skip("symlink")
        data = read_file(location)[0]
        text = attributes.get("text")
        converts = text != "unset" and (text or "eol" in attributes or git.checks_out_crlf(self.root, False))
        return data.replace(b"\r\n", b"\n") if converts and b"\r\n" not in old and b"\0" not in data else data

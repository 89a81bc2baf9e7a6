"""The verdict on each file of a diff: its two texts, what kind of file it is, and its name."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from hygiene.core.errors import MAX_FILE_BYTES, HygieneError, describe_failure
from hygiene.files import git
from hygiene.files.git.attributes import attributes_for
from hygiene.files.git.blobs import read_blobs
from hygiene.files.listing import Listing
from hygiene.files.paths import folder_of, is_behind_link, locate
from hygiene.files.reading import Skip, read_file
from hygiene.settings.identity import identify
from hygiene.settings.policy import policy_for
from hygiene.settings.tree import SettingsTree
from hygiene.verify.compare import Outcome
from hygiene.verify.diff import Change
from hygiene.verify.headers import stringified_arguments
from hygiene.verify.judge import judge


class Verified(NamedTuple):
    change: Change
    outcome: Outcome
    failed: bool = False


def failures(changes: Sequence[Change], error: str) -> list[Verified]:
    return [Verified(change, Outcome("unproven", error), failed=True) for change in changes]


class Verifier:
    def __init__(self, root: str) -> None:
        self._root, self._settings, self._listing = root, SettingsTree(root), Listing()

    def verify(self, changes: Sequence[Change]) -> list[Verified]:
        """Takes a few files at once, so that one git command reads them all."""
        hashes = [blob for change in changes if not _by_entry(change) for blob in change.blobs if blob]
        try:
            blobs = dict(zip(hashes, read_blobs(self._root, hashes), strict=True))
        except git.GitError as error:
            return failures(changes, str(error))
        return [self._verified(change, blobs) for change in changes]

    def _verified(self, change: Change, blobs: Mapping[str, bytes | None]) -> Verified:
        try:
            return Verified(change, _by_entry(change) or self._by_content(change, blobs))
        except Skip as reason:
            return Verified(change, Outcome("unproven", str(reason)))
        except Exception as error:
            return failures([change], describe_failure(error))[0]

    def _by_content(self, change: Change, blobs: Mapping[str, bytes | None]) -> Outcome:
        old_blob, new_blob = change.blobs
        old = _stored(blobs[old_blob])
        new = _stored(blobs[new_blob]) if new_blob else self._working_copy(change, old)
        # What the file was decides how both versions are read, as it decided what a fix might touch.
        location = locate(self._root, change.old_name)
        settings = self._settings.nearest(folder_of(location))
        policy = policy_for(self._listing.target(location), settings)
        if policy.binary and old != new:
            return Outcome("changed", f"the bytes differ ({policy.binary})")
        language, role = identify(location, change.old_name, old, settings, policy.role)
        needs_headers = language.name == "cpp" and old.split() != new.split()  # else no blank came or went
        in_headers = stringified_arguments(self._root) if needs_headers else ()
        outcome = judge(change.old_name, language, old, new, role, in_headers)
        if outcome.verdict == "documentation" and language.name == "python" and settings.keep_docstrings:
            return Outcome("changed", 'a documentation string differs, and docstrings = "keep"')
        if outcome.passes and change.old_name != change.name:
            return Outcome("unproven", f"it was renamed, and other files may use the name: {change.old_name}")
        return outcome

    def _working_copy(self, change: Change, old: bytes) -> bytes:
        """As git would store it."""
        location = locate(self._root, change.name)
        attributes = attributes_for(location, self._root)
        for name in ("filter", "working-tree-encoding"):
            if attributes.get(name, "unset") != "unset":
                raise Skip(f"git converts it ({name} in .gitattributes); commit, then verify the range")
        if is_behind_link(folder_of(location), self._root):
            raise Skip("symlink")
        data = read_file(location)[0]
        text = attributes.get("text")
        is_text = text or "eol" in attributes or git.checks_out_crlf(self._root, False)
        if is_text and text != "unset" and b"\r\n" not in old and b"\0" not in data:
            return data.replace(b"\r\n", b"\n")
        return data


def _by_entry(change: Change) -> Outcome | None:
    """The verdict, if it does not take the file's text."""
    old_mode, new_mode = change.modes
    if change.status in "ADC":
        return Outcome("changed", "the file was deleted" if change.status == "D" else "the file is new")
    if change.status == "U":
        return Outcome("unproven", "unmerged")
    if old_mode != new_mode:
        return Outcome("changed", "the mode differs", None, old_mode, new_mode)
    if new_mode in (git.SYMLINK_MODE, git.SUBMODULE_MODE):
        return Outcome("changed", "a symlink or submodule was moved, or points elsewhere")
    return None


def _stored(data: bytes | None) -> bytes:
    if data is None:
        raise HygieneError("git does not have its text; in a partial clone, fetch it first")
    if len(data) > MAX_FILE_BYTES:
        raise Skip(f"larger than the limit of {MAX_FILE_BYTES >> 20} MiB")
    return data

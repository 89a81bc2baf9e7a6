"""The verdict on each file of a diff: its two texts, what kind of file it is, and its name."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from hygiene.core.encoding import decode
from hygiene.core.errors import MAX_FILE_BYTES, HygieneError, describe_failure
from hygiene.core.lazy import lazy
from hygiene.core.role import RoleKind
from hygiene.files import git
from hygiene.files.git.attributes import attributes_for
from hygiene.files.git.blobs import Objects, fetch_missing
from hygiene.files.git.trees import CommitTree
from hygiene.files.listing import Listing
from hygiene.files.paths import folder_of, is_behind_link, locate
from hygiene.files.reading import Skip, read_file
from hygiene.files.tree import DISK, judging
from hygiene.settings.identity import Identity, identify
from hygiene.settings.model import BASELINE_NAME
from hygiene.settings.policy import policy_for
from hygiene.settings.tree import SettingsTree
from hygiene.verify.baseline import judge_baseline
from hygiene.verify.compare import Outcome
from hygiene.verify.diff import Change, Span, changes
from hygiene.verify.judge import differs_only_at_line_ends, judge
from hygiene.verify.readers.table import ALONE, Elsewhere
from hygiene.verify.repository import Repository, Unsearchable
from hygiene.verify.repository.macros import RepositoryMacros
from hygiene.verify.repository.text_readers import PROSE, TextReaders

Result = TypeVar("Result")
_FILES_A_BATCH = 20


class Verified(NamedTuple):
    change: Change
    outcome: Outcome
    failed: bool = False


def failures(changes: Sequence[Change], error: str) -> list[Verified]:
    return [Verified(change, Outcome("unproven", error), failed=True) for change in changes]


def verdicts_between(objects: Objects, start: str, end: str) -> Iterator[Verified]:
    """Takes two full hashes. A file is parsed only when its verdict is asked for."""
    span = Span(start, end)
    verifier = Verifier(objects, span)
    for batch in batches(changes(objects.root, span)):
        yield from verifier.verify(batch)


def fetch_texts(root: str, files: Sequence[Change]) -> None:
    """In a partial clone, with one request."""
    fetch_missing(root, [blob for change in files if not _by_entry(change) for blob in change.blobs if blob])


def batches(files: Sequence[Change]) -> list[Sequence[Change]]:
    return [files[start : start + _FILES_A_BATCH] for start in range(0, len(files), _FILES_A_BATCH)]


class _File(NamedTuple):
    old: bytes
    new: bytes
    identity: Identity
    keeps_docstrings: bool


class Verifier:
    """Settings, attributes and neighbours are those at the span's end, so a commit alters no verdict."""

    def __init__(self, objects: Objects, span: Span) -> None:
        self._root, self._objects = objects.root, objects
        self._tree = CommitTree(objects, span.end) if span.end else DISK
        self._repository = Repository(objects, span)
        self._readers = TextReaders(self._repository)
        self._settings, self._listing = SettingsTree(self._root), Listing()

    def check_settings(self) -> None:
        """Raises on a fault at the root, which is then one error and not one for each file."""
        with judging(self._tree):
            self._settings.nearest(self._root)

    def verify_all(self, changes: Sequence[Change]) -> list[Verified]:
        return list(self.verify(changes))

    def verify(self, changes: Sequence[Change]) -> Iterator[Verified]:
        """Takes a few files at once, since attributes are read anew each time that a tree is judged."""
        fetch_texts(self._root, changes)
        with judging(self._tree):
            opened = [_guarded(change, self._open, change) for change in changes]
        for change, file in zip(changes, opened, strict=True):
            yield file if isinstance(file, Verified) else _guarded(change, self._judge, change, file)

    def _open(self, change: Change) -> _File | Verified:
        if outcome := _by_entry(change):
            return Verified(change, outcome)
        old_blob, new_blob = change.blobs
        old = _stored(self._objects.read(old_blob))
        new = _stored(self._objects.read(new_blob)) if new_blob else self._working_copy(change, old)
        if change.old_name == change.name and change.name.rpartition("/")[2] == BASELINE_NAME:
            return Verified(change, judge_baseline(old, new))
        # What the file was decides how both versions are read, as it decided what a fix might touch.
        location = locate(self._root, change.old_name)
        settings = self._settings.nearest(folder_of(location))
        policy = policy_for(self._listing.target(location), settings)
        if policy.binary and old != new:
            return Verified(change, Outcome("changed", f"the bytes differ ({policy.binary})"))
        identity = identify(location, change.old_name, old, settings, policy.role)
        return _File(old, new, identity, settings.keep_docstrings)

    def _judge(self, change: Change, file: _File) -> Verified:
        language, role = file.identity
        outcome = judge(change.old_name, language, file.old, file.new, role)
        if outcome.verdict == "documentation" and language.name == "python" and file.keeps_docstrings:
            outcome = Outcome("changed", 'a documentation string differs, and docstrings = "keep"')
        elif outcome.passes and change.old_name != change.name:
            reason = f"it was renamed, and other files may use the name: {change.old_name}"
            outcome = Outcome("unproven", reason)
        elif outcome.passes and file.old != file.new:
            outcome = self._among_the_others(change.name, file, outcome)
        return Verified(change, outcome)

    def _among_the_others(self, name: str, file: _File, outcome: Outcome) -> Outcome:
        """Takes the verdict on the file alone. Only one that passes is worth a search."""
        old, new, (language, role), _ = file
        only_line_ends = differs_only_at_line_ends(old, new)
        try:
            elsewhere = ALONE
            if language.name == "cpp" and not only_line_ends:
                elsewhere = Elsewhere(macros=self._macros.around(name, decode(old + b"\n" + new)))
            elif language.name == "python" and outcome.verdict == "documentation" and not only_line_ends:
                elsewhere = Elsewhere(docstrings=self._readers.docstrings_read(name, decode(new)))
            if elsewhere != ALONE:
                outcome = judge(name, language, old, new, role, elsewhere)
            is_prose = role.kind is RoleKind.PROSE or language.name in ("markdown", "rst")
            kind = PROSE if is_prose else language.name
            if outcome.passes and (reader := self._readers.reader_of(name, kind, only_line_ends)):
                return Outcome("unproven", f"another file reads it as text: {reader}")
        except Unsearchable as error:
            if not only_line_ends:
                return Outcome("unproven", f"the other files cannot be searched: {error}")
        return outcome

    @lazy
    def _macros(self) -> RepositoryMacros:
        return RepositoryMacros(self._repository)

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


def _guarded(change: Change, step: Callable[..., Result], *arguments: object) -> Result | Verified:
    try:
        return step(*arguments)
    except Skip as reason:
        return Verified(change, Outcome("unproven", str(reason)))
    except Exception as error:
        return failures([change], describe_failure(error))[0]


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
        raise HygieneError("git does not have its text")
    if len(data) > MAX_FILE_BYTES:
        raise Skip(f"larger than the limit of {MAX_FILE_BYTES >> 20} MiB")
    return data

"""A source that works out its language, role and style only when asked. Most files end at a screen."""

from hygiene.core.entry import Entry
from hygiene.core.lazy import lazy
from hygiene.core.role import Role
from hygiene.files.editorconfig import plain_values
from hygiene.files.entries import Entries
from hygiene.files.git.conversion import git_writes
from hygiene.files.target import Target
from hygiene.languages.detect import why_not_text
from hygiene.languages.language import Language
from hygiene.languages.source import Source, Style
from hygiene.settings import identity
from hygiene.settings.model import Settings
from hygiene.settings.opt_outs.crlf_screen import may_ask_for_crlf
from hygiene.settings.policy import Policy, policy_for


class FileSource(Source):
    has_asked_git = False

    def __init__(
        self, target: Target, data: bytes, unread: str | None, settings: Settings, entries: Entries | None
    ) -> None:
        """`unread` is why `data` is not the file's."""
        self.data = data
        self.has_cr = 0x0D in data
        self.focus = target.lines
        self.unread = unread
        self._target = target
        self._settings = settings
        self._entries = entries

    def may_want_crlf(self) -> bool:
        if self._settings.line_ending:
            return self._settings.line_ending == b"\r\n"
        return may_ask_for_crlf(self._target.folder, self._target.base)

    def may_be_odd_path(self) -> bool:
        return self._entries is not None and (
            bool(self.unread) or not self._entries.is_plain(self._target, self.data)
        )

    def may_be_given(self, key: str) -> str | None:
        return self._properties.get(key)

    @lazy
    def _properties(self) -> dict[str, str]:
        folder = self._target.folder
        return plain_values(folder.location, self._target.base, folder.root)

    @lazy
    def is_unmerged(self) -> bool:
        return self._target.unmerged

    @lazy
    def name(self) -> str:
        return self._target.name

    @lazy
    def policy(self) -> Policy:
        return policy_for(self._target, self._settings)

    @lazy
    def language(self) -> Language:
        return identity.language_of(self._target.location, self.name, self.data, self._settings)

    @lazy
    def role(self) -> Role:
        location, declared = self._target.location, self.policy.role
        return identity.role_of(location, self.name, self.data, self.language, self._settings, declared)

    @lazy
    def why_binary(self) -> str | None:
        return self.unread or self.policy.binary or why_not_text(self.data)

    @lazy
    def style(self) -> Style:
        style = self.policy.style
        if not self._target.staged:
            if self.has_cr:
                style = style._replace(git_wrote_crlf=lambda: self._git_wrote(b"\r\n"))
            elif style.line_ending == b"\r\n" and self._git_wrote(b"\n"):
                style = style._replace(line_ending=None)
        return style._replace(is_binary=True, whitespace_is_data=True) if self.why_binary else style

    def _git_wrote(self, ending: bytes) -> bool:
        # CRLF that the repository asks for is no accident of this checkout.
        if ending == self.policy.style.line_ending:
            return False
        self.has_asked_git = True
        return git_writes(ending, self._target)

    @lazy
    def entry(self) -> Entry:
        entry = self._entries.of(self._target) if self._entries else Entry()
        return entry if self.unread else entry._replace(size=len(self.data))

    @lazy
    def skip(self) -> str | None:
        """Why the file is not ours to edit."""
        if reason := self.why_binary or self.language.verbatim:
            return reason
        if self.role.is_skipped:
            return self.role.kind.value
        if self.has_cr and not self.cr_only and b"\n" not in self.data:
            return "lines end in a lone CR"
        return None

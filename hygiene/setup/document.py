"""A file under edit."""

import os

from hygiene.core.encoding import BOM, WIDE_BOMS
from hygiene.core.errors import HygieneError
from hygiene.files.paths import relative_name
from hygiene.files.reading import Skip, read_config_text, read_file
from hygiene.files.writing import current_bytes, replace_file
from hygiene.output.diff import patch


class Document:
    """`text` has no BOM, and LF if the file has CRLF throughout. The file keeps the form that it had."""

    def __init__(self, path: str, root: str) -> None:
        self.path, self.name = path, relative_name(path, root)
        self._status: os.stat_result | None = None
        self.old: bytes | None = None
        self.is_deleted = False
        self.text, self._bom, self._newline = "", b"", "\n"
        if os.path.lexists(path):
            self._read()

    def _read(self) -> None:
        try:
            self.old, self._status = read_file(self.path)
        except Skip as reason:
            raise HygieneError(f"{self.name}: cannot be edited: {reason}") from None
        if self.old.startswith(WIDE_BOMS):
            raise HygieneError(f"{self.name}: is UTF-16; save it as UTF-8")
        if self.old.startswith(BOM):
            self._bom = BOM
        if self.old.count(b"\r\n") == self.old.count(b"\n") > 0:
            self._newline = "\r\n"
        self.text = read_config_text(self.path).replace(self._newline, "\n")

    @property
    def new(self) -> bytes:
        if self.is_deleted:
            return b""
        return self._bom + self.text.replace("\n", self._newline).encode()

    @property
    def is_changed(self) -> bool:
        return self.new != (self.old or b"")

    def patch(self) -> bytes:
        text = patch(self.name, self.old, self.new)
        if not (self.is_deleted and self._status):
            return text
        title, source, _, hunks = text.split(b"\n", 3)
        mode = b"100755" if self._status.st_mode & 0o100 else b"100644"
        return b"\n".join((title, b"deleted file mode " + mode, source, b"+++ /dev/null", hunks))

    def write(self) -> None:
        try:
            if self.is_deleted:
                if current_bytes(self.path) != self.old:
                    raise HygieneError("not deleted: it has changed since it was read")
                os.unlink(self.path)
            elif self.old is not None and self._status:
                replace_file(self.path, self.old, self.new, self._status)
            else:
                _create_file(self.path, self.new)
        except HygieneError as error:
            raise HygieneError(f"{self.name}: {error}") from None


def _create_file(path: str, data: bytes) -> None:
    file = open(path, "xb")  # noqa: SIM115 (only a failure after this may remove the file)
    try:
        with file:
            file.write(data)
    except BaseException:
        os.unlink(path)
        raise


def text_at(location: str) -> bytes:
    """Empty for a file that is binary or cannot be read."""
    try:
        data = read_file(location)[0]
    except (Skip, OSError, HygieneError):
        return b""
    return b"" if b"\0" in data else data

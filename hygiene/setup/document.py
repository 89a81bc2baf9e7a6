"""A configuration file under edit."""

import os

from hygiene.core.encoding import BOM, WIDE_BOMS
from hygiene.core.errors import HygieneError
from hygiene.files.paths import relative_name
from hygiene.files.reading import Skip, read_config_text, read_file
from hygiene.files.writing import replace_file


class Document:
    """`text` has no BOM, and LF if the file has CRLF throughout. The file keeps the form that it had."""

    def __init__(self, path: str, root: str) -> None:
        self.path, self.name = path, relative_name(path, root)
        self._status: os.stat_result | None = None
        self.old: bytes | None = None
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
        return self._bom + self.text.replace("\n", self._newline).encode()

    @property
    def is_changed(self) -> bool:
        return self.new != (self.old or b"")

    def write(self) -> None:
        try:
            if self.old is not None and self._status:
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

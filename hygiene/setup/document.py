"""A configuration file under edit."""

import os

from hygiene.core.encoding import BOM, WIDE_BOMS
from hygiene.core.errors import HygieneError
from hygiene.files.reading import Skip, read_config_text, read_file
from hygiene.files.writing import replace_file


class Document:
    """`text` has LF endings and no BOM. The file keeps the form in which it was saved."""

    def __init__(self, path: str) -> None:
        self.path, self.name = path, os.path.basename(path)
        self._status: os.stat_result | None = None
        self.old, self.text = b"", ""
        if os.path.lexists(path):
            try:
                self.old, self._status = read_file(path)
            except Skip as reason:
                raise HygieneError(f"{self.name}: cannot be edited: {reason}") from None
            if self.old.startswith(WIDE_BOMS):
                raise HygieneError(f"{self.name}: is UTF-16; save it as UTF-8")
            self.text = read_config_text(path).replace("\r\n", "\n")
        self._original = self.text

    @property
    def new(self) -> bytes:
        if self.text == self._original:
            return self.old
        text = self.text.replace("\n", "\r\n") if b"\r\n" in self.old else self.text
        return BOM * self.old.startswith(BOM) + text.encode()

    def append(self, block: str) -> None:
        self.text = f"{self.text.rstrip(chr(10))}\n\n{block}" if self.text.strip() else block

    def write(self) -> None:
        try:
            if self._status:
                replace_file(self.path, self.old, self.new, self._status)
            else:
                create_file(self.path, self.new)
        except HygieneError as error:
            raise HygieneError(f"{self.name}: {error}") from None


def create_file(path: str, data: bytes) -> None:
    file = open(path, "xb")  # noqa: SIM115 (only a failure after this may remove the file)
    try:
        with file:
            file.write(data)
    except BaseException:
        os.unlink(path)
        raise

"""Reads files without following links or waiting on pipes."""

import codecs
import errno
import os
import stat

from hygiene.core.errors import MAX_FILE_BYTES, TOO_LARGE, HygieneError

ABSENT = "not in the working tree"

_FLAGS = os.O_RDONLY | sum(getattr(os, flag, 0) for flag in ("O_NOFOLLOW", "O_NONBLOCK", "O_BINARY"))
_FOLLOWS_LINKS = not hasattr(os, "O_NOFOLLOW")
_SNIFFED_BYTES = 8192


class Skip(Exception):
    """The file is not for us, for the reason given."""


def read_file(location: str) -> tuple[bytes, os.stat_result]:
    try:
        if _FOLLOWS_LINKS:
            _require_regular(os.lstat(location).st_mode)
        descriptor = os.open(location, _FLAGS)
    except OSError as error:
        if error.errno in (errno.ENOENT, errno.ENOTDIR):
            raise Skip(ABSENT) from None
        _require_regular(os.lstat(location).st_mode)
        raise
    try:
        status = os.fstat(descriptor)
        size = status.st_size
        _require_regular(status.st_mode)
        if size > MAX_FILE_BYTES:
            if b"\0" in os.read(descriptor, _SNIFFED_BYTES):
                raise Skip("binary")
            raise HygieneError(TOO_LARGE)
        data = os.read(descriptor, size + 1)
        if len(data) != size:  # a short read, or a file that is growing
            with open(descriptor, "rb", closefd=False) as file:
                data += file.read(MAX_FILE_BYTES)
        return data, status
    finally:
        os.close(descriptor)


def is_oversized_text(blob: bytes) -> bool:
    """The limit of `read_file`, for what comes from git."""
    return len(blob) > MAX_FILE_BYTES and b"\0" not in blob


def _require_regular(mode: int) -> None:
    if not stat.S_ISREG(mode):
        raise Skip("symlink" if stat.S_ISLNK(mode) else "not a regular file")


def read_config(path: str) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read(MAX_FILE_BYTES)
    except OSError as error:
        raise HygieneError(f"{os.path.relpath(path)}: {error.strerror}") from None


def read_config_text(path: str, *, strict: bool = True) -> str:
    return config_text(read_config(path), path, strict=strict)


def config_text(data: bytes, path: str, *, strict: bool = True) -> str:
    """A settings or list file, however an editor saved it. Unless `strict`, odd bytes pass through."""
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        if is_utf16:
            return data.decode("utf-16", "strict" if strict else "replace")
        return data.decode("utf-8-sig", "strict" if strict else "surrogateescape")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise HygieneError(f"{os.path.relpath(path)}: line {line} is not UTF-8; save it as UTF-8") from None

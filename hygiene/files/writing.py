"""Replaces a file whole or not at all."""

import os
import signal
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from hygiene.core.errors import HygieneError
from hygiene.files.reading import Skip, read_file

TEMPORARY_SUFFIX = ".hygiene-tmp"
_FLAGS = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)


def replace_file(location: str, old: bytes, new: bytes, status: os.stat_result) -> None:
    """`old` and `status` are from when the file was read. If it has changed since, it stays."""
    if not status.st_mode & 0o222 or not os.access(location, os.W_OK):
        raise HygieneError("not fixed: the file is read-only")
    temporary = os.path.join(os.path.dirname(location), f".{os.urandom(6).hex()}{TEMPORARY_SUFFIX}")
    try:
        with uninterrupted():
            try:
                _write_copy(temporary, new, location, status)
                current = current_bytes(location)
                if current == old:
                    os.replace(temporary, location)
                    return
            except BaseException:
                with suppress(OSError):
                    os.unlink(temporary)
                raise
            os.unlink(temporary)
    except OSError as error:
        raise HygieneError(f"not fixed: {error.strerror}") from None
    # Another run may just have made the same fix.
    if current != new:
        raise HygieneError("not fixed: the file changed while it was being checked")


def current_bytes(location: str) -> bytes | None:
    try:
        return read_file(location)[0]
    except Skip:
        return None


def _write_copy(temporary: str, data: bytes, original: str, status: os.stat_result) -> None:
    descriptor = os.open(temporary, _FLAGS, 0o600)
    try:
        unwritten = memoryview(data)
        while unwritten:
            unwritten = unwritten[os.write(descriptor, unwritten) :]
        copy = os.fstat(descriptor)
        if (copy.st_uid, copy.st_gid) != (status.st_uid, status.st_gid):
            for owner in (status.st_uid, -1):  # only root can give a file away; the group may still do
                with suppress(OSError):
                    os.fchown(descriptor, owner, status.st_gid)
        if hasattr(os, "listxattr"):
            with suppress(OSError):
                for name in os.listxattr(original):
                    os.setxattr(descriptor, name, os.getxattr(original, name))
        os.chmod(descriptor if os.chmod in os.supports_fd else temporary, stat.S_IMODE(status.st_mode))
    finally:
        os.close(descriptor)


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Hold back the signals that would leave a temporary file behind."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    held = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
    try:
        signal.pthread_sigmask(signal.SIG_BLOCK, held)
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_UNBLOCK, held)

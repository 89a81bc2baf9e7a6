"""Failures that the user can act on, and the limits that cause some of them."""

from collections.abc import Iterable

MAX_FILE_BYTES = 128 * 1024 * 1024
MAX_NESTING = 100
TOO_LARGE = f"larger than the limit of {MAX_FILE_BYTES >> 20} MiB; exclude it"


class HygieneError(Exception):
    """Shown as one message, without a traceback."""


class Rejected(HygieneError):
    """A parser cannot read the text."""


class NestedTooDeeply(HygieneError):
    def __init__(self, what: str) -> None:
        super().__init__(f"{what} nested beyond the limit of {MAX_NESTING} levels")


def describe_failure(error: Exception) -> str:
    if isinstance(error, HygieneError):
        return str(error)
    if isinstance(error, OSError):
        return error.strerror or str(error)
    if isinstance(error, MemoryError):
        return "out of memory"
    return f"internal error, please report it ({type(error).__name__}: {error})"


def unknown_name(what: str, name: str, known: Iterable[str]) -> str:
    from difflib import get_close_matches

    nearest = get_close_matches(name[:100], sorted(known), n=1, cutoff=0)
    return f"unknown {what} `{name}`; the nearest known one is `{nearest[0]}`"

"""libcst, kept from input that would crash or stall it."""

import sys
import threading
from collections.abc import Callable
from typing import TypeVar

import libcst

from hygiene.core.errors import Rejected
from hygiene.languages.lines import has_lone_cr

T = TypeVar("T")

_MAX_BYTES = 2 * 1024 * 1024
_STACK_BYTES = (255 if sys.platform == "win32" else 512) * 1024 * 1024  # Windows refuses 256 MiB


def parse_module(data: bytes, codec: str) -> libcst.Module:
    if len(data) > _MAX_BYTES:
        raise Rejected(f"it is larger than the parser's limit of {_MAX_BYTES >> 20} MiB")
    try:
        text = data.decode(codec, "replace")
        if has_lone_cr(data):
            raise Rejected("it has a CR without an LF")
        return libcst.parse_module(text)
    except (libcst.ParserSyntaxError, libcst.CSTValidationError) as error:
        raise Rejected(str(error).strip().partition("\n")[0]) from None


def with_room_to_recurse(work: Callable[[], T]) -> T:
    """libcst recurses once for each operator of a long expression, in Rust and in Python."""
    results: list[T] = []
    errors: list[BaseException] = []

    def run() -> None:
        try:
            results.append(work())
        except BaseException as error:  # a Rust panic is no `Exception`
            errors.append(error)

    limit, stack = sys.getrecursionlimit(), threading.stack_size(_STACK_BYTES)
    sys.setrecursionlimit(5000)
    try:
        thread = threading.Thread(target=run, daemon=True)
        thread.start()
        thread.join()
    finally:
        threading.stack_size(stack)
        sys.setrecursionlimit(limit)
    if errors:
        raise (
            errors[0]
            if isinstance(errors[0], Rejected)
            else Rejected(f"libcst fails with {type(errors[0]).__name__}")
        )
    return results[0]

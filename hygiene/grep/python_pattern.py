"""A regex with `re`'s meaning. The `regex` package runs it, as `re` cannot be given a time limit."""

import re
import warnings
from typing import Any, AnyStr

from hygiene.core.encoding import encode
from hygiene.core.errors import HygieneError
from hygiene.core.lazy import lazy
from hygiene.grep.clock import Clock
from hygiene.grep.translate import descendants, require_bounded_size
from hygiene.regex.dialects import PYTHON
from hygiene.regex.parser import parse


class PythonPattern:
    """Checked at once, and compiled for searching on first need."""

    def __init__(self, pattern: str, flags: int = 0, *, for_bytes: bool = False) -> None:
        self.text, self._flags, self._for_bytes = pattern, flags, for_bytes
        self.clock = Clock(pattern)
        self.root = parse(pattern, PYTHON).root
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")  # of what `[[` may come to mean
                compiled = re.compile(self._typed(pattern), flags)
        except (re.error, OverflowError, ValueError) as error:
            raise HygieneError(f"bad pattern `{pattern}`: {error}") from None
        self.ignores_case = bool(compiled.flags & re.IGNORECASE)
        require_bounded_size(pattern, self.root)

    def search(self, text: AnyStr, position: int = 0) -> Any:
        return self.clock.search(self._engine, text, position)

    def _typed(self, pattern: str) -> Any:
        return encode(pattern) if self._for_bytes else pattern

    @lazy
    def _engine(self) -> Any:
        import regex

        # What is plain text to `re` could start a POSIX class or a fuzzy match to `regex`.
        plain = {node.start for node in descendants(self.root) if node.is_plain("[{")}
        escaped = "".join(f"\\{each}" if at in plain else each for at, each in enumerate(self.text))
        return regex.compile(self._typed(escaped), self._flags | regex.VERSION0)

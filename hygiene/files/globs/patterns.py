"""The two ways to name files: gitignore patterns, and lintrunner's globs."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from hygiene.core.errors import HygieneError

_GLOB_TOKEN = r"""(?xs)
    (?P<folders> (?<![^/]) (?: \*\* (?: / | \Z ) )+ )
  | \*+
  | \[ !? . [^\]]* \]
  | .
"""


class Patterns:
    def __init__(self, lines: Sequence[str], *, lenient: bool = False) -> None:
        """`lenient` passes over a malformed line, as git does."""
        self._spec = None
        if lines:
            from pathspec import GitIgnoreSpec

            valid: list[Any] = []
            for line in lines:
                try:
                    valid += GitIgnoreSpec.from_lines([line], backend="simple").patterns
                except (ValueError, re.error):
                    if not lenient:
                        raise HygieneError(f"`{line}` is not a valid gitignore pattern") from None
            self._spec = GitIgnoreSpec(valid, backend="simple")

    def verdict(self, name: str) -> bool | None:
        """None if no pattern speaks of the file; False if the last one that does is negated."""
        return self._spec.check_file(name).include if self._spec else None

    def matches(self, name: str) -> bool:
        return bool(self.verdict(name))


class Globs:
    """Each matches a file's whole path from the root, and a `*` stops at a slash."""

    def __init__(self, globs: Sequence[str]) -> None:
        self._regex = re.compile("|".join(map(_glob_regex, globs)) or "(?!)", re.DOTALL)

    def matches(self, name: str) -> bool:
        return bool(self._regex.fullmatch(name))


def _glob_regex(glob: str) -> str:
    parts = []
    for token in re.finditer(_GLOB_TOKEN, glob):
        text = token[0]
        if token["folders"]:
            # At the end it takes the file's name too, with or without its slash.
            parts.append(".*" if token.end() == len(glob) else "(?:.*/)?")
        elif text.startswith("**") or text == "[":
            raise HygieneError(f"`{glob}` is not a valid glob")
        elif text.startswith("[!"):
            parts.append(f"[^/{_ranges(text[2:-1])}]")
        elif text.startswith("["):
            parts.append(f"(?!/)[/{_ranges(text[1:-1])}]")  # the slash keeps the set from being empty
        else:
            parts.append({"*": "[^/]*", "?": "[^/]"}.get(text) or re.escape(text))
    return "".join(parts)


def _ranges(members: str) -> str:
    pairs = ((low, high or low) for low, high in re.findall(r"(?s)(.)(?:-(.))?", members))
    return "".join(f"{re.escape(low)}-{re.escape(high)}" for low, high in pairs if low <= high)


class Matcher(Protocol):
    def matches(self, name: str) -> bool: ...


class FileSet(NamedTuple):
    include: tuple[Matcher, ...] | None
    exclude: tuple[Matcher, ...]

    def holds(self, name: str) -> bool:
        included = self.include is None or any(each.matches(name) for each in self.include)
        return included and not any(each.matches(name) for each in self.exclude)

"""The two ways to name files: gitignore patterns, and lintrunner's globs."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from hygiene.core.errors import HygieneError

_GLOB_TOKEN = re.compile(r"(?<![^/])\*\*(?:/|$)|\*+|\?|\[!?.[^\]]*\]|.", re.DOTALL)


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
    for token in _GLOB_TOKEN.finditer(glob):
        text = token[0]
        starts_component = token.start() == 0 or glob[token.start() - 1] == "/"
        if text == "**/" or (text == "**" and starts_component and token.end() == len(glob)):
            parts.append("(?:.*/)?" if text == "**/" else ".*")
        elif text.startswith("**") or text == "[":
            raise HygieneError(f"`{glob}` is not a valid glob")
        elif text.startswith("["):
            negated = text[1] == "!"
            members = re.findall(r"(.)(?:-(.))?", text[1 + negated : -1], re.DOTALL)
            ranges = "".join(f"{re.escape(a)}-{re.escape(b or a)}" for a, b in members if a <= (b or a))
            parts.append(f"(?!/)[{'^' * negated}/{ranges}]")
        else:
            parts.append({"*": "[^/]*", "?": "[^/]"}.get(text) or re.escape(text))
    return "".join(parts)


class FileSet(NamedTuple):
    include: tuple[Patterns, Globs] | None
    exclude: tuple[Patterns, Globs]

    def holds(self, name: str) -> bool:
        included = self.include is None or any(each.matches(name) for each in self.include)
        return included and not any(each.matches(name) for each in self.exclude)

"""The third way to name files: Python regexes, as pre-commit's `files` and `exclude` are."""

from collections.abc import Sequence


class PathRegexes:
    """Each is searched for anywhere in a file's path."""

    def __init__(self, patterns: Sequence[str]) -> None:
        self._patterns = []
        for pattern in patterns:
            from hygiene.grep.python_pattern import PythonPattern

            self._patterns.append(PythonPattern(pattern))

    def matches(self, name: str) -> bool:
        for pattern in self._patterns:
            pattern.clock.start_file(len(name))
            if pattern.search(name):
                return True
        return False

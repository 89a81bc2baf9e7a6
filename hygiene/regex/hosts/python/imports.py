"""The names under which a Python file knows `re`, `regex` and `pytest`."""

import re

_MODULES = ("re", "regex", "pytest")
_IMPORT = re.compile(rb"import(?:[ \t\f]|\\\r?\n)*+(\([^()]*+\)|(?:[\w.,* \t\f]++|\\\r?\n)*)")
_FROM = re.compile(rb"\bfrom(?:[ \t\f]|\\\r?\n)++([\w.]++)(?:[ \t\f]|\\\r?\n)++\Z")
_ALIAS = re.compile(rb"\#[^\n]*+|(?P<name>[\w.*]++)(?:[\s\\]++as[\s\\]++(?P<alias>\w++))?")
_OURS = re.compile(rb"\b(?:re|regex|pytest)\b")


class Imports:
    def __init__(self, text: bytes) -> None:
        self.names: dict[bytes, str] = {}
        """What each local name stands for, such as `re.sub`. The key `*` is a star import."""
        self.offsets: set[int] = set()
        """Where these names are bound."""
        for statement in _IMPORT.finditer(text):
            line = max(statement.start() - 30, 0)
            if _OURS.search(text, line, statement.end()):
                origin = _FROM.search(text, line, statement.start())
                for entry in _ALIAS.finditer(text, *statement.span(1)):
                    if entry["name"]:
                        self._add(origin[1] + b"." if origin else b"", entry)

    def _add(self, package: bytes, entry: re.Match[bytes]) -> None:
        qualified = (package + entry["name"]).decode()
        if qualified.partition(".")[0] not in _MODULES:
            return
        local = "alias" if entry["alias"] else "name"
        self.offsets.update((entry.start("name"), entry.start(local)))
        # Of a fallback pair, `regex` accepts more.
        if not self.names.get(entry[local], "").startswith("regex"):
            self.names[entry[local]] = qualified

    def qualified(self, name: bytes) -> str:
        """Such as `re.sub`; empty for a dotted name that does not come from one of the modules."""
        head, dot, rest = name.partition(b".")
        if head in self.names:
            return self.names[head] + (dot + rest).decode("latin-1")
        return self.names.get(b"*", "").replace("*", name.decode("latin-1"))

"""The readers that share one Python file."""

import re

from hygiene.languages.source import Source
from hygiene.regex.hosts.python.imports import Imports
from hygiene.regex.hosts.python.members import Members
from hygiene.regex.hosts.python.names import Names
from hygiene.regex.hosts.python.outline import Outline
from hygiene.regex.hosts.python.strings import StringReader
from hygiene.regex.hosts.python.tokens import Expression, Tokenizer
from hygiene.regex.hosts.python.values import Values
from hygiene.regex.text import occurrences

_FLAG = re.compile(
    r"re(?:gex)?\.(?:RegexFlag\.)?(?:[AILMSUX]|ASCII|IGNORECASE|LOCALE|MULTILINE|DOTALL|UNICODE|VERBOSE|NOFLAG)"
)
_ASSIGNED = re.compile(rb"[ \t]*+=(?!=)")


class PythonFile:
    """Each reader does its work on first need, so a file with plain literals pays for few of them."""

    def __init__(self, source: Source) -> None:
        self.text = source.scannable
        self.tokenizer = Tokenizer(self.text)
        self.imports = Imports(self.text)
        self.outline = Outline(source)
        self.names = Names(self.tokenizer, self.outline, self.imports)
        self.members = Members(self.tokenizer, self.outline, self.names)
        self.values = Values(self.tokenizer, self.outline, self.names, self.members)
        self.strings = StringReader(source, self.tokenizer, self.values)

    def is_read(self, name: bytes) -> bool:
        """Whether the name stands anywhere but before `=`."""
        if not self.tokenizer.spend(len(self.text) // 100):
            return True
        return any(not _ASSIGNED.match(self.text, at + len(name)) for at in occurrences(self.text, name))

    def flags(self, expression: Expression, lookups: int = 3) -> list[str] | None:
        """The names in a flag expression, through that many variables. None if it is anything else."""
        flags: list[str] = []
        for token in expression:
            if token.kind == "operator" and token.text in (b"|", b"+"):
                continue
            name = self.imports.qualified(token.text) if token.kind == "name" else ""
            if _FLAG.fullmatch(name):
                flags.append(name)
                continue
            choices = self.values.choices([token]) if lookups else []
            inner = self.flags(choices[0], lookups - 1) if len(choices) == 1 else None
            if not inner:
                return None
            flags += inner
        return flags

    def is_verbose(self, expression: Expression) -> bool | None:
        flags = self.flags(expression)
        return None if flags is None else any(flag.endswith((".X", ".VERBOSE")) for flag in flags)

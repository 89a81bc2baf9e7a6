"""Reads the `hygiene:` comments of a file, and the lines that each one covers."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hygiene.languages.regions import Kind
from hygiene.languages.source import Source

_DIRECTIVE = re.compile(
    rb"""hygiene:[ \t]*+
    (?P<verb> ignore-file\b | ignore-next-line\b | ignore\b | (?:off|on)(?![\w-]) )
    (?: \[ (?P<names>[^\[\]\r\n]*+) \] )?""",
    re.VERBOSE,
)
_LEADER = re.compile(rb"(?:#|//|/\*|<!--|;|--|\.\.|%)[ \t]*\Z")
# In prose these would be bullets and words, so they count only where a scanner has seen a comment.
_LEADER_IN_COMMENT = re.compile(rb"(?:!|/\*\*|#\[=*\[|(?:\A|\n)(?:[ \t]*\*|[Cc]))[ \t]*\Z")
_COMMENT_END = re.compile(rb"[ \t]*+(?:\*/|-->|[][]|\r?\n|\Z)")
_NOT_LITERAL = re.compile(rb"[\0\1]")
_COMMENTS_ANYWHERE = ("text", "rst", "ini", "json", "requirements")


class Suppression(NamedTuple):
    verb: str
    name: str
    """Of a rule or a group; empty if the comment names none."""
    first: int
    last: int
    start: int
    end: int


class _Directive(NamedTuple):
    verb: str
    names: list[str]
    is_prose: bool
    """Words follow a bare verb, as in `hygiene: off by default`."""
    start: int
    end: int


class Literals:
    """Finds where the literal around an offset ends. Offsets in order cost one pass over the file."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._start = self._end = -1

    def last_line(self, offset: int) -> int:
        """The offset's own line, if it is in no literal."""
        source = self._source
        if source.regions.at(offset) in (Kind.CODE, Kind.COMMENT, Kind.UNKNOWN):
            return source.line_number(offset)
        if not self._start <= offset <= self._end:
            after = _NOT_LITERAL.search(source.regions.kinds, offset)
            self._start, self._end = offset, after.start() if after else len(source.data)
        return source.line_number(self._end)


def suppressions(source: Source) -> Iterator[Suppression]:
    """One for each name. An `on` comes only if it ends no block, and an idle `off` covers no line."""
    last_line = len(source.line_starts)
    literals = Literals(source)
    blocks: dict[str, Suppression] = {}
    for verb, names, is_prose, start, end in _directives(source):
        line = source.line_number(start)
        if verb == "on" and not any(names):
            names = list(blocks) or names
        for name in names:
            each = Suppression(verb, name, line, line, start, end)
            if verb == "on" and name in blocks:
                yield blocks.pop(name)._replace(last=line)
            elif is_prose:
                continue
            elif verb == "off" and name and name not in blocks:
                blocks[name] = each._replace(last=last_line)
            elif verb in ("on", "off"):
                yield each._replace(first=0, last=0)
            elif verb == "ignore-file":
                yield each._replace(first=1, last=last_line)
            elif verb == "ignore-next-line":
                next_end = source.line_starts[min(line + 1, last_line - 1)] - 1
                yield each._replace(first=line + 1, last=max(literals.last_line(next_end), line + 1))
            else:
                yield each
    yield from blocks.values()


def _directives(source: Source) -> Iterator[_Directive]:
    text = source.text
    for match in _DIRECTIVE.finditer(text):
        kind = source.regions.at(match.start())
        if kind not in (Kind.COMMENT, Kind.UNKNOWN) and source.language.name not in _COMMENTS_ANYWHERE:
            continue
        # A comment that merely talks about a suppression has words or a backtick in front of it.
        before = text[max(match.start() - 80, 0) : match.start()]
        leader = _LEADER.search(before) or (kind is Kind.COMMENT and _LEADER_IN_COMMENT.search(before))
        if not leader or before[: leader.start()].endswith(b"`"):
            continue
        verb = match["verb"].decode()
        names = [name.strip() for name in (match["names"] or b"").decode(errors="replace").split(",")]
        is_prose = verb in ("on", "off") and not _COMMENT_END.match(text, match.end("verb"))
        yield _Directive(verb, names, is_prose, *match.span())

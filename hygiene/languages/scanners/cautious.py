"""Other programming languages, read only until a literal might open that we cannot follow."""

import re
from functools import cache
from typing import NamedTuple

from hygiene.languages.regions import Kind, Regions


class _Syntax(NamedTuple):
    comment: bytes
    literal: bytes
    """Literals whose end is certain."""
    doubt: bytes
    """Whatever else could open one. Nothing after it is known."""


_C_COMMENT = rb"//[^\r\n]*+|/\*.*?\*/"
_UNNESTED_COMMENT = rb"//[^\r\n]*+|/\*(?:(?!/\*).)*?\*/"
_DOUBLE = rb'"(?!"")(?:[^"\\\n]|\\[^\n])*"'
_SINGLE = rb"'(?:[^'\\\n]|\\[^\n])*'"
_QUOTED = _DOUBLE + b"|" + _SINGLE
_QUOTES = rb"""["']|/\*"""
# Whether this slash divides or opens a regex, no literal or comment is open at the end of its line.
_HARMLESS_SLASH = rb"""/(?![/*])(?:(?!/\*|=["'])[^`\\\r\n]|\\[^`\s])*?(?<![ \t])(?=[ \t]*+\r?\n)"""

_FAMILIES = {
    "css": _Syntax(rb"/\*.*?\*/", _QUOTED, _QUOTES),
    "csharp": _Syntax(_C_COMMENT, rb'@"(?:[^"]|"")*"(?!")|' + _QUOTED, _QUOTES + rb'|\$@?"(?![^"{\n]*")|@'),
    "go": _Syntax(_C_COMMENT, rb"`[^`]*+`|" + _QUOTED, _QUOTES + b"|`"),
    "java": _Syntax(_C_COMMENT, rb'"""(?:[^\\]|\\.)*?"""|' + _QUOTED, _QUOTES + rb"|\\u"),
    "javascript": _Syntax(
        _C_COMMENT,
        rb"""`(?:[^`\\$]|\\.|\$(?!\{)|\$\{[^{}`'"/]*+\})*`|"""
        + rb"(?<!\w)(?:%b)|%b" % (_QUOTED, _HARMLESS_SLASH),
        rb"""["'`/]""",
    ),
    "kotlin": _Syntax(
        _UNNESTED_COMMENT,
        rb""""(?!"")(?:[^"\\\n$]|\\[^\n]|\$(?!\{)|\$\{[^{}"'\n]*+\})*"|'(?:[^'\\\n]|\\\w*+|\\.)'|`[\w ]*+`""",
        _QUOTES + rb"|`|</",
    ),
    "lua": _Syntax(rb"--(?!\[=*\[)[^\r\n]*+", _QUOTED, rb"""["']|\[=*+\["""),
    "meson": _Syntax(rb"#[^\r\n]*+", rb"'''.*?'''|(?!''')" + _SINGLE, rb"'"),
    "perl": _Syntax(
        rb"(?<!\S)#[^\r\n]*+",
        rb"(?<![\w$])(?:%b)" % _QUOTED,
        rb"""["'`/#]|<[<\w*$]|(?<![\w$@%])(?:q[qwrx]?|[msy]|tr|format)\b|__(?:END|DATA)__|(?<![^\n])=\w""",
    ),
    "ruby": _Syntax(
        rb"(?<!\S)#[^\r\n]*+",
        rb"""(?<![$?])(?:"(?:[^"\\\n#]|\\[^\n]|#(?!\{)|#\{[\w@.]*+\})*"|%b)""" % _SINGLE,
        rb"""["'`/#%]|<<\S|\?\\|__END__|(?<![^\n])=begin""",
    ),
    "rust": _Syntax(
        _UNNESTED_COMMENT,
        rb"""(?<!\w)[bc]?r(?P<hashes>#*+)".*?"(?P=hashes)|"(?:[^"\\]|\\.)*"|'(?:[^'\\\n]|\\[^\n])'""",
        rb'"|/\*|(?<!\w)[bc]?r#*+"',
    ),
    "swift": _Syntax(
        _UNNESTED_COMMENT,
        rb'"(?!"")(?:[^"\\\n]|\\[^\n(]|\\\([^"()\n]*+\))*"',
        rb'#*+"|/\*|#/|/[^\s/][^\n/]*+/',
    ),
}


@cache
def _tokens(family: str) -> re.Pattern[bytes]:
    parts = rb"(?P<comment>%b)|(?P<literal>%b)|(?P<doubt>%b)|(?P<escape>\\[ \t])" % _FAMILIES[family]
    return re.compile(parts, re.DOTALL)


def scan(text: bytes, family: str) -> Regions:
    regions = Regions(len(text))
    for token in _tokens(family).finditer(text):
        if token.lastgroup == "doubt":
            regions.mark_rest(token.start(), Kind.UNKNOWN)
            break
        regions.mark(*token.span(), Kind.COMMENT if token.lastgroup == "comment" else Kind.FOREIGN_LITERAL)
    return regions

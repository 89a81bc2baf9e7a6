"""C and C++, by tree-sitter.

The grammar fails on two files in five, and leaves macro bodies as raw text. So it is trusted for where
comments and literals are, and the text between them is split into the preprocessor's tokens here.
"""

import re
from collections.abc import Iterator

from hygiene.core.encoding import BOM, decode
from hygiene.languages import syntax
from hygiene.verify.tokens import CERTAIN, Meaning, Token

_TOKEN = re.compile(
    rb"""(?P<blank>[ \t\f\v]++|\\\n|//(?:\\\n|[^\n])*|/\*.*?\*/)
    |(?P<newline>\n)
    |(?P<raw>(?:u8|[uUL])?R"(?P<delimiter>[^\s()\\]{0,16})\((?:.*?\)(?P=delimiter)"|.*))
    |(?:u8|[uUL])?(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')
    |\.?\d(?:[eEpP][-+]|'\w|[\w.])*|[\w$\x80-\xff](?:[\w$\x80-\xff]|\\\n(?=\w))*
    |\\[ \t]++(?=\n)|\.\.\.|<=>|->\*?|<<=?|>>=?|\+\+|--|&&|\|\||::|\#\#|[-+*/%&|^<>=!]=|.""",
    re.VERBOSE | re.DOTALL,
)
_SPLIT_TOKEN = re.compile(rb'R\\[ \t]*\n"|/\\[ \t]*\n[/*]|\*\\[ \t]*\n/')
_LITERALS = ("raw_string_literal", "string_literal", "char_literal", "system_lib_string")


def read(data: bytes) -> Meaning:
    text = data.removeprefix(BOM).replace(b"\r\n", b"\n").replace(b"\r", b"\n") + b"\n"
    parsed = {
        node.start_byte: (node.end_byte, node.type)
        for node in syntax.walk(syntax.parse("cpp", text))
        if (node.type in _LITERALS or node.type == "comment")
        and not node.has_error
        and node.end_byte > node.start_byte
    }
    doubts = ["a line splice splits a token"] * bool(_SPLIT_TOKEN.search(text))
    tokens = list(_tokens(text, parsed, doubts))
    return Meaning(tokens, doubts[0] if doubts else None)


def _tokens(text: bytes, parsed: dict[int, tuple[int, str]], doubts: list[str]) -> Iterator[Token]:
    position, line = 0, 1
    directive: list[bytes] = []
    at_line_start = True
    while match := _TOKEN.match(text, position):
        end, kind = parsed.get(position, (match.end(), ""))
        # The grammar lets an ordinary literal run over lines, and reads one into an apostrophe in prose.
        if kind not in ("raw_string_literal", "system_lib_string"):
            end = match.end()
        token = text[position:end]
        if match["raw"] and (end != match.end() or not token.endswith(b'"')):
            doubts.append(f"it is not clear where the raw string on line {line} ends")
        if match["newline"] and directive:
            yield Token("(end of the directive)", line)
        elif match["blank"]:
            if token.startswith(b"//") and (splice := re.search(rb"\\[ \t]+\Z", token)):
                yield Token(decode(splice[0]), line)  # whether it joins the next line depends on the compiler
        elif not match["newline"]:
            # `#define F(x)` takes an argument, and `#define F (x)` does not.
            is_named_macro = directive[1:2] == [b"define"] and len(directive) == 2
            value = token + b"(" * (is_named_macro and text.startswith(b"(", end))
            yield Token(decode(value), line, CERTAIN if match["raw"] and not doubts else "")
            if directive or (at_line_start and token == b"#"):
                directive.append(token)
        if match["newline"]:
            directive = []
        at_line_start = bool(match["newline"] or (at_line_start and match["blank"]))
        position, line = end, line + token.count(b"\n")

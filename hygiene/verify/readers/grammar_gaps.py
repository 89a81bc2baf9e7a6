"""What a compiler heeds and its tree-sitter grammar passes over."""

import re
from collections.abc import Iterator

from hygiene.verify.tokens import Token, documentation, matches_by_line, numbered_lines, unsure

JAVASCRIPT = ("javascript", "typescript", "tsx")
_NO_BREAK_AFTER = {
    *("return", "throw", "yield", "break", "continue", "async", "using"),
    *("type", "interface", "namespace", "module", "declare", "abstract"),
}
_NO_BREAK_BEFORE = {"=>", "++", "--", "as", "satisfies", "is", "!"}
# A grammar parts `0in` and `<!--`, where a compiler sees one token.
_JOINED = re.compile(r".?\d\.?\0[A-Za-z_$].?|<\0!|--\0>.?")
_ENDS_A_GO_STATEMENT = re.compile(r"""[\w"'`)\]}]\Z|\+\+\Z|--\Z""")

_GO_COMMENTS = re.compile(
    r"""(?: (?:^[ \t]*+//.*+\n)++ | /\*(?s:.*?)(?:\*/|\Z)\s*+ )
    (?P<cgo> [ \t]*(?:import\s*(?:\(\s*)?)?"C" )?""",
    re.VERBOSE | re.MULTILINE,
)
_GO_CONSTRAINT = re.compile(r"//go:build|// \+build")
_GO_OUTPUT = re.compile(r"(?i)(?://|/\*)\s*(?:unordered )?output:")
_BLOCK_END = re.compile(r"\s*\}")
_RUST_DOCS = re.compile(r"(?m)(?:^[ \t]*+//[/!].*+\n?)++|/\*[*!](?s:.*?)(?:\*/|\Z)")
_SHOWS_RUST_DOCS = re.compile(r"\b(?:clap|structopt|argh|bpaf|schemars|displaydoc|utoipa|pyo3)\b")
_RUST_EXAMPLE = re.compile(r"```|~~~|(?m:^[ \t]*+(?://[/!]|\*)(?: {4}|\t))")


def telling_layout(grammar: str, previous: str, layout: str, following: str, parent: str) -> str:
    """What may count of the layout between two tokens: a newline, a blank or nothing."""
    newline = "\n" if "\n" in layout.replace("\\\n", "") else ""
    if not previous:
        return ""
    if not layout and _JOINED.fullmatch(f"{previous[-2:]}\0{following[:2]}"):
        return "joined"
    if grammar in JAVASCRIPT:
        return newline if previous in _NO_BREAK_AFTER or following in _NO_BREAK_BEFORE else ""
    if grammar == "go":
        return newline if _ENDS_A_GO_STATEMENT.search(previous[-2:]) else ""
    if grammar == "fortran":
        return newline
    if grammar == "ruby" or parent.startswith("token_"):  # a Rust macro sees its tokens' spacing
        return (newline if grammar == "ruby" else "") or (" " if layout else "")
    return ""


def jsx_text(text: str) -> str:
    """Blanks next to a line break go, and the lines that are left are joined."""
    if "\n" not in text:
        return text
    first, *middle, last = text.split("\n")
    lines = [first.rstrip(" \t"), *(line.strip(" \t") for line in middle), last.lstrip(" \t")]
    return " ".join(filter(None, lines))


def comments_that_are_code(grammar: str, text: str) -> Iterator[Token]:
    """Go's example output and C preamble, and Rust's documentation with its tests."""
    if grammar not in ("go", "rust"):
        return
    is_shown = grammar == "rust" and _SHOWS_RUST_DOCS.search(text)
    for line, block in matches_by_line(_GO_COMMENTS if grammar == "go" else _RUST_DOCS, text):
        exact = "\n".join(each.lstrip() for each in block[0].rstrip().split("\n"))
        trimmed = "\n".join(each for _, each in numbered_lines(exact))
        if grammar == "rust":
            yield documentation(trimmed, line)
            if is_shown:
                yield unsure(trimmed, line, "a docstring differs that the program may read")
            if _RUST_EXAMPLE.search(block[0]):
                yield unsure(exact, line, "a documentation comment with an example differs")
        elif block["cgo"]:
            yield unsure(block[0], line, 'the C code before `import "C"` differs')
        elif _GO_CONSTRAINT.search(block[0]):
            yield unsure(
                str(text.startswith("package", block.end())),
                line,
                "a build constraint needs a blank line after it",
            )
        elif _GO_OUTPUT.search(block[0]):
            is_last = bool(_BLOCK_END.match(text, block.end()))  # else the example is not run
            yield unsure(f"{is_last} {exact}", line, "the output that an example expects differs")

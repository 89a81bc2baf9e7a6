"""The simple languages, read only until a literal might open that we cannot follow."""

import re

from hygiene.languages.lines import has_lone_cr, text_start
from hygiene.languages.patterns import verbose
from hygiene.languages.regions import Kind, Regions

_COMMON_PARTS = {
    "rest_of_line": rb"[^\r\n]*+",
    "line_comment": rb"// (?&rest_of_line)",
    "block_comment": rb"/\* [^*]*+ (?: \*(?!/) [^*]*+ )* \*/",
    # Where comments nest, one that holds another is left to `doubt`.
    "unnested_comment": rb"/\* [^*/]*+ (?: (?: \*(?!/) | /(?!\*) ) [^*/]*+ )* \*/",
    "escape": rb"\\ [^\r\n]",
    # These two stay within a line. Three quotes open another kind of string.
    "double_quoted": rb""" "(?!"") (?: [^"\\\n]++ | (?&escape) )* " """,
    "single_quoted": rb""" '(?!'') (?: [^'\\\n]++ | (?&escape) )* ' """,
    "character": rb"""
        ' (?: [^'\\\n] [\x80-\xbf]*+  # in UTF-8
            | (?&escape) [\w{}]*+     # \n, \x41, \u{41}
        ) '
    """,
    # Kotlin's and Scala's, as long as the code in each `${...}` is plain.
    "template_string": rb"""
        "{3} (?: [^"$]++ | "(?!"") | \$(?!\{) | (?&template_field) )* "{3,}+
        | "(?!"") (?: [^"\\\n$]++ | (?&escape) | \$(?!\{) | (?&template_field) )* "
    """,
    "template_field": rb"\$ \{ (?: (?&plain_code) | \{ (?&plain_code)* \} )* \}",
    "plain_code": rb"""
        [^{}"'`/<\n]++ | /(?![/*]) | <(?![/!]) | (?&character)
        | "(?!"") (?: [^"\\\n$]++ | (?&escape) | \$(?!\{) )* "
    """,
}
_TOKEN = rb"""
    (?P<literal> (?&literal) )
    | (?P<comment> (?&comment) )
    | (?P<code> (?&code) )
    | (?P<doubt> (?&doubt) )
    | (?P<escaped_blank> \\ [ \t] )
"""


class Reader:
    """Its arguments are those of `Syntax`."""

    def __init__(
        self, parts: dict[str, bytes], unreadable: bytes | None, markdown_comment: bytes | None, literal: Kind
    ) -> None:
        self._tokens = verbose(_TOKEN, re.DOTALL | re.MULTILINE, **_COMMON_PARTS, **parts)
        self._unreadable = verbose(unreadable, re.DOTALL | re.MULTILINE) if unreadable else None
        self._markdown_comment = verbose(markdown_comment) if markdown_comment else None
        self._literal = literal

    def scan(self, text: bytes) -> Regions:
        if has_lone_cr(text):
            return Regions(len(text), Kind.UNKNOWN)  # it ends a comment in only some of these languages
        regions = Regions(len(text))
        text = b"\n" * text_start(text) + text[text_start(text) :]  # so that `^` matches after a BOM
        unreadable = self._unreadable.search(text) if self._unreadable else None
        known_to = unreadable.start() if unreadable else len(text) + 1
        comments = []
        for token in self._tokens.finditer(text, 0, known_to):
            if token.lastgroup == "doubt":
                known_to = token.start()
                break
            if token.lastgroup == "comment":
                regions.mark(*token.span(), Kind.COMMENT)
                comments.append(token.span())
            elif token.lastgroup != "code":
                regions.mark(*token.span(), self._literal)
        if self._markdown_comment:
            from hygiene.languages.scanners.doc_comments import mark_markdown

            mark_markdown(text, comments, self._markdown_comment, self._tokens, regions)
        regions.mark_rest(known_to, Kind.UNKNOWN)
        return regions

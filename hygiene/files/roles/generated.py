"""Files that a program wrote. It would write their blanks again, and a hash may pin their bytes."""

import re

from hygiene.core.encoding import BOM
from hygiene.files.roles.place import Place

_HEAD_SIZE = 4096  # a licence may come before the marker
_MINIFIED_LINE_LENGTH = 500
_WEB_LANGUAGES = ("javascript", "css")
_SOURCE_MAPS = (".js.map", ".mjs.map", ".cjs.map", ".ts.map", ".css.map")

_MARKUP_COMMENT = rb"<!-- (?s:.*?) (?:-->|\Z)"
_PROGRAM_COMMENT = rb"""
      /\* (?s:.*?) (?:\*/|\Z)
    | \"{3} (?s:.*?) (?:\"{3}|\Z)
    | (?: \#(?![ \t]*+define\b|include\b) | // | -- | [;!%*] | dnl\b | [Cc][ ]{2} ) .*+
"""
_PREAMBLE = rb"""<\?.*+ | <!(?i:doctype).*+ | \#[ \t]*+define[ \t]++\w++ | ["']use[ ]strict["'];?"""
_PROGRAM_HEADER = rb"(?x) (?: \s++ | %b | %b | %b )*+" % (_MARKUP_COMMENT, _PROGRAM_COMMENT, _PREAMBLE)
# In these, `#` and `*` open headings and lists.
_HEADERS = {
    "markdown": rb"(?x) (?: ---\r?\n (?s:.*?) \n--- )? (?: \s++ | %b )*+" % _MARKUP_COMMENT,
    "rst": rb"(?x) (?: \s++ | \.\.(?!\S) (?!.*::) .*+ (?:\n[ \t].*+)*+ )*+",
}

_BY_MACHINE = rb"(?: auto(?:matically)?[- ]? | machine[- ] )"
_SAYS_GENERATED = rb"""
      (?: this | the[ ]following ) (?:[ ][\w+]++){1,3}? [ ] (?: is | was | has[ ]been ) [ ]
          (?: an?[ ] )? %(by_machine)b? generated
    | this[ ]is[ ] (?: an?[ ]%(by_machine)b? | %(by_machine)b | (?=generated[ ]code) ) generated
    | (?: file[ ] | code[ ] )? %(by_machine)b generated
          (?= [ ](?:by|from|with|file|code|on)\b | [ ]*+(?![a-z]) )
    | (?: (?:a[ ](?:lexical[ ])?)? (?:file|code|parser|scanner) [ ]g | (?-i:G) ) enerated
          [ ] (?: by | from | with | using | automatically | file )\b
""" % {b"by_machine": _BY_MACHINE}
_FORBIDS_EDITS = rb"""
    (?: please[ ] )? (?: do[ ]not | don't ) [ ] (?: edit | modify | hand-edit )
    (?: [ ]this[ ]file | [ ]it )?+ (?: [ ](?: by[ ]hand | manually | directly ) | (?![ ]*+[a-z]) )
"""
_WRAPPED_LINE = rb"(?m)^(.{50,}[a-z,])[ \t\r]*+\n[ \t#/*]*+(?=[a-z])"
# A generator only mentions a marker: in quotes, or in the middle of a sentence.
_SENTENCE_START = rb"""(?: ^ | [-.,:;!#*/=(\[<] | \"{3} | ^(?:dnl|C)[ ] ) [ \t]*+"""
_MARKER = rb"""(?xim)
    %b (?P<marker> @generated\b | %b | %b )
    | [ ] (?P<last> @generated | (?-i:DO[ ]NOT[ ]EDIT) ) [.!]?+ [ \t\r*/]*+ $
""" % (_SENTENCE_START, _SAYS_GENERATED, _FORBIDS_EDITS)


def why_generated(place: Place, data: bytes, language: str) -> str | None:
    if place.base.endswith(_SOURCE_MAPS):
        return "a source map"
    if language in _WEB_LANGUAGES and _is_minified(place, data):
        return "minified"
    if language in _WEB_LANGUAGES and "dist" in place.folders:
        return "built into dist/"
    if language == "gitignore":
        return None  # its comments head lists of generated files
    head = data[:_HEAD_SIZE].removeprefix(BOM)
    header = re.match(_HEADERS.get(language, _PROGRAM_HEADER), head) if _may_hold_marker(head) else None
    if not header or not _may_hold_marker(header[0]):
        return None
    marker = re.search(_MARKER, re.sub(_WRAPPED_LINE, rb"\1 ", header[0]))
    return f"its top comment says `{(marker['marker'] or marker['last']).decode()}`" if marker else None


def _may_hold_marker(text: bytes) -> bool:
    return any(map(text.lower().__contains__, (b"generated", b"t edit", b"t modify", b"hand-edit")))


def _is_minified(place: Place, data: bytes) -> bool:
    if place.stem.endswith((".min", "-min")):
        return True
    last_line = data.rstrip().rpartition(b"\n")[2]
    if last_line.startswith((b"//# sourceMappingURL=", b"/*# sourceMappingURL=")):
        return True
    return len(data) > _MINIFIED_LINE_LENGTH * (data.count(b"\n") + 1)

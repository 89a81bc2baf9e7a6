"""Which of a script's arrays have numbers for subscripts, so that the blanks in those are layout."""

import re

SUBSCRIPT_SPACING = "the spacing of a subscript differs, which counts in an associative array"

_OF_BASH = {
    *("BASH_ARGV", "BASH_LINENO", "BASH_REMATCH", "BASH_SOURCE", "BASH_VERSINFO", "COMPREPLY", "COMP_WORDS"),
    *("DIRSTACK", "FUNCNAME", "PIPESTATUS"),
}
_LISTED = re.compile(r"\b(\w++)\+?=\((?!\s*+[\[)])")
_DECLARED = re.compile(r"\b(?:declare|typeset|local|readonly|read)((?:[ \t]++-\w++)++)([^\n;]*+)")


def indexed_arrays(source: str) -> set[str]:
    indexed, associative = {*_OF_BASH, *_LISTED.findall(source)}, set()
    for options, rest in _DECLARED.findall(source):
        names = re.findall(r"(?<!\S)\w+", rest)
        if "A" in options or "n" in options:  # a reference may stand for either kind
            associative.update(names)
        elif "a" in options:
            indexed.update(names)
    return indexed - associative

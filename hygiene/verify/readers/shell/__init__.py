"""Shell. tree-sitter's grammar takes some data for code and shows no error, so this follows bash's own."""

import re
from collections.abc import Iterator

from hygiene.core.encoding import decode
from hygiene.verify.readers.shell.compounds import Script
from hygiene.verify.readers.shell.words import OLD_ARITHMETIC, SUBSCRIPT_SPACING
from hygiene.verify.tokens import Misread, Token, Weight, line_number, shebang, unsure

_LAST_COMMAND = re.compile(
    r"""(?: (?P<exit>exit)(?![^\s;]) | exec[ \t]++(?![<>&\\]|\d+[<>]|\{\w+\}[<>]|\#) | __[A-Z_]+__:?\s*\Z )
        (?: [^|&] | [<>]& | && | \|\| )*+ \Z""",  # neither piped nor in the background
    re.VERBOSE,
)
_CODE_LINE = re.compile(r"(?m)^[ \t]*+[^#\s]")
_OWN_NAME = re.compile(r"\$\{?(?:0|BASH_SOURCE)")
_SPLIT_OPERATOR = re.compile(r"(?:(?<!&)&|\d|\}|<<|\()(?:\\\n)++[<>(-]")
_BASH = re.compile(r"#!.*\b(?:bash|zsh)\b")
_BARE_LINENO = re.compile(r"(?<![\w${])LINENO\b")  # as arithmetic has it
_ARRAYS_OF_BASH = {
    *("BASH_ARGV", "BASH_LINENO", "BASH_REMATCH", "BASH_SOURCE", "BASH_VERSINFO", "COMPREPLY", "COMP_WORDS"),
    *("DIRSTACK", "FUNCNAME", "PIPESTATUS"),
}
_LISTED = re.compile(r"\b(\w++)\+?=\((?!\s*+[\[)])")
_DECLARED = re.compile(r"\b(?:declare|typeset|local|readonly|read)((?:[ \t]++-\w++)++)([^\n;]*+)")


def read(data: bytes) -> Iterator[Token]:
    source = decode(data)
    script = Script(source)
    try:
        payload = _read_to_the_last_command(script)
    except RecursionError:
        raise Misread("it nests too deeply") from None
    indexed, is_bash = _indexed_arrays(source), _BASH.match(source)
    for token in (*shebang(data), *script.tokens, *script.bodies, *payload):
        if token.kind == SUBSCRIPT_SPACING and token.value.partition("[")[0] in indexed:
            continue
        if token.kind == OLD_ARITHMETIC and is_bash:
            continue
        if token.weight is Weight.PROGRAM and token.kind == "word" and _BARE_LINENO.search(token.value):
            yield line_number("$LINENO", token.line)
        yield token
    for split in _SPLIT_OPERATOR.finditer(source):
        yield unsure(split[0], 1, "a line continuation may split an operator")


def _read_to_the_last_command(script: Script) -> list[Token]:
    """The shell reads no further than the line that ends it. Returns the rest, which may be a payload."""
    source, last = script.source, None
    while True:
        script.skip_blanks()
        if script.at_end:
            return []
        if not script.at("\n"):
            start = script.position
            script.statement()
            last = last or _LAST_COMMAND.match(source[start : script.position])
            continue
        script.newline()
        if last:
            rest, knows_its_name = source[script.position :], _OWN_NAME.search(source, 0, script.position)
            if rest.strip() and (knows_its_name or _CODE_LINE.search(rest)):
                if last["exit"] or (knows_its_name and last[0].startswith("exec")):
                    return [Token(rest, script.line, "payload")]
                return [unsure(rest, script.line, "text differs that follows the script's last command")]
            last = None


def _indexed_arrays(source: str) -> set[str]:
    """Those with numbers for subscripts, in which blanks are layout."""
    indexed, associative = {*_ARRAYS_OF_BASH, *_LISTED.findall(source)}, set()
    for options, rest in _DECLARED.findall(source):
        names = re.findall(r"(?<!\S)\w+", rest)
        if "A" in options or "n" in options:  # a reference may stand for either kind
            associative.update(names)
        elif "a" in options:
            indexed.update(names)
    return indexed - associative

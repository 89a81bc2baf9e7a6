"""What the content says about a file whose name leaves its language open.

The patterns are compiled on first use: most runs meet no such file.
"""

import re
from functools import cache

from hygiene.core.encoding import BOM

_HEAD_SIZE = 16384

_LEADING_COMMENTS = rb"(?: \s++ | \#.*+ )*+"
_CMAKE_COMMAND = rb"""(?! [A-Z][a-z] ) (?i:
    cmake_\w++ | add_\w++ | target_\w++ | find_\w++ | set(?:_\w++)? | include(?:_\w++)? | project | option
    | if | foreach | function | macro | message | list | string | file | install | configure_file
) [ \t]*+ \( (?! s\) | .*[;{:][ \t\r]*+$ )"""
_NOT_CMAKE_SIGN = rb"(?xm) ^\#(?:include|define)\b | \); [ \t\r]*+$"
_PYTHON_IMPORT = (
    rb"(?: import[ ][\w.]++ (?:,[ ]?[\w.]++|[ ]as[ ]\w++)*+ [ \t\r]*+$ | from[ ][\w.]++[ ]import[ ] )"
)
_PYTHON_DEFINITION = rb"(?: def | class ) [ ]\w++ (?: \( | :[ \t\r]*+$ )"
_ASSIGNMENT = (
    rb"(?: (?:export|override|readonly|local)[ ] )? [A-Za-z_][-\w.$(){}]*+ [ \t]*+ [:+?]{0,2}= (?!=)"
)
_MAKE_DIRECTIVE = rb"(?: ifn?eq[ ]*+\( | ifn?def[ ] | define[ ]\w++[ \t\r]*+$ | \.PHONY: | \$\(\w )"
_SHELL_FUNCTION = rb"(?: function[ ][-\w]++ (?:[ ]?\(\))? | [-\w]++[ ]?\(\) ) \s*+ \{"
_SHELL_COMMAND = rb"""(?: echo[ ]["'$-] | printf[ ]["'] | set[ ]-[eux] | if[ ]\[ | (?:fi|esac)[ \t\r]*+$ )"""
_HEREDOC = rb"""[ \t]*+ \w[^\n<]*+ <<-?[ ]?["'\\]? [A-Z_]++ ["']? (?: [ \t\r]*+$ | [ ][>|] )"""
_PHP = rb"<\?(?:php|=)"
_SHELL = rb"%b | %b | %b" % (_SHELL_FUNCTION, _SHELL_COMMAND, _HEREDOC)

_STATEMENT = b"|".join(
    (_CMAKE_COMMAND, _PYTHON_IMPORT, _PYTHON_DEFINITION, _ASSIGNMENT, _MAKE_DIRECTIVE, _SHELL, _PHP)
)
_MAKE_RULE = rb"[-\w.%/$()]++ : [^\n]*+ \n\t (?: [@$] | [a-z]\S*+[ ] )"
_C_LIKE_LINE = rb".* (?: \); | [{}] ) [ \t\r]*+$ | \#include\b"

_C_DIRECTIVE = (
    rb"\#[ \t]*+ (?: include | define | undef | if | el(?:se|if) | endif | pragma | error | line | warning )"
)
_C_SIGN = rb"""(?xm) ^[ \t]*+ (?:
      \#[ \t]*+ (?: include[ \t]*+[<"] | define[ \t] | endif\b | pragma[ ] )
    | // | /\* | R"\w*+\(
    | [A-Z][A-Z_\d]*+ \( .* \) ,? [ \t\r]*+ $     # a macro's call
    | [\w{"] .* [\w)\]}"] [;,] [ \t\r]*+ $        # a statement, or a row of a table
)"""
_NOT_C_SIGN = rb"""(?xm) %b | ^ (?:
      (?!%b) \#(?!\#)                             # a comment in another language
    | %b [^;,\n]*+ $ | %b | %b | %b | %b
)""" % (_PHP, _C_DIRECTIVE, _ASSIGNMENT, _MAKE_RULE, _MAKE_DIRECTIVE, _SHELL, _PYTHON_IMPORT)

_INI_START = rb"(?x) (?: \s++ | [\#;].*+ )*+ \[ [^\s\[\]] [^\]\n]*+ \] [ \t]*+ (?: [\r\n\#;] | \Z )"

_MODE_LINE = rb"""(?xim)
      -\*- [ \t]*+ (?: .{0,100}? \bmode:[ \t]*+ )? ([-\w]+?) [ \t]*+ (?: ;.{0,100}? )? -\*-   # Emacs
    | \b (?:vim?|ex): .{0,100}? \b (?:ft|filetype)= (\w++)                                 # Vim
    | ^\# [ \t]*+ shellcheck [ \t]++ shell= (\w++)
"""
_MODE_LINE_REACH = 300
_BY_MODE = {
    **dict.fromkeys((b"shell-script", b"sh", b"bash", b"dash", b"ksh"), "shell"),
    **dict.fromkeys((b"makefile", b"make"), "make"),
    b"python": "python",
    b"cmake": "cmake",
}


def sniff(extension: str, data: bytes) -> str:
    """The language of a `.txt`, `.conf`, `.cfg` or `.inc` file."""
    head = data[:_HEAD_SIZE].removeprefix(BOM)
    if _opens_with(_CMAKE_COMMAND, head) and not re.search(_NOT_CMAKE_SIGN, head):
        return "cmake"
    if extension == "txt":
        return "text"
    if _opens_with(_PYTHON_IMPORT, head):
        return "python"
    if extension == "inc":
        return "cpp" if re.search(_C_SIGN, head) and not re.search(_NOT_C_SIGN, head) else "unknown"
    return "ini" if re.match(_INI_START, head) and not re.search(rb"(?xm)^" + _HEREDOC, head) else "unknown"


def language_of_mode_line(data: bytes) -> str:
    """By the note to an editor in a file's first or last lines.

    Only for names without an extension: configuration files borrow the shell's mode for its colours.
    """
    line = re.search(_MODE_LINE, data[:_MODE_LINE_REACH] + b"\n" + data[-_MODE_LINE_REACH:])
    return _BY_MODE.get(line[line.lastindex or 0].lower(), "unknown") if line else "unknown"


def looks_like_code(text: bytes) -> bool:
    """Whether it opens with a statement, or is largely made of them. Prose only quotes a few."""
    statement = rb"(?: %b | %b )" % (_STATEMENT, _MAKE_RULE)
    if _opens_with(statement, text) or re.search(rb"(?x) (?:^|>)\s*+" + _PHP, text):
        return True
    return 4 * len(re.findall(rb"(?xm) ^ (?: %b | %b )" % (statement, _C_LIKE_LINE), text)) > text.count(
        b"\n"
    )


def _opens_with(statement: bytes, text: bytes) -> bool:
    return bool(_opener(statement).match(text))


@cache
def _opener(statement: bytes) -> re.Pattern[bytes]:
    return re.compile(rb"(?xm)" + _LEADING_COMMENTS + statement)

"""Syntax that works with GNU's tools or libstdc++, and means something else, or nothing, elsewhere.

It finds `\\s`, `\\w`, `\\b` and their kin in grep, sed, awk and `=~`; `\\+`, `\\?` and `\\|` in a basic
regex; `\\t` in sed; a backslash that grep 3.8 calls stray; a bare `{`; counts in awk, which older mawks read
as text; and what libc++ rejects in `std::regex`, such as `+*` or a bare `]`. Select it for code that must
also run on macOS, BSD or Alpine. A command that is spelled `gsed`, `ggrep` or `gawk` is not judged.

The fix, where there is a portable spelling, writes that. It is unsafe: on some systems the pattern then
matches other text.
"""

from hygiene.regex import dialects
from hygiene.regex.parsed_site import Fault, Faults, Regex
from hygiene.regex.tree import HOLE, Node, Type
from hygiene.rules.rule import Example, LookAlike

EXAMPLES = (
    Example("a.sh", "sed 's/^\\s\\+//' log\n", "sed 's/^[[:space:]]\\{1,\\}//' log\n"),
    LookAlike("a.sh", "sed -E 's/^[[:space:]]+//' log\ngrep -P '^\\s+' log\n"),
)

_GREPS = (dialects.GREP_BASIC.name, dialects.GREP_EXTENDED.name)
_SEDS = (dialects.SED_BASIC.name, dialects.SED_EXTENDED.name)
_POSIX_TOOLS = (*_GREPS, *_SEDS, dialects.AWK.name, dialects.BASH.name)
_CLASSES = {
    "d": "[0-9]",
    "D": "[^0-9]",
    "s": "[[:space:]]",
    "S": "[^[:space:]]",
    "w": "[[:alnum:]_]",
    "W": "[^[:alnum:]_]",
}
_COUNTS = {"+": r"\{1,\}", "?": r"\{0,1\}"}
_NEED_NO_BACKSLASH = '!"#%&,-/:;=@_~ '


def inspect(regex: Regex) -> Faults:
    if regex.dialect.name == dialects.ECMASCRIPT.name:
        checks = [_rejected_by_libcxx]
    elif regex.dialect.name in _POSIX_TOOLS and not regex.site.names_gnu:
        checks = [_gnu_escape, _stray_backslash, _gnu_quantifier, _bare_brace]
        yield from _basic_alternation(regex)
    else:
        return
    for place in regex.places:
        yield from filter(None, (check(regex, place.node) for check in checks))


def _gnu_escape(regex: Regex, node: Node) -> Fault | None:
    atom = node.atom
    for each in atom.children if atom.type is Type.SET else (atom,):
        spelled = regex.text[each.start : each.end]
        if not spelled.startswith("\\"):
            continue
        is_sed_code = each.is_character() and spelled[1:2].isalpha() and each.value not in ("\n", spelled[1])
        if each.type in (Type.CLASS, Type.ASSERTION) or (is_sed_code and regex.dialect.name in _SEDS):
            repair = _CLASSES.get(each.value) if each.type is Type.CLASS else None
            return regex.fault(each.start, each.end, f"POSIX has no `{spelled}`", repair)
    return None


def _stray_backslash(regex: Regex, node: Node) -> Fault | None:
    atom = node.atom
    if regex.dialect.name not in _GREPS or not atom.is_escaped():
        return None
    if atom.value not in _NEED_NO_BACKSLASH and not atom.value.isalnum():
        return None
    repair = "[-]" if atom.value == "-" and atom.start == 0 else atom.value  # or it would be an option
    message = f"from 3.8, grep warns of the stray backslash in `\\{atom.value}`"
    return regex.fault(atom.start, atom.end, message, None if atom.value.isalnum() else repair)


def _gnu_quantifier(regex: Regex, node: Node) -> Fault | None:
    if node.type is not Type.REPEAT:
        return None
    start = node.children[0].end
    spelled = regex.text[start : node.end]
    if regex.dialect.basic and node.value in _COUNTS:
        return regex.fault(start, node.end, f"`{spelled}` is a GNU extension", _COUNTS[node.value])
    if regex.dialect.name == dialects.AWK.name and node.value.startswith("{"):
        return regex.fault(start, node.end, f"older mawks read `{spelled}` as text")
    if node.value.startswith("{,"):
        return regex.fault(start, node.end, f"`{spelled}` is a GNU extension", spelled.replace(",", "0,"))
    return None


def _bare_brace(regex: Regex, node: Node) -> Fault | None:
    atom = node.atom
    if regex.dialect.basic or not atom.is_plain("{") or HOLE in regex.text[atom.end : atom.end + 8]:
        return None  # a placeholder may make it a count
    return regex.fault(atom.start, atom.end, "some engines reject a `{` that starts no count", "[{]")


def _basic_alternation(regex: Regex) -> Faults:
    for group in regex.groups if regex.dialect.basic else ():
        if len(group.children) > 1:
            first, second = group.children[:2]
            yield regex.fault(first.end, second.start, "`\\|` is a GNU extension; use -E and `|`")


def _rejected_by_libcxx(regex: Regex, node: Node) -> Fault | None:
    atom = node.atom
    if node.type is Type.REPEAT and node.children[0].type is Type.REPEAT:
        spelled = regex.source_of(atom.end, node.end)
        return regex.fault(atom.end, node.end, f"libc++ rejects one quantifier after another: `{spelled}`")
    if atom.is_plain("]}") and regex.site.pattern.is_constant:
        return regex.fault(atom.start, atom.end, f"libc++ rejects a bare `{atom.value}`", "\\" + atom.value)
    if atom.is_escaped() and atom.is_word_character:
        return regex.fault(atom.start, atom.end, f"libc++ rejects `\\{atom.value}`", atom.value)
    return None

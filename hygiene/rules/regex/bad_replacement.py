"""A replacement with another dialect's group reference, such as `$1` in Python, or one to a missing group.

The first ends up in the output as text, and the second is an error once the pattern matches. In sed, an
unescaped `&&` or `2>&1` puts the match there, and a `^` that repeats the pattern's is text.

The fix respells the reference, or escapes the `&`. It is unsafe: the output changes.
"""

import re

from hygiene.regex.parsed_site import Faults, Regex
from hygiene.regex.text import Text
from hygiene.regex.tree import HOLE
from hygiene.rules.rule import Example, LookAlike

EXAMPLES = (
    Example(
        "a.py", 'import re\nre.sub(r"(\\w+)", r"<$1>", s)\n', 'import re\nre.sub(r"(\\w+)", r"<\\1>", s)\n'
    ),
    LookAlike("a.py", 'import re\nre.sub(r"price", "$1", s)\n'),
)

_PYTHON_ESCAPE = re.compile(
    r"\\(?:0[0-7]{0,2}|[0-7]{3}|(?P<group>[1-9]\d?)|g<(?P<name>\w+)>|(?P<other>.))", re.S
)
_ESCAPE = re.compile(r"\\(?:(?P<group>[1-9])|(?P<name>(?!))|(?P<other>.))", re.DOTALL)
_AMPERSANDS = re.compile(r"(?<= )&&(?= )|(?<=\d>)&(?=\d)|(?<!\\)&(?=(?:amp|lt|gt|quot|nbsp);)")
_DOLLAR = re.compile(r"(?<![\\$])\$(?:([1-9])(?![\d.,]\d|\d)|\{([1-9])\})")


def inspect(regex: Regex) -> Faults:
    text, syntax = regex.site.replacement, regex.dialect.replacement
    if text is None or syntax is None:
        return
    escapes = list((_PYTHON_ESCAPE if syntax == "python" else _ESCAPE).finditer(text.value))
    if syntax == "ecmascript":
        yield from _backslash_references(regex, text, escapes)
        return
    if syntax == "python" and len(text.value) > 2:
        for zero in (
            each for each in escapes if each[0] == "\\0" and not text.value[each.end() :][:1].isalnum()
        ):
            message = f"in {regex.dialect.name}, `\\0` is a NUL, and not the whole match"
            yield regex.fault(*zero.span(), message, r"\g<0>", within=text)
    if syntax == "sed":
        yield from _in_sed(regex, text)
    if (
        not (syntax == "sed" and "|" in regex.text)  # then a group has a use, and `$1` may be a script's
        and "\\$" not in regex.text
        and not any(each["group"] or each["name"] for each in escapes)
    ):
        for dollar in _DOLLAR.finditer(text.value):
            if int(number := dollar[1] or dollar[2]) <= regex.tree.groups:
                digit_follows = syntax == "python" and text.value[dollar.end() : dollar.end() + 1].isdigit()
                message = (
                    f"in {regex.dialect.name}, `{dollar[0]}` is text, and no reference to group {number}"
                )
                repair = f"\\g<{number}>" if digit_follows else f"\\{number}"
                yield regex.fault(*dollar.span(), message, repair, within=text)
    for escape in escapes:
        if cause := _missing_group(regex, escape) or _bad_escape(regex, escape):
            yield regex.fault(*escape.span(), cause, rejected=True, within=text)
            return


def _in_sed(regex: Regex, text: Text) -> Faults:
    if text.value.startswith("^") and len(text.value) > 1 and regex.text.startswith(text.value[:2]):
        yield regex.fault(0, 2, "in a replacement, `^` is text, and no anchor", within=text)
    found = _AMPERSANDS.search(text.value)
    if found and regex.text != "&":
        message = "in sed's replacement, `&` stands for the whole match"
        yield regex.fault(*found.span(), message, found[0].replace("&", "\\&"), within=text)


def _missing_group(regex: Regex, escape: re.Match[str]) -> str | None:
    label = escape["group"] or escape["name"]
    if not label or not regex.site.pattern.is_constant or regex.tree.problems or not regex.text:
        return None
    if label in regex.tree.names or (label.isdecimal() and int(label[:9]) <= regex.tree.groups):
        return None
    hint = "; without -E, a group is `\\(...\\)`" if regex.dialect.basic and "(" in regex.text else ""
    return f"`{escape[0]}` refers to a group that the pattern does not have{hint}"


def _bad_escape(regex: Regex, escape: re.Match[str]) -> str | None:
    other, syntax = escape["other"], regex.dialect.replacement
    if not other or other == HOLE:
        return None
    if syntax == "python":
        is_bad = (
            other.isascii() and other.isalpha() and other not in "abfnrtvg" and not regex.dialect.open_ended
        )
    else:
        is_bad = syntax != "sed" and other not in ("0\\n" if syntax == "cmake" else "0\\")
    return f"{regex.dialect.name} rejects `{escape[0]}` in a replacement" if is_bad else None


def _backslash_references(regex: Regex, text: Text, escapes: list[re.Match[str]]) -> Faults:
    for escape in escapes:
        if escape["group"] and int(escape["group"]) <= regex.tree.groups and "$" not in text.value:
            message = f"in std::regex, `{escape[0]}` is text, and no reference to group {escape['group']}"
            digit_follows = text.value[escape.end() : escape.end() + 1].isdigit()
            yield regex.fault(
                *escape.span(), message, ("$0" if digit_follows else "$") + escape["group"], within=text
            )

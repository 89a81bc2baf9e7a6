"""A shell glob where a regex belongs: `/*.conf`, `run-*.log` or `arm*`.

In a regex `*` repeats the character before it, so `/*.conf` misses `/main.conf`. Where the `*` ends a search,
as in `arm*`, the pattern only matches too much, such as `ar`, and the finding is minor.

The fix writes `.*`, and escapes the dot of a suffix. It is unsafe: the pattern then matches other text.
"""

import re

from hygiene.regex.dialects import WORKS
from hygiene.regex.parsed_site import Fault, Faults, Regex
from hygiene.regex.tree import HOLE, NOTHING, Place, Type
from hygiene.rules.rule import Example, LookAlike

EXAMPLES = (
    Example("a.sh", "grep 'run-*.log' list\n", "grep 'run-.*\\.log' list\n"),
    LookAlike("a.sh", "sed -E 's,/*(.+),\\1,; s,/*$,,' list\ngrep 'https*' list\n"),
)

_STAR_AFTER_TEXT = re.compile(r"(?<=(?<!\\)[\w/-])\*")
_SUFFIX = re.compile(r"\\?\.(?=[A-Za-z]\w*+(?![?+{]))")
_LEADING = re.compile(r"\*\\?\.(?=[A-Za-z])")
_JOINERS = "/-_=:"
_LONG_STEM = re.compile(r"(?<![\\.A-Za-z])[A-Za-z]{3,}[a-z]$")
_STEM = re.compile(r"(?<![\\\w])\w*[A-Za-z]\w{2,}$")


def inspect(regex: Regex) -> Faults:
    yield from regex.unless_repeated(_globs(regex), _STAR_AFTER_TEXT)


def _globs(regex: Regex) -> Faults:
    message = "this `*` has nothing to repeat, and is no wildcard"
    is_ignored = regex.dialect.leading_repeat is WORKS
    if regex.dialect.takes_longest and (leading := _LEADING.match(regex.text)):
        yield regex.fault(*leading.span(), message, r".*\.", minor=is_ignored and not regex.site.whole)
    elif is_ignored and regex.text.startswith("*"):
        yield regex.fault(0, 1, message, ".*", minor=not regex.site.whole)
    for place in regex.places:
        node = place.node
        if node.type is not Type.REPEAT:
            continue
        if regex.text[node.start : node.end] == "/**":
            if place.neighbour(-1).is_word_character and not regex.tree.problems:
                yield regex.fault(node.start, node.end, "`/**` repeats the `/`, and is no wildcard", "/.*")
        elif node.value == "*" and node.end - node.start == 2 and node.atom.is_plain():
            yield from filter(None, [_glob(regex, place)])


def _glob(regex: Regex, place: Place) -> Fault | None:
    node, before, after = place.node, place.neighbour(-1), place.neighbour(1)
    repeated = node.atom.value
    if before.is_character(repeated) or not (node.atom.is_word_character or repeated in _JOINERS):
        return None  # `//*` is how a basic regex says `/+`
    message = f"`{repeated}*` repeats the `{repeated}`, and is no wildcard"
    wildcard = repeated + ".*"
    suffix = _SUFFIX.match(regex.text, node.end)
    if suffix and (repeated in "/-_" or (suffix[0] == "." and _ends_a_stem(regex, place))):
        return regex.fault(node.start, suffix.end(), message, wildcard + r"\.")
    is_folder = before.is_word_character and after.is_plain("/")
    starts_a_search = before is NOTHING and place.depth == 0 and not regex.site.extent_matters
    if repeated == "/" and (
        is_folder or (starts_a_search and after.is_word_character and place.alternatives > 1)
    ):
        return regex.fault(node.start, node.end, message, wildcard)
    is_last = after is NOTHING and place.depth == 0
    site = regex.site
    if repeated in _JOINERS:
        follows_a_name = before.is_word_character or (before.value == HOLE and repeated in "-_")
        is_glob = (
            is_last and follows_a_name and (site.whole or not site.extent_matters or _is_restated(regex))
        )
    elif is_last and (site.whole or not site.extent_matters):
        is_glob = _ends_a_stem(regex, place)
    else:
        is_glob = _interrupts_a_name(regex, place)
    if not is_glob:
        return None
    return regex.fault(
        node.start, node.end, message, wildcard, minor=is_last and not (site.whole or site.replacement)
    )


def _is_restated(regex: Regex) -> bool:
    """`s/MODE=*/MODE=fast/`, which leaves the old value standing."""
    replacement = regex.site.replacement
    key = regex.text.removeprefix("^").removesuffix("*")
    return replacement is not None and replacement.value.startswith(key) and replacement.value != key


def _interrupts_a_name(regex: Regex, place: Place) -> bool:
    """`Swap*Error` or `^build*$`. In `colou*r` and `\\.html*$` the letter is optional."""
    atom, after = place.node.atom, place.neighbour(1)
    stem = _LONG_STEM.search(regex.text, max(atom.end - 40, 0), atom.end)
    if not stem or atom.value in "sd":
        return False
    if after.is_word_character:
        return after.value.isupper() or after.value == "_"
    if after is NOTHING:
        return place.depth == 0
    return after.value == "$" or after.type is Type.ANY or after.is_character("./-[(<")


def _ends_a_stem(regex: Regex, place: Place) -> bool:
    """A word that would make no sense without its last letter, unlike `https*` or `v10*`."""
    atom = place.node.atom
    return atom.value not in "s0" and bool(_STEM.search(regex.text, max(atom.end - 40, 0), atom.end))

"""Text pasted into a pattern with its operators unescaped: `load() is`, `error(s)`, `g++` or `/find?id=`.

`()` and `(s)` are groups, which match no parentheses; `g++` matches any run of g, and `d?` an optional d.
Words in parentheses, as in `Java (TM)`, are reported where nothing can read the group. `<?xml`,
`open("a")`, ` ([^)]+) `, `git+ssh` and a question such as `Do you agree? ` are such text too. In a verbose
pattern, so are the space of `no route` and the `#` of `^#\\s*if`.

The fix escapes them. It is unsafe: the pattern then matches other text.
"""

import re

from hygiene.regex.parsed_site import Faults, Regex
from hygiene.regex.tree import Node, Place, Type
from hygiene.rules.rule import Example, LookAlike

EXAMPLES = (
    Example("a.sh", "grep -E 'load() is slow' log\n", "grep -E 'load\\(\\) is slow' log\n"),
    LookAlike("a.sh", "grep -E '<?name>? f\\(a ([^)]+) b\\)' log\n"),
    LookAlike("a.sh", "grep 'load() is slow' log\ngrep -E 'file(s)? in (a)()b' log\n"),
)

_EMPTY_CALL = re.compile(r"(?<=\w)\(\)")
_CALL_OR_PLURAL = re.compile(r"\(()\)(?= \S|[:;]|\.[*+])|(?<=[a-z]{3})\((e?s)\)(?=[ :,]|\\[.s])")
_QUESTION = re.compile(
    r"""[A-Za-z][ ][a-z]{3,} (?<![sd]) \? (?=[ ](?:[^*+?a-z]|yes|y/|$))  # not the French `prise? en`
    | (?<![A-Za-z]) [A-Z][a-z]{5,} (?<![sd]) \? (?=[ ][\\\[(]|[ ]$)  # not `Stripe? Size`
    | \.(?:php|jsp|cgi) \? (?=[.(]|\\[wS])  # the query of an address""",
    re.VERBOSE,
)
_ASIDE = re.compile(r"(?<=\w )\((\w[\w ,=-]*)\)")
_BEFORE_QUERY = re.compile(r"(?:/\w{3,}/?|\.(?:php|aspx|jsp|cgi|html))\?\Z")
_QUERY = re.compile(r"[A-Za-z]\w*=")
_INSTRUCTION = re.compile(r"<\?(?:xml|php)\b")
_QUOTED_ARGUMENTS = re.compile(r"""\((["'][\w ,./"'-]*["'])\)""")
_UP_TO_CLOSER = re.compile(r"(?<= )\((\[\^\\?\)\][*+])\)(?= )")
_LITERAL_PARENTHESIS = re.compile(r"[\\\[]\(|(?<!\^)\\\)|\[\)")
_NAME_WITH_PLUS = re.compile(
    r"""(?:(?<![\w\\])|(?<=\\b)) (?: [cCg] | clang | libc | libstdc | stdc | gnu ) (?=\+\+)
    | (?<![\w\\]) (?: (?i:gtk) (?=\+) | (?:git|svn|hg|bzr) (?=\+(?:ssh|http|file)) )
    | (?<=[a-z]) [a-z] (?=\+(?:xml|json)\b)""",
    re.VERBOSE,
)
_HASH_BEFORE_SYNTAX = re.compile(r"#(?:\\[sdw]|\[\^|\[\w-|\.[*+])")
_VERBOSE_FLAG = re.compile(r"\(\?[a-z]*x")
_SPACE_BETWEEN_WORDS = re.compile(r"(?<=[A-Za-z]{3}) (?=[A-Za-z]{2})|(?<=[A-Za-z]{2}) (?=[A-Za-z]{3})")


def inspect(regex: Regex) -> Faults:
    if regex.site.verbose or _VERBOSE_FLAG.search(regex.text):
        yield from _ignored_spaces(regex)
        yield from _accidental_comments(regex)
    if not regex.dialect.basic:
        yield from regex.unless_repeated(_operators_as_text(regex), _EMPTY_CALL)


def _operators_as_text(regex: Regex) -> Faults:
    names = {name.end(): name[0] for name in _NAME_WITH_PLUS.finditer(regex.text)}
    questions = {mark.end() for mark in _QUESTION.finditer(regex.text)}
    for place in regex.places:
        node = place.node
        if found := _parentheses_as_text(regex, place):
            message = f"`{found[0]}` is a group, and matches no parentheses"
            yield regex.fault(node.start, node.end, message, rf"\({found[0][1:-1]}\)")
        elif node.type is Type.REPEAT and node.atom.end in names and node.atom.is_plain():
            signs = regex.text[node.atom.end : node.end]
            message = f"`{names[node.atom.end]}{signs}` repeats a letter, and matches no plus sign"
            yield regex.fault(node.atom.end, node.end, message, signs.replace("+", r"\+"))
        elif _is_question_mark(regex, node, questions):
            message = f"this `?` makes the {node.atom.value} optional, and matches no question mark"
            yield regex.fault(node.atom.end, node.end, message, r"\?")


def _ignored_spaces(regex: Regex) -> Faults:
    for place in regex.tree.places(with_letters=True):
        end, after = place.node.end, place.neighbour(1)
        is_gap = after.start == end + 1 and place.neighbour(-1).is_plain() and after.is_plain()
        if is_gap and _SPACE_BETWEEN_WORDS.match(regex.text, end):
            yield regex.fault(
                end, end + 1, "a verbose pattern ignores this space, and joins the words", "[ ]"
            )


def _accidental_comments(regex: Regex) -> Faults:
    for place in regex.places:
        end, after = place.node.end, place.neighbour(1)
        if _HASH_BEFORE_SYNTAX.match(regex.text, end) and after.start != end:
            yield regex.fault(end, end + 1, "in a verbose pattern, this `#` starts a comment", r"\#")


def _is_question_mark(regex: Regex, node: Node, questions: set[int]) -> bool:
    """One that ends a question, starts the query of an address, or follows the `<` of `<?xml`."""
    if node.type is not Type.REPEAT or node.value != "?" or not node.atom.is_plain():
        return False
    if node.end in questions or _INSTRUCTION.match(regex.text, node.start):
        return True
    if not _QUERY.match(regex.text, node.end):
        return False
    return bool(_BEFORE_QUERY.search(regex.text, max(node.end - 40, 0), node.end))


def _parentheses_as_text(regex: Regex, place: Place) -> re.Match[str] | None:
    if place.node.type is not Type.GROUP or regex.has_references:
        return None
    start = place.node.start
    if not place.neighbour(-2).is_word_character:
        return None
    if place.neighbour(-1).is_word_character:
        return _CALL_OR_PLURAL.match(regex.text, start) or _QUOTED_ARGUMENTS.match(regex.text, start)
    up_to_closer = _UP_TO_CLOSER.match(regex.text, start)
    if up_to_closer and not _LITERAL_PARENTHESIS.search(regex.text):
        return up_to_closer
    if regex.groups_may_be_read or regex.tree.groups > 1:
        return None
    return _ASIDE.match(regex.text, start)

"""Whether JavaScript expects an operand, where `/` starts a regex and `<` an element, or an operator."""

from enum import Enum, auto

from hygiene.languages.patterns import verbose


class Next(Enum):
    OPERAND = auto()
    OPERATOR = auto()
    EITHER = auto()


_PARTS = {
    "name_character": rb"[\w$\x80-\xff]",
    "not_a_property": rb"(?<! (?&name_character) ) (?<! [^.]\. | .\# ) (?<! \A[.\#] )",
    "keyword": rb"""
        (?&not_a_property)
        (?: return | typeof | instanceof | in | new | delete | void | throw | case | default | do | else
          | extends )
    """,
    "name_or_keyword": rb"(?&not_a_property) (?: of | yield | await | break | continue | debugger )",
}
_ENDING = verbose(
    rb"""
    (?: (?P<OPERAND> (?&keyword) !* | => )
      | (?P<EITHER> (?&name_or_keyword) !* | > | \+\+ | -- | \A! | [\x80-\xff] )  # `>` may close a type
      | (?P<OPERATOR> (?: (?&name_character) | \] ) !* | \d\. )                   # TypeScript has `a! / b`
    ) \Z
    """,
    **_PARTS,
)
_CONDITION = verbose(rb"(?&not_a_property) (?: if | while | with | for (?: \s++ await )? ) \Z", **_PARTS)
_LOOK_BACK = 16


def what_follows(code: bytes) -> Next:
    """`code` ends in no blank, and holds no literal, comment, brace or parenthesis."""
    ending = _ENDING.search(code, max(len(code) - _LOOK_BACK, 0))
    return Next[ending.lastgroup] if ending and ending.lastgroup else Next.OPERAND


def opens_condition(code: bytes) -> bool:
    """Whether a parenthesis after this code is followed by a statement, as that of `if` is."""
    return bool(_CONDITION.search(code, max(len(code) - _LOOK_BACK, 0)))

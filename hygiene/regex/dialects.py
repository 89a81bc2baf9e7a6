"""What each regex engine accepts, as data for the one parser."""

from enum import Enum, auto
from typing import NamedTuple


class Reading(Enum):
    """What an engine makes of a construct."""

    WORKS = auto()
    LITERAL = auto()
    ERROR = auto()


WORKS, LITERAL, ERROR = Reading


SHORTHANDS = "dDsSwW"


class Dialect(NamedTuple):
    name: str
    basic: bool = False
    """`( ) { } | + ?` are operators only after a backslash."""
    shorthands: str = SHORTHANDS
    assertions: str = "bB"
    controls: str = "fnrtv"
    coded: str = ""
    """The letters that start an escape with an operand, such as `x` or `p`."""
    sed_codes: bool = False
    other_letters: Reading = LITERAL
    back_references: Reading = WORKS
    octal: bool = False
    escapes_in_sets: bool = True
    shorthands_in_sets: bool = True
    posix_classes: bool = True
    bare_class: Reading = LITERAL  # `[:space:]` with one pair of brackets
    empty_sets: bool = False
    class_in_range: Reading = ERROR
    backward_range: Reading = ERROR
    intervals: bool = True
    open_interval: Reading = WORKS  # `{,2}`
    bad_interval: Reading = LITERAL
    max_repeat: int = 32767
    leading_repeat: Reading = ERROR
    repeated_anchor: Reading = ERROR
    stacked_repeat: Reading = ERROR
    repeat_suffixes: str = "?"
    repeated_empty: Reading = WORKS
    lone_closer: Reading = ERROR
    empty_alternatives: bool = True
    takes_longest: bool = False
    """Of two alternatives that both match, as POSIX has it. Other engines take the first."""
    extensions: tuple[str, ...] = ()
    """What may follow `(?`, as regexes."""
    python_groups: bool = False
    """Lookbehinds have a fixed width, names are unique, and flags come first."""
    open_ended: bool = False
    """It has more syntax than the parser knows, so only unbalanced brackets count as errors."""
    replacement: str | None = None
    """The syntax of its replacement texts."""

    @property
    def is_gnu(self) -> bool:
        """Then a basic regex has `\\+`, `\\?` and `\\|`."""
        return "<" in self.assertions


_NAME = r"[^\W\d]\w*"

PYTHON = Dialect(
    "Python",
    assertions="AbBZz",  # `\z` is from 3.14
    controls="afnrtv",
    coded="xuUN",
    other_letters=ERROR,
    octal=True,
    posix_classes=False,
    max_repeat=2**32 - 2,
    repeat_suffixes="?+",
    extensions=(
        *("[:=!>]", "<[=!]", f"P<{_NAME}>", f"P={_NAME}(?=\\))", r"#(?:[^)\\]|\\.)*(?=\))", r"\(\w+\)"),
        *(r"[aiLmsux]+(?=\))", "[aiLmsux]*(?:-[imsx]+)?:"),
    ),
    python_groups=True,
    replacement="python",
)
PCRE = Dialect(
    "PCRE",
    assertions="AbBZzGK",
    controls="aefnrt",
    coded="xuUNpPcgkoLQ",
    other_letters=WORKS,
    octal=True,
    repeated_anchor=WORKS,
    stacked_repeat=WORKS,
    repeat_suffixes="?+",
    extensions=(
        *("[:=!>|]", "<[=!]", r"P?<\w+>", r"'\w+'", r"#[^)]*(?=\))", r"\([^()]*\)"),
        *(r"[\w^-]*:", r"[^()]*(?=\))"),
    ),
    open_ended=True,
)
PERL = PCRE._replace(name="Perl's syntax", class_in_range=LITERAL)
REGEX_PACKAGE = PERL._replace(name="the regex package", replacement="python")
ECMASCRIPT = Dialect(
    "std::regex",
    coded="xuc",
    empty_sets=True,
    open_interval=ERROR,
    bad_interval=ERROR,
    max_repeat=2**31,
    stacked_repeat=WORKS,
    extensions=("[:=!]",),
    replacement="ecmascript",
)
RE2 = Dialect(
    "RE2",
    assertions="AbBz",
    controls="afnrtv",
    coded="xpPCQ",
    other_letters=ERROR,
    back_references=ERROR,
    octal=True,
    class_in_range=LITERAL,
    open_interval=LITERAL,
    max_repeat=1000,
    repeated_anchor=WORKS,
    extensions=(r"P?<\w+>", r"[imsU]*(?:-[imsU]+)?(?::|(?=\)))"),
    replacement="re2",
)
CMAKE = Dialect(
    "CMake",
    shorthands="",
    assertions="",
    controls="",
    back_references=LITERAL,
    escapes_in_sets=False,
    posix_classes=False,
    intervals=False,
    repeated_anchor=WORKS,
    repeat_suffixes="",
    repeated_empty=ERROR,
    replacement="cmake",
)
BASH = Dialect(
    "bash",
    shorthands="sSwW",
    assertions="bB<>`'",
    controls="",
    escapes_in_sets=False,
    bad_interval=ERROR,
    stacked_repeat=WORKS,
    repeat_suffixes="",
    lone_closer=LITERAL,
    takes_longest=True,
)
GREP_EXTENDED = BASH._replace(
    name="grep -E", bare_class=ERROR, bad_interval=LITERAL, leading_repeat=WORKS, repeated_anchor=WORKS
)
SED_EXTENDED = BASH._replace(
    name="sed -E",
    controls="afnrtv",
    coded="xodc",
    sed_codes=True,
    bare_class=ERROR,
    lone_closer=ERROR,
    replacement="sed",
)
GREP_BASIC, SED_BASIC = (
    dialect._replace(
        name=name,
        basic=True,
        bad_interval=ERROR,
        leading_repeat=LITERAL,
        repeated_anchor=LITERAL,
        lone_closer=ERROR,
    )
    for name, dialect in (("grep without -E", GREP_EXTENDED), ("sed without -E", SED_EXTENDED))
)
# `awk` may be any of several programs, so this accepts whatever gawk or mawk does.
AWK = BASH._replace(
    name="awk",
    assertions="yB<>`'",
    controls="abfnrtv",
    coded="x",
    back_references=LITERAL,
    octal=True,
    escapes_in_sets=True,
    shorthands_in_sets=False,
    class_in_range=LITERAL,
    bad_interval=LITERAL,
    leading_repeat=LITERAL,
    repeated_anchor=LITERAL,
)
MAWK = AWK._replace(name="mawk", shorthands="", assertions="")
STD_EXTENDED = BASH._replace(
    name="std::regex::extended",
    shorthands="",
    assertions="",
    lone_closer=ERROR,
    back_references=LITERAL,
    replacement="ecmascript",
)
STD_BASIC = STD_EXTENDED._replace(
    name="std::regex::basic",
    basic=True,
    back_references=WORKS,
    leading_repeat=LITERAL,
    repeated_anchor=LITERAL,
)
EXTENDED_OF = {GREP_BASIC.name: GREP_EXTENDED, SED_BASIC.name: SED_EXTENDED}
# `llvm::Regex`, which clang-tidy and clang-format use.
LLVM = BASH._replace(
    name="LLVM",
    shorthands="",
    assertions="",
    open_interval=LITERAL,
    bad_interval=LITERAL,
    max_repeat=255,
    stacked_repeat=ERROR,
    lone_closer=ERROR,
    empty_alternatives=False,
)

"""Which comments a tool may read: by name, or by shape."""

import re
from enum import Enum, auto


class Directive(Enum):
    """What must stay as it is, besides a directive's words and its place among the tokens."""

    VERBATIM = auto()  # its mark and its column
    FOR_ITS_LINE = auto()  # the code on its line
    FOR_THE_NEXT_LINE = auto()
    PLAIN = auto()  # its own line
    SENTENCE = auto()  # nothing: it may be wrapped


# These work only as they are spelled, from the comment's mark on, and some only in the first column.
_VERBATIM = re.compile(
    r"""
      \#(?: [A-Z]{2,}\s+- | \$\s+- )                                # batch schedulers: #SBATCH -n, #$ -cwd
    | \#(?!TODO|FIXME|NOTE|XXX)[A-Z]{3,}\s+\w                      # and other tools' words in capitals
    | \#(?: ! | @ | %\w | :schema | compdef\b | autoload\b | [a-z]+(?:-[a-z]+)+$ )  # #cloud-config
    | \#\s*(?: (?:cmakedefine\w*|define|undef|ifn?def)\s+[A-Z_]{2} | include\s*[<"] )  # a template of C
    | //(?: [a-z]+:[a-z] | (?:line|export|extern)\s\S+$ | [\#@]\s\w+= )        # //go:build, source maps
    | ![A-Za-z]*\$                                                  # Fortran: !$omp, !DIR$
    | <!--\s*[\[\#<]                                                # conditional comments, server includes
    """,
    re.VERBOSE,
)
# These apply to the code on their line, or on the next.
_FOR_A_LINE = re.compile(
    r"""
      \b(?: (?i:noqa|nolint|nosec|nosonar|nosemgrep|nopep8|nopmd|nocover) | NOLINT\w+ | [LG]COVR?_EXCL )
    | (?:^|\#\s*) (?: type | pragma | fmt | isort | yapf | ty ):
    | \b(?: pylint | pyright | mypy | pytype | ruff | flake8 | rubocop | hygiene | codespell | doctest ):
    | \b(?: eslint-[a-z] | tslint: | pyre-[a-z] | lint-(?:ignore|fixme) | IWYU\ pragma | cppcheck-suppress )
    | \b(?: yamllint\ disable | expected-(?:error|warning|no|remark) | dg-[a-z]+\b | coverity\[ )
    | @ts-[a-z] | @(?:manual|lint-ignore)\b
    """,
    re.VERBOSE,
)
_BY_NAME = re.compile(
    r"""
      ^(?i: (?:else,?\s+|intentional(?:ly)?\s+)? -?falls?[\s-]*thr(?:ough|u) | no\s?break\W*$ )
    | ^(?: shellcheck\s+\w+= | noinspection\s )
    | ^(?: (?:jshint|jslint|eslint|globals?|exported)\s+[\w$-]+\s*(?:[:,]|$) )
    | ^(?: /?ko\s+\w+: | /ko$ | end(?:build|inject|bower)$ | (?:BEGIN|END)\ INIT\ INFO | %% | \+build\s )
    | ^(?: cython | distutils | vim? | ex | chkconfig | renovate | yaml-language-server ):
    | ^(?: RUN | REQUIRES | UNSUPPORTED | XFAIL | CHECK[\w-]* | \w+-(?:NEXT|NOT|SAME|DAG|LABEL) ):
    | ^(?: NOTREACHED | ARGSUSED | VARARGS | LINTED | CONSTCOND | f2py\s | keep$ )
    | coding[:=] | -\*-.*-\*- | @generated\b | DO\ NOT\ EDIT | \\u000[aAdD]
    """,
    re.VERBOSE,
)
_BY_SHAPE = re.compile(
    r"""
      [A-Z][A-Z0-9_]+(?:-[A-Z0-9_]+)*(?:\{\w+\})?:(?!:)             # RUN:, CHECK-NEXT:
    | \+?[A-Za-z][\w.-]*:(?![:/])\s*\S+(?:\s+\S+){0,2}$                     # tool: a few words
    | \+?[A-Za-z][\w.-]*:(?![:/])\s*(?:[\w.-]+=\S|--?[a-z])                 # tool: key=value, tool: --flag
    | [A-Z]\w*(?:-[A-Z]\w*)+:\s                                     # Required-Start: and other headers
    | (?:[\w.-]+\s)?[\w.-]+=\S+$                                    # key=value, tool key=value
    | [@$]?[\w./-]+[\s:-](?:disable|enable|ignore|skip|suppress|off|on|start|begin|end)
        (?:[-=:\[(]\S*)?(?:\s+\S+)?$                                # tool off, tool-ignore rule
    | [\w.]+(?:-[\w.]+)*-(?:disable|enable|ignore)\b
    | @?__[A-Z_]+__$ | [@$][A-Za-z]                                # annotations
    | <[a-z-]+\s+[a-z-]+=                                           # <reference path=...
    | [A-Z]+(?:[_.-][A-Z]+)*[_.-](?:BEGIN|END|START|STOP|ON|OFF|LINE)(?!\S) | (?:BEGIN|END)[_-][A-Z]
    | [A-Z]{2,}\.[A-Z]\w+ | \[(?:START|END)\s                       # LINT.IfChange, snippet markers
    """,
    re.VERBOSE,
)
# Labels and documentation tags have those shapes, and are for people. A tag with a {type} is checked.
_FOR_PEOPLE = re.compile(
    r"""
      (?: todo | fixme | xxx | hack | bug | n\.?b\.? | notes? | notice | warn(?:ing)? | caution | important
        | attention | tip | hint | see | ref(?:erence)?s? | e\.?g\.? | i\.?e\.? | examples? | usage | authors?
        | date | copyright | reason | why | step\d* | case\d* | args | returns? )\s*:
    | @(?: param | tparam | returns? | retval | brief | details | note | see | throws? | exception | author
        | file | copyright
        | since | warning | todo | code | endcode | ingroup | par | li | li[nb]k | date | version
        | desc(?:ription)? | example | attention | pre | post | remarks? | sa | ref | [abcep] )\b(?!\s*\{)
    """,
    re.VERBOSE | re.IGNORECASE,
)
_NEXT_LINE = re.compile(r"(?i)next-?line|@ts-|pyre-|lint-(?:ignore|fixme)|suppress|disable-next")
_LONGEST_SEARCHED = 500  # characters of a line; this bounds the patterns' backtracking
_WORDS_OF_A_SENTENCE = 6


def directive_in(marked: str, words: str, has_sentences: bool) -> Directive | None:
    """Takes one line of a comment, with its mark and without."""
    words = words[:_LONGEST_SEARCHED]
    if _VERBATIM.match(marked[:_LONGEST_SEARCHED]):
        return Directive.VERBATIM
    if _FOR_A_LINE.search(words):
        return Directive.FOR_THE_NEXT_LINE if _NEXT_LINE.search(words) else Directive.FOR_ITS_LINE
    if _BY_NAME.search(words):
        return Directive.PLAIN
    if _BY_SHAPE.match(words) and not _FOR_PEOPLE.match(words):
        is_sentence = has_sentences and len(words.split()) >= _WORDS_OF_A_SENTENCE
        return Directive.SENTENCE if is_sentence else Directive.PLAIN
    return None

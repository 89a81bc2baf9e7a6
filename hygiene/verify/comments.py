"""Comments that a tool may read, known by name or by shape."""

import re
from collections import defaultdict
from collections.abc import Iterator

from hygiene.verify.tokens import Token, unsure

REASON = "a comment that a tool may read differs, or applies to other code"

# These work only as they are spelled, from the comment's mark on, and some only in the first column.
_VERBATIM = re.compile(
    r"""
      \#(?: [A-Z]{2,}\s+- | \$\s+- )                                # batch schedulers: #SBATCH -n, #$ -cwd
    | \#(?: ! | @ | :schema | compdef\b | autoload\b | [a-z]+(?:-[a-z]+)+$ )   # #cloud-config and its kin
    | \#\s*(?: (?:cmakedefine\w*|define|undef|ifn?def)\s+[A-Z_]{2} | include\s*[<"] )  # a template of C
    | //(?: [a-z]+:[a-z] | (?:line|export|extern)\s\S+$ | [\#@]\s\w+= )        # //go:build, source maps
    | [!*cC][A-Za-z]*\$                                             # Fortran: !$omp, !DIR$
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
    | \b(?: yamllint\ disable | expected-(?:error|warning|note|remark) | dg-[a-z]+\b | coverity\[ )
    | @ts-[a-z] | @(?:manual|lint-ignore)\b
    """,
    re.VERBOSE,
)
_BY_NAME = re.compile(
    r"""
      ^(?i: (?:else,?\s+|intentional(?:ly)?\s+)? -?falls?[\s-]*thr(?:ough|u) | no\s?break\W*$ )
    | ^(?: shellcheck\s+\w+= | noinspection\s | (?:jshint|jslint|eslint|globals?|exported)\s+[\w$-]+\s*[:,] )
    | ^(?: /?ko\s+\w+: | /ko$ | end(?:build|inject|bower)$ | (?:BEGIN|END)\ INIT\ INFO | %% | \+build\s )
    | ^(?: cython | distutils | vim? | ex | chkconfig | renovate | yaml-language-server ):
    | coding[:=] | -\*-.*-\*- | @generated\b | DO\ NOT\ EDIT | \\u000[aAdD]
    """,
    re.VERBOSE,
)
_BY_SHAPE = re.compile(
    r"""
      [A-Z][A-Z0-9_]+(?:-[A-Z0-9_]+)*(?:\{\w+\})?:(?!:)             # RUN:, CHECK-NEXT:
    | \+?[\w.-]+:(?![:/])\s*\S+(?:\s+\S+){0,2}$                     # tool: a few words
    | \+?[\w.-]+:(?![:/])\s*(?:[\w.-]+=\S|--?[a-z])                 # tool: key=value, tool: --flag
    | (?:[\w.-]+\s)?[\w.-]+=\S+$                                    # key=value, tool key=value
    | [@$]?[\w./-]+[\s:-](?:disable|enable|ignore|skip|suppress|off|on|start|begin|end)
        (?:[-=:\[(]\S*)?(?:\s+\S+)?$                                # tool off, tool-ignore rule
    | [\w.]+(?:-[\w.]+)*-(?:disable|enable|ignore)\b
    | [@\#]__\w+__ | [@$][A-Za-z] | \#\s*sourceMappingURL           # annotations
    | <[a-z-]+\s+[a-z-]+=                                           # <reference path=...
    | [A-Z]+(?:[_.-][A-Z]+)*[_.-](?:BEGIN|END|START|STOP|ON|OFF|LINE)\b | (?:BEGIN|END)[_-][A-Z]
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
        | file | since | warning | todo | code | endcode | ingroup | par | li | li[nb]k | date | version
        | desc(?:ription)? | example | attention | pre | post | remarks? | sa | ref | [abcep] )\b(?!\s*\{)
    """,
    re.VERBOSE | re.IGNORECASE,
)
_NEXT_LINE = re.compile(r"(?i)next-?line|@ts-|pyre-|lint-(?:ignore|fixme)|suppress|disable-next")
_LONGEST_SEARCHED = 500  # characters of a line; this bounds the patterns' backtracking


def acting_comments(comments: list[Token], program: list[Token], data: bytes) -> Iterator[Token]:
    """An unsure token for each line of a comment that may act. Its key tells what it applies to."""
    source_lines = data.split(b"\n", comments[-1].line + 1) if comments else []
    code_on: dict[int, int] | None = None
    for each in comments:
        for number, line in enumerate(each.value.split("\n"), each.line):
            text = line.strip()
            words = text.removeprefix("<!--").removesuffix("-->").removesuffix("*/").lstrip("#/*!;").strip()
            start = words[:_LONGEST_SEARCHED]
            if number == each.line and _VERBATIM.match(text[:_LONGEST_SEARCHED]):
                source = source_lines[number - 1] if number <= len(source_lines) else b""
                place = (each.key, number == 1, source.startswith((b" ", b"\t")))
                yield unsure(text, number, REASON)._replace(key=hash(place))
            elif _FOR_A_LINE.search(start):
                code_on = code_on or _code_by_line(program)
                covered = (number, number + 1) if _NEXT_LINE.search(start) else (number,)
                code = tuple(code_on.get(line_number, 0) for line_number in covered)
                yield unsure(words, number, REASON)._replace(key=hash((each.key, code)))
            elif _BY_NAME.search(start) or (_BY_SHAPE.match(start) and not _FOR_PEOPLE.match(start)):
                yield unsure(words, number, REASON)._replace(key=each.key)


def _code_by_line(program: list[Token]) -> dict[int, int]:
    """For each line, a hash of which tokens start on it."""
    indexes = defaultdict(list)
    for index, token in enumerate(program):
        indexes[token.line].append(index)
    return {line: hash(tuple(on_it)) for line, on_it in indexes.items()}

"""Whether a line of a comment is meant for people. Each function takes the text after the comment's mark."""

import re

_LONGEST_SEARCHED = 500  # characters of a line; this bounds the patterns' backtracking
_WORDS_OF_A_SENTENCE = 6

# These may stand anywhere in a sentence, with or without a blank after the mark, and cover a line of code.
_SUPPRESSION = re.compile(
    r"""
      \b(?: (?i:noqa|nolint|nosec|nosonar|nosemgrep|nopep8|nopmd|nocover) | NOLINT\w+ | [LG]COVR?_EXCL )
    | (?:^|\#\s*) (?: type | pragma | fmt | isort | yapf | ty ):
    | \b(?: pylint | pyright | mypy | pytype | ruff | flake8 | rubocop | hygiene | codespell | doctest ):
    | \b(?: eslint-[a-z] | pyre-[a-z] | lint-(?:ignore|fixme) | IWYU\ pragma | cppcheck-suppress )
    | @ts-[a-z] | coding[:=]
    """,
    re.VERBOSE,
)
_ABOUT_THE_NEXT_LINE = re.compile(r"(?i)next-?line|@ts-|pyre-|lint-(?:ignore|fixme)|suppress|[ -]next\b")
# Directives that would pass for prose.
_IN_PLAIN_WORDS = re.compile(
    r"""
      ^(?i: (?:else,?\s+|intentional(?:ly)?\s+)? -?falls?[\s-]*thr(?:ough|u) | no\s?break\W*$ )
    | ^(?: noinspection\s | (?:jshint|jslint|eslint|globals?|exported)\s+[\w$-]+\s*(?:[:,]|$) )
    | ^(?: Deprecated: | (?:BEGIN|END)\ INIT\ INFO | pragma\s | omp\s | (?:end)?region\b | import\ " )
    | DO\ NOT\ EDIT
    """,
    re.VERBOSE,
)
_IN_PLAIN_WORDS_AT_THE_MARK = re.compile(
    r"""
      (?: export | extern | line | sys | compdef | autoload | define | undef | ifn?def ) (?:\s|$)
    | [@~=|:^?&] (?![-=~^])                                     # a longer mark: #@, //=
    | [A-Z]{2,}\s+[-\w]                                         # batch schedulers: #SBATCH, #PBS
    """,
    re.VERBOSE,
)
_CAPITAL_LABEL = r"[A-Z][A-Z0-9_]* (?:-[A-Z0-9_]+)* (?:\{\w+\})? :(?!:)"  # RUN:, CHECK-NEXT:
_SWITCH = r"(?: disable | enable | ignore | skip | suppress | off | on | start | begin | end )"
_SHAPED = re.compile(
    rf"""
      [!%@$+<\[:] \S | [%$]                                     # a sign first: !make, [win], +build
    | {_CAPITAL_LABEL}
    | [A-Z]\w* (?:-[A-Z]\w*)+ :\s                               # Required-Start: and other headers
    | [A-Za-z][\w.-]* :(?![:/]) (?: \S | \s+\S+ (?:\s+\S+){{0,2}} $ )    # tool:word, tool: a few words
    | [a-z]+ \s [a-z]+ :\s+ \S+ $                             # tool key: value
    | [a-z][\w.-]* (?: :$ | -[\w.]+$ )                          # a key, or cloud-config
    | (?:[\w.-]+:?\s+)? [\w.-]+=\S                              # key=value, tool key=value
    | [\w./-]+ [\s:-] {_SWITCH} (?:[-=:\[(]\S*)? (?:\s+\S+)? $  # tool off, tool ignore next
    | (?![A-Z][a-z]+\s) \w+ \s (?:disable|ignore|suppress) (?:\s+\S+){{2,3}} $   # tool ignore next 3
    | (?:[A-Z]+\s){{0,3}} (?:BEGIN|END|START) \b                    # a marked region
    | [a-z]{{4,}} \[ [a-z_-]{{3,}} \]                               # tool[rule]
    | (?:[a-z]+|[A-Z]+) \s ["`] .* ["`] $                         # want "a message"
    | [\w.-]+ -(?:disable|enable|ignore)\b
    | -\*- | \#\S
    """,
    re.VERBOSE,
)
_LEADING_LABEL = re.compile(rf"^{_CAPITAL_LABEL}", re.VERBOSE)

# Labels and documentation tags have those shapes too. A tag with a {type} is checked by a compiler.
_FOR_PEOPLE = re.compile(
    r"""
      (?: todo | fixme | xxx | hack )\b (?:\([^)]*\))? :?
    | (?: bug | n\.?b\.? | notes? | notice | warn(?:ing)? | caution | important | attention | tip | hint | see
        | ref(?:erence)?s? | e\.?g\.? | i\.?e\.? | examples? | usage | authors? | date | reason | why
        | step\d* | case\d* | args | returns? ) \s*:
    | [@\\](?-i: t?param | returns? | retval | brief | details | note | see | throws? | exception | author
        | file | since | warning | todo | code | endcode | ingroup | par | li | link | date | version
        | desc(?:ription)? | example | attention | pre | post | remarks? | sa | ref | [abcep] )\b
      (?!\s+\[|\s*\{)
    | (?:end\s+(?:of\s+)?)? (?:anonymous\s+)? namespace (?:\s+[\w:]+)? $    # after a closing brace
    | <?https?://\S+$
    """,
    re.VERBOSE | re.IGNORECASE,
)
_LICENCE = re.compile(r"(?i)@?copyright\b|©|\(c\)\s|SPDX-[\w-]+:|@?licen[cs]e(?:[:\s]|$)")
_LEGAL_WORD = re.compile(r"(?i)\b(?:copyright|licen[cs]ed?|warrant(?:y|ies))\b")
_BLOCK_OPENER = re.compile(r"\[(?!\d)|%%|BEGIN\b")
_ORNAMENT = re.compile(r"[-=*#/~_+]{3,}|^(?:[-*+•]|\d+[.)])\s")
_QUOTED_CODE = re.compile(r"`+[^`]+`+")
_PUNCTUATION = "\"'`*()“”‘’«».,;:!?…"  # noqa: RUF001
_WORD = re.compile(r"[^\W\d_]+(?:[-/.'\u2019][^\W\d_]+)*")
_NEITHER_WORD_NOR_CODE = re.compile(
    r"[A-Z][A-Z\d]*s?|v?\d[\d.,-]*[a-z%]{0,2}|#\d+|[-\u2013\u2014&]*|https?://\S+"
)
_UNSPACED_SCRIPT = re.compile(r"[\u0e00-\u0eff\u3040-\u9fff\uac00-\ud7af]{2}")  # Thai, Chinese and so on
_STARTS_WITH_A_SIGN = re.compile(r"[@~=|:^?&](?![-=~^])")
_OPERATORS = {"=", "|", "->", "=>", "&&", "||", "==", ":="}
_ENDS_IN_A_CALL = re.compile(r"\w\((?!s\)|[cC]\))[^()]+\)$")
_ENDS_AS_CODE = re.compile(r"(?:[{}\\]|[^a-z];|\):)$")
# What a tool may pick out of a sentence.
_MARKUP = re.compile(
    r"""
      (?<!\S) (?: [@$%][\w{(] | --?[A-Za-z] | \[(?!\d+\]) | \#(?!\d) ) \S*
    | (?<!\S) [\w.-]++ (?: = | :(?![:/]) ) [^\s*]\S*
    | (?<!\S) \w++ -> \w+
    | \{[{%\#] | [}%\#]\} | <[%?] | [%?]> | \\u[0-9a-fA-F]{4}
    """,
    re.VERBOSE,
)


def is_suppression(text: str) -> bool:
    return bool(_SUPPRESSION.search(text))


def is_legal(text: str) -> bool:
    return bool(_LEGAL_WORD.search(text))


def opens_a_block(text: str) -> bool:
    """Whether the lines after this directive may be its input, as with cog's `[[[cog`."""
    return bool(_BLOCK_OPENER.match(text))


def is_about_the_next_line(text: str) -> bool:
    return bool(_ABOUT_THE_NEXT_LINE.search(text))


def is_directive(text: str, touches_mark: bool = False) -> bool:
    """Whether it is worded as for a tool. A line can be neither that nor prose, as disused code is."""
    if is_suppression(text):
        return True
    text = text[:_LONGEST_SEARCHED]
    if _FOR_PEOPLE.match(text) or _LICENCE.match(text) or _ORNAMENT.fullmatch(text):
        return False
    at_the_mark = touches_mark and _IN_PLAIN_WORDS_AT_THE_MARK.match(text)
    return bool(at_the_mark or _IN_PLAIN_WORDS.search(text) or _SHAPED.match(text))


def is_prose(text: str) -> bool:
    """Takes a line that is no directive."""
    if _FOR_PEOPLE.match(text) or _LICENCE.match(text):
        return True
    text = _QUOTED_CODE.sub("CODE", _ORNAMENT.sub(" ", text)).strip()
    words = text.split()
    if (
        is_code(text)
        or _ENDS_AS_CODE.search(text)
        or (len(words) < _WORDS_OF_A_SENTENCE and text.endswith(";"))
    ):
        return False
    if not words or _UNSPACED_SCRIPT.search(text):
        return True
    if len(words) == 1 and len(text) > 2 and text.isalpha() and text.islower():
        return False  # as likely a tool's keyword
    if len(words) > 3 and text.isupper():  # a disclaimer
        words = text.lower().split()
    bare = [word.strip(_PUNCTUATION) for word in words]
    plain = sum(1 for word in bare if _is_plain(word))
    names = sum(1 for word in bare if not _is_plain(word) and not _NEITHER_WORD_NOR_CODE.fullmatch(word))
    return plain > names


def is_code(text: str) -> bool:
    """Whether it cannot even be a line of a licence, such as an address."""
    words = text.split()
    if _STARTS_WITH_A_SIGN.match(text):
        return True
    if len(words) >= _WORDS_OF_A_SENTENCE:
        return False
    return bool(markup_in(text) or _OPERATORS.intersection(words) or _ENDS_IN_A_CALL.search(text))


def is_sentence(text: str) -> bool:
    """Whether it is long enough to be wrapped, and prose but for a label."""
    text = _LEADING_LABEL.sub("", text).strip()
    return len(text.split()) >= _WORDS_OF_A_SENTENCE and not is_directive(text) and is_prose(text)


def markup_in(text: str) -> list[str]:
    label = _FOR_PEOPLE.match(text) or _LICENCE.match(text)
    return _MARKUP.findall(text[label.end() :] if label else text)


def _is_plain(word: str) -> bool:
    if "." in word and len(word) > len("e.g"):
        return False
    return bool(_WORD.fullmatch(word)) and (
        word.islower() or word[1:].islower() or (len(word) > 1 and word.istitle())
    )

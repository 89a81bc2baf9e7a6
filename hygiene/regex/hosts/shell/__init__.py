"""Shell: grep, sed, awk and `[[ =~ ]]`. The grammar waits until a call may be at fault."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from hygiene.core.lazy import load
from hygiene.languages.lines import line_start
from hygiene.languages.patterns import verbose
from hygiene.languages.source import Source

if TYPE_CHECKING:
    from hygiene.regex.site import Site

_LONGEST_CALL = 1000
_MENTION = re.compile(rb"grep|sed|awk|=~")
_PROGRAM = re.compile(rb"(?:[^a-z0-9]|\A)[ezgmn]?(?:grep|sed|awk)(?:_?(?:binary|bin|cmd|prog|path|exe))?\b")
_COMMENT = re.compile(rb"""[ \t]*+\#[^'"`)\n]*+\Z""")
_PLAIN_CALL = verbose(
    rb"""(?: grep (?&name_end) (?: -[EFGHILPRchilnoqrsvwx]++ (?&gap) )*+ (?: -e (?&gap) )? (?&grep_pattern)
           | sed (?&name_end) (?: -[Enri]++ (?&gap) )*+ (?: -e (?&gap) )? (?&sed_script)
           | awk (?&name_end) (?: -F (?: [:=,] | ['"] . ['"] ) (?&gap) )? ' [^'/]++ '
         ) (?: (?&gap) (?&file) )*+ [ \t]*+ (?: \d?> | [\n|;&)`<] | \Z )""",
    gap=rb"[ \t]++",
    name_end=rb"[})]? (?&gap)",
    text=rb"[\w =:,<>\#%.-]",
    grep_pattern=rb"""(?P<grep_quote>['"]) \^? (?! - ) (?: (?&text) | / )++ (?P=grep_quote) | \w [\w./-]*+""",
    sed_script=rb"""(?P<sed_quote>['"])
        (?: s / \^? (?&text)++ / (?&text)*+ / g? | / \^? (?&text)++ / [dp] | \d++ [dpq] ) (?P=sed_quote)""",
    file=rb""" (?! "?- ) (?: [\w./*${}"-] )++ """,
)


def sites(source: Source) -> Iterable["Site"]:
    return load(f"{__name__}.reader:sites")(source) if may_be_at_fault(source.text) else ()


def may_be_at_fault(script: bytes) -> bool:
    """False if each mention of a program is part of another word, a comment, or a call with plain text."""
    lowered = script.lower()  # `$GREP` counts too
    for mention in _MENTION.finditer(lowered):
        start = mention.start()
        if mention[0] != b"=~" and not any(_PROGRAM.match(lowered, max(start - back, 0)) for back in (1, 2)):
            continue
        is_plain = _PLAIN_CALL.match(mention[0] + script[mention.end() : mention.end() + _LONGEST_CALL])
        if not is_plain and not _COMMENT.match(script, line_start(script, start), start):
            return True
    return False

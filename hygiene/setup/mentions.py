"""Finds the lines that still use the code of a retired entry, or the id of a retired hook."""

import os
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from hygiene.files.target import Target
from hygiene.setup.document import text_at

_MAX_SHOWN = 120
# In a program, a word such as NEWLINE nearly always means something else.
_PROGRAMS = (".py", ".pyi", ".c", ".cc", ".cpp", ".h", ".hpp", ".cu", ".js", ".ts", ".rs", ".go", ".java")


class Runner(NamedTuple):
    sign: bytes
    """A regex for text that is about this runner."""
    advice: str


LINTRUNNER = Runner(
    rb"(?i)lintrunner|--take\b|--skip\b",
    "lintrunner aborts when `--take` or `--skip` names a retired code; name our entries instead",
)
PRE_COMMIT = Runner(rb"(?i)pre.commit|\bprek\b|\bskip\b", "the hook that does its job is `hygiene`")


def mentions(
    runner: Runner, retired: Collection[str], targets: Sequence[Target], edited: Mapping[str, bytes]
) -> Iterator[str]:
    """`edited` has the planned text of the files that `init` changes."""
    if not retired:
        return
    words = [name.encode() for name in retired]
    use = re.compile(rb"(?<![\w-])(?:%b)(?![\w-])" % b"|".join(map(re.escape, words)))
    sign = re.compile(runner.sign)
    for target in targets:
        data = edited.get(target.location) or text_at(target.location)
        if not any(word in data for word in words):
            continue
        if not sign.search(data) and not sign.search(os.fsencode(target.name)):
            continue
        for number, (previous, line) in enumerate(pairwise([b"", *data.split(b"\n")]), 1):
            found = dict.fromkeys(use.findall(line))
            if not found or (target.name.endswith(_PROGRAMS) and not _is_argument(previous, line, sign)):
                continue
            if target.location in edited and _is_ours_or_retired(line):
                continue
            text = line.decode(errors="replace").strip()[:_MAX_SHOWN]
            yield f"{target.name}:{number}: uses {b', '.join(found).decode()}: {text}"


def _is_argument(previous: bytes, line: bytes, sign: re.Pattern[bytes]) -> bool:
    return bool(sign.search(line) or (previous.rstrip().endswith(b",") and sign.search(previous)))


def _is_ours_or_retired(line: bytes) -> bool:
    return line.lstrip().startswith(b"#") or b"--only=" in line or b"--leave=" in line

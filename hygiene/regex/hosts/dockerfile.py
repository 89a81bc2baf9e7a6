"""Dockerfile: the shell of `RUN`, also as a heredoc."""

import re
from collections.abc import Iterator

from hygiene.languages.scanners.dockerfile import Instruction, escape_of, instructions
from hygiene.languages.source import Source
from hygiene.regex.hosts import may_run_a_pattern
from hygiene.regex.hosts.shell.embedded import script_sites
from hygiene.regex.hosts.shell.script import EmbeddedScript
from hygiene.regex.site import Site
from hygiene.regex.text import Character, joined, plain, verbatim

_OPTIONS = re.compile(r"\s*+(?:--\S++\s++)*+")
_SCRIPT_IN_HEREDOC = re.compile(r"""<<-?["']?\w++["']?(?:[ \t]++(?:ba)?sh\b.*+)?""")


def sites(source: Source) -> Iterator[Site]:
    return script_sites(source, _scripts(source.text) if escape_of(source.text) == b"\\" else ())


def _scripts(text: bytes) -> Iterator[EmbeddedScript]:
    is_posix = is_gnu = True
    for instruction in instructions(text):
        written = text[instruction.lines[0][0] : instruction.end]
        if instruction.name == b"FROM":
            is_gnu = is_gnu and b"alpine" not in written  # a later stage may be built on this one
        elif instruction.name == b"SHELL":
            is_posix = not re.search(rb"(?i)powershell|pwsh|cmd", written)
        elif instruction.name == b"RUN" and is_posix and may_run_a_pattern(written):
            yield EmbeddedScript(text, _script(text, instruction), is_gnu)


def _script(text: bytes, run: Instruction) -> list[Character]:
    characters: list[Character] = []
    for start, end in run.lines:
        characters += plain(text, start, end - 1 if text.endswith(b"\\", start, end) else end, verbatim)
    options = _OPTIONS.match(joined(characters))
    characters = characters[options.end() if options else 0 :]
    if run.heredocs and _SCRIPT_IN_HEREDOC.fullmatch(joined(characters)):
        return [each for each in plain(text, *run.heredocs, verbatim) if each.value != "\r"]
    return [] if joined(characters[:2]) == '["' else characters

"""Shell inside other files: a Make recipe, a Dockerfile's `RUN`, a workflow's `run:`."""

import re
from collections.abc import Iterable, Iterator

from hygiene.languages.regions import Kind
from hygiene.languages.scanners.shell import scan
from hygiene.languages.source import Source
from hygiene.regex.hosts import may_run_a_pattern
from hygiene.regex.hosts.shell.script import EmbeddedScript
from hygiene.regex.site import Site
from hygiene.regex.text import plain, unescape, verbatim
from hygiene.regex.tree import HOLE

# The body of a `define` may be expanded once more, which halves its `$$` again.
_RECIPE = re.compile(
    rb"""^[ ]*+(?:(?:override|export)[ \t]++)?define[ \t](?s:.*?)(?:^[ ]*+endef|\Z)
    |^\t[ \t@+-]*+(?P<script>(?:[^\\\n]++|\\\r?\n|\\.?)*+)
    |^(?:[^\\\n]++|\\\r?\n|\\.?)++""",
    re.VERBOSE | re.MULTILINE,
)
_MAKE_SYNTAX = re.compile(
    r"""\$\$ | (?<=\n)\t | \r
    |\$\( (?:[^()]++|\( (?:[^()]++|\( (?:[^()]++|\([^()]*+\))*+ \))*+ \))*+
        (?:\)|(?s:.*))  # unclosed, or nested more deeply: the rest is unknown
    |\$\{ (?:[^{}]++|\{[^{}]*+\})*+ \}?
    |\$.""",
    re.VERBOSE,
)
_CONTINUATION = r"\\[ \t]*+\r?\n(?:[ \t]*+(?:\#[^\n]*+)?\r?\n)*+"
_INSTRUCTION = re.compile(
    rb"""^(?:\xef\xbb\xbf)?[ \t]*+(?:onbuild[ \t]++)?(?P<name>from|shell|run)[ \t]++
    (?:--\S++(?:[ \t]|%(continuation)b)++)*+
    (?:<<-?["']?(?P<word>\w++)["']?(?:[ \t]++(?:ba)?sh\b[^\n]*+)?\r?\n
        (?P<heredoc>(?s:.*?)) (?:^\t*+(?P=word)\r?$|\Z)
      |(?P<arguments>(?:[^\\\n]++|%(continuation)b|\\)*+))"""
    % {b"continuation": _CONTINUATION.encode()},
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)
_DOCKER_SYNTAX = re.compile(_CONTINUATION + r"|\r")
_CARRIAGE_RETURN = re.compile(r"\r")
_OTHER_ESCAPE = re.compile(rb"(?im)#[ \t]*escape[ \t]*=[ \t]*`")


def make_sites(source: Source) -> Iterator[Site]:
    text = source.text
    if b".RECIPEPREFIX" in text:
        return iter(())
    recipes = (
        unescape(plain(text, *line.span("script"), _doubling_dollars), _MAKE_SYNTAX, _make_value)
        for line in _RECIPE.finditer(text)
        if line["script"] and may_run_a_pattern(line["script"])
    )
    return script_sites(source, (EmbeddedScript(text, recipe) for recipe in recipes))


def dockerfile_sites(source: Source) -> Iterator[Site]:
    return iter(()) if _OTHER_ESCAPE.search(source.text) else script_sites(source, _run_instructions(source))


def script_sites(source: Source, scripts: Iterable[EmbeddedScript]) -> Iterator[Site]:
    programs = None
    for script in scripts:
        from hygiene.regex.hosts.shell import ScriptReader
        from hygiene.regex.hosts.shell.programs import Programs

        programs = programs or Programs(source.text)
        yield from ScriptReader(script, scan(script.text), programs).sites(notes=[])


def _run_instructions(source: Source) -> Iterator[EmbeddedScript]:
    text = source.text
    is_posix = is_gnu = True
    for instruction in _INSTRUCTION.finditer(text):
        if source.regions.at(instruction.start("name")) is not Kind.CODE:
            continue
        name, arguments = instruction["name"].lower(), instruction["arguments"] or b""
        if name == b"from":
            is_gnu = is_gnu and b"alpine" not in arguments  # a later stage may be built on this one
        elif name == b"shell":
            is_posix = not re.search(rb"(?i)powershell|pwsh|cmd", arguments)
        elif is_posix and not arguments.startswith(b'["') and may_run_a_pattern(instruction[0]):
            part, syntax = ("arguments", _DOCKER_SYNTAX) if arguments else ("heredoc", _CARRIAGE_RETURN)
            characters = plain(text, *instruction.span(part), verbatim)
            yield EmbeddedScript(text, unescape(characters, syntax, lambda _: ""), is_gnu)


def _doubling_dollars(text: str) -> str:
    return text.replace("$", "$$")


def _make_value(syntax: re.Match[str]) -> str:
    if syntax[0] == "$$":
        return "$"
    return HOLE if syntax[0].startswith("$") else ""

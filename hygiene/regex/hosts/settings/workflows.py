"""The `run:` scripts of a GitHub workflow, or of a composite action."""

import re
from collections import defaultdict
from collections.abc import Iterator

from hygiene.languages.source import Source
from hygiene.regex.hosts import may_run_a_pattern
from hygiene.regex.hosts.settings import yaml
from hygiene.regex.hosts.settings.document import Document, Path, key_of
from hygiene.regex.hosts.shell.embedded import script_sites
from hygiene.regex.hosts.shell.script import EmbeddedScript
from hygiene.regex.site import Site
from hygiene.regex.text import unescape
from hygiene.regex.tree import HOLE

_RUN = re.compile(r"(?:jobs\.[^.]+|runs)\.steps\.run")
_EXPRESSION = re.compile(r"(?s)\$\{\{.*?(?:\}\}|\Z)")
_POSIX_SHELL = re.compile(rb"(?:\S*/)?(?:ba)?sh\b")


def sites(source: Source) -> Iterator[Site]:
    return script_sites(source, _scripts(source.text, yaml.read(source.text)))


def _scripts(text: bytes, document: Document) -> Iterator[EmbeddedScript]:
    systems: defaultdict[Path, list[bytes]] = defaultdict(list)
    for path, value in document.items():
        if path[3:4] in (("runs-on",), ("container",)):
            systems[path[:3]].append(value.raw.lower())
    system_of = {job: b" ".join(names) for job, names in systems.items()}
    for path, value in document.items():
        if _RUN.fullmatch(key_of(path)) and may_run_a_pattern(value.raw):
            system = system_of.get(path[:-3], b"")
            shell = (
                document.beside(path, "shell")
                or document.beside(path[:-2], "defaults", "run", "shell")
                or document.beside(path[:2], "defaults", "run", "shell")
                or (b"pwsh" if b"windows" in system else b"bash")
            )
            if _POSIX_SHELL.match(shell):
                script = unescape(value.characters(), _EXPRESSION, lambda _: HOLE)
                yield EmbeddedScript(text, script, is_gnu=b"macos" not in system and b"alpine" not in system)

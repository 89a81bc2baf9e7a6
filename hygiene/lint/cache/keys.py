"""Numbers that change whenever something does that every file's result depends on. None holds a location."""

import os
import sys
from collections.abc import Iterable, Iterator
from zlib import adler32, crc32

import stringzilla

import hygiene
from hygiene.files import git
from hygiene.files.paths import locate
from hygiene.files.repository import common_folder, ignores_case
from hygiene.files.target import CONFIG_NAMES
from hygiene.files.tree import DISK, judged
from hygiene.settings.model import BASELINE_NAME

_BEARING_ON_OTHERS = (*CONFIG_NAMES, BASELINE_NAME)


def digest(data: str | bytes) -> int:
    """Python's own hash of a text differs in each process."""
    data = data.encode(errors="surrogatepass") if isinstance(data, str) else data
    return crc32(data) << 32 | adler32(data)


def settings_files(names: str) -> list[str]:
    """Of names that each stand between two NULs."""
    lowered = names.encode("ascii", "replace").lower()  # the offsets stay
    found = []
    for base in _BEARING_ON_OTHERS:
        at = -1
        while (at := stringzilla.find(lowered, base.encode() + b"\0", at + 1)) >= 0:
            found.append(names[names.rindex("\0", 0, at) + 1 : at + len(base)])
    return found


def settings_key(root: str, names: Iterable[str]) -> int:
    facts: list[object] = [ignores_case(root), sorted(git.clean_filters(root))]
    facts.append(DISK.read(f"{common_folder(root)}/info/attributes"))
    for name in names:
        data = judged().read(location := locate(root, name))
        if data is not None and (
            not name.endswith("pyproject.toml") or b"hygiene" in data.replace(b"\0", b"")
        ):
            facts.append((name, digest(data), judged().is_link(location)))
    return digest(repr(facts))


def installation_key(known: tuple[int, int]) -> tuple[int, int]:
    """One for the times of our modules, and one for their text, which is read only when the first is new.

    Two commits can bear one version number, and a parser can be upgraded alone.
    """
    modules = sorted(_modules(os.path.dirname(hygiene.__file__)))
    folders = [entry for entry in sys.path if entry.endswith("-packages") and os.path.isdir(entry)]
    stamps = [
        (each.st_ctime_ns, each.st_mtime_ns, each.st_ino) for each in map(os.stat, (*modules, *folders))
    ]
    stamp = hash((digest(sys.version), *stamps))
    if stamp == known[0]:
        return known
    libraries = sorted(
        name for folder in folders for name in os.listdir(folder) if name.endswith(".dist-info")
    )
    texts = [DISK.read(module) or b"" for module in modules]
    return stamp, digest(b"\0".join([repr((sys.version, libraries)).encode(), *texts]))


def _modules(folder: str) -> Iterator[str]:
    for entry in os.scandir(folder):
        if entry.name.endswith(".py"):
            yield entry.path
        elif entry.name != "__pycache__" and entry.is_dir():
            yield from _modules(entry.path)

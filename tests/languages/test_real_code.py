"""Real code, with a blank added to its lines, keeps its meaning. FUZZ_EXAMPLES widens the sample."""

import os
import random
import re
import shutil
import sysconfig
from pathlib import Path

import oracles
import parsers
import pytest
from support import fixed, need, report_on, source_of

from hygiene.languages.regions import Kind

SAMPLE = int(os.environ.get("FUZZ_EXAMPLES", 25))


def sample(paths):
    paths = sorted(path for path in paths if path.is_file() and not path.is_symlink())
    return random.Random(0).sample(paths, min(SAMPLE, len(paths)))


def python_files():
    return (
        path for path in Path(sysconfig.get_path("stdlib")).rglob("*.py") if "site-packages" not in path.parts
    )


def cmake_files():
    need("cmake")
    return Path(shutil.which("cmake")).resolve().parent.parent.glob("share/cmake*/Modules/**/*.cmake")


def shell_files():
    need("bash")
    for folder in ("/usr/bin", "/usr/sbin", "/usr/lib/git-core", "/etc", "/var/lib/dpkg/info"):
        for path in Path(folder).glob("*"):
            if path.is_file() and os.access(path, os.R_OK):
                with path.open("rb") as file:
                    if re.match(rb"#! ?/\S*(/env )?\b(ba)?sh\b", file.read(40)):
                        yield path


def cpp_files():
    need("g++")
    return Path("/usr/include").rglob("*.h")


def cmake_tokens(data):
    nodes = parsers.nodes("cmake", data + b"\n")
    return nodes and [node.text for node in nodes if node.type in ("argument", "identifier")]


def without_directives(data):
    """So that no header is needed, and no branch is left out."""
    return oracles.preprocessed(re.sub(rb"(?m)^([ \t]*)#", rb"\1@", data).replace(b"__has_", b"has_"))


def dirtied(data):
    """Not after a backslash or a likely heredoc terminator, which would mostly leave nothing to parse."""
    return re.sub(rb"(?m)^(?!\t*[\w!-]+$)(.*[^\\\r\n]|)\n", rb"\1 \n", data)


@pytest.mark.parametrize(
    ("name", "files", "meaning"),
    [
        ("a.py", python_files, oracles.python),
        ("a.cmake", cmake_files, cmake_tokens),
        ("a.sh", shell_files, oracles.pretty_printed),
        ("a.h", cpp_files, without_directives),
    ],
)
def test_dirtied_code_survives_and_gets_clean(name, files, meaning):
    added = left = judged = 0
    for path in sample(files()):
        original = path.read_bytes()
        before = dirtied(original)
        if report_on(name, before).skipped or (expected := meaning(before)) is None:
            continue
        after = fixed(name, before, "whitespace")
        assert meaning(after) == expected, path
        assert fixed(name, after, "whitespace") == after, path
        judged, added, left = judged + 1, added + before.count(b" \n"), left + after.count(b" \n")
    if not judged:
        need(f"sample files like {name}")
    print(f"{name}: {judged} files, {added} blanks added, {left} kept")
    assert left < added / 3


def test_python_strings_are_where_libcst_sees_them():
    import libcst
    from libcst import metadata

    compared = 0
    for path in sample(path for path in python_files() if path.stat().st_size < 8000):
        data = path.read_bytes()
        if not data.isascii() or b"\r" in data or b"\f" in data or oracles.python(data) is None:
            continue
        regions = source_of("a.py", data).regions
        try:
            module = libcst.parse_module(data)
        except libcst.ParserSyntaxError:  # it rejects a few files that CPython accepts
            continue
        spans = metadata.MetadataWrapper(module).resolve(metadata.ByteSpanPositionProvider)
        for node, (start, length) in ((node, (span.start, span.length)) for node, span in spans.items()):
            if isinstance(node, libcst.SimpleString | libcst.FormattedStringText):
                assert set(regions.kinds[start : start + length]) <= {Kind.DATA, Kind.DOCUMENTATION}, path
                compared += 1
            elif isinstance(node, libcst.Comment):
                assert set(regions.kinds[start : start + length]) == {Kind.COMMENT}, path
    assert compared > 20

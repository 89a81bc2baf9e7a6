"""`check`, `fix` and `rule`, as a user runs them."""

import os
import pty
import subprocess

import click
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hygiene import __version__
from hygiene.cli.commands import fix
from hygiene.cli.lint_options import FIX_OPTIONS, LintOptions, read_plain_options

DIRTY = b"a = 1 \n"


def test_check_then_fix(repo):
    repo.commit({"a.py": b's = """a \n""" \n\n', "b.patch": DIRTY, "c.sh": b"a \\ \n"})
    assert "3 findings" in repo.hygiene("check", "--all", status=1).err
    assert repo.git("status", "--short") == b""
    done = repo.hygiene("fix", "--all", "-v", status=1)
    assert "2 fixed in 1 file, 1 left, 1 kept as data, 1 skipped" in done.err
    assert "literal-trailing-whitespace" in done.err and "b.patch: skipped: patch" in done.err
    assert repo.read("a.py") == b's = """a \n"""\n'
    repo.hygiene("fix", "--all", "--unsafe-fixes", status=0)
    assert repo.read("c.sh") == b"a \\\n"


def test_a_fix_keeps_the_mode_and_leaves_clean_files_alone(repo):
    repo.write({"a.sh": DIRTY, "b.sh": b"a\n"})
    (repo.path / "a.sh").chmod(0o751)
    clean = (repo.path / "b.sh").stat()
    repo.hygiene("fix", status=0)
    assert (repo.path / "a.sh").stat().st_mode & 0o777 == 0o751
    now = (repo.path / "b.sh").stat()
    assert (now.st_ino, now.st_mtime_ns) == (clean.st_ino, clean.st_mtime_ns)


def test_which_files(repo):
    repo.commit({"old.py": DIRTY, "d/old.py": DIRTY, "edited.py": b"", ".gitignore": b"ignored*\n"})
    assert "--all" in repo.hygiene("check", status=0).err
    repo.write(
        {"edited.py": DIRTY, "d/new.py": DIRTY, "d/ignored.py": DIRTY, "list": b"old.py\r\n\r\nd/new.py\r\n"}
    )
    assert repo.paths("--select=trailing-whitespace") == ["d/new.py", "edited.py"]
    assert repo.paths("--all") == ["d/old.py", "edited.py", "old.py"]
    assert repo.paths("--all", cwd="d") == ["../edited.py", "../old.py", "old.py"]
    assert repo.paths("d", "d/old.py") == ["d/new.py", "d/old.py"]
    assert repo.paths("@list", str(repo.path / "d/ignored.py")) == ["d/ignored.py", "d/new.py", "old.py"]


def test_names_that_look_like_something_else(repo):
    repo.write(
        {"@x.txt": DIRTY, "x.txt": b"nothing\n", "-x.txt": DIRTY, "--unsafe-fixes": b"", "a.sh": b"a \\ \n"}
    )
    assert repo.paths("@x.txt", "-x.txt") == ["-x.txt", "@x.txt"]
    repo.hygiene("fix", "--hook", "--unsafe-fixes", "a.sh", status=1)
    assert repo.read("a.sh") == b"a \\ \n"


def test_outside_git(folder):
    folder.write(
        {
            ".gitignore": b"build/\n*.txt\n",
            "d/.gitignore": b"!keep.txt\n",
            ".gitattributes": b"raw.py -whitespace\n",
        }
    )
    folder.write(dict.fromkeys(("a.py", "raw.py", "build/b.py", "c.txt", "d/keep.txt"), DIRTY))
    assert folder.paths("--all") == ["a.py", "d/keep.txt"]
    assert "--all" in folder.hygiene("check", status=2).err


@pytest.mark.parametrize(
    ("flags", "rules"),
    [
        ((), {"trailing-whitespace", "missing-final-newline", "regex-invalid"}),
        (("--select", "regex"), {"regex-invalid"}),
        (("--select", "tab,missing-final-newline"), {"tab", "missing-final-newline"}),
        (("--extend-select=tab", "--ignore=whitespace"), {"tab", "regex-invalid"}),
        (("--select=trailing-whitespace", "--ignore=whitespace"), {"trailing-whitespace"}),
    ],
)
def test_selection(repo, flags, rules):
    repo.write({"a.py": b'import re \nre.compile(\t"(")'})
    assert {rule for _, _, rule in repo.findings(*flags)} == rules


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("check", "--select", "tabs"), "`tab`"),
        (("check", "missing.py"), "missing.py: No such file"),
        (("check", "@missing"), "missing: No such file"),
        (("check", "--all", "a.py"), "--all"),
        (("check", "--diff"), "--diff"),
        (("fix", "--jobs", "0"), "--jobs"),
        (("rule", "nope"), "unknown rule"),
    ],
)
def test_bad_input(repo, arguments, cause):
    assert cause in repo.hygiene(*arguments, status=2).err


def test_line_endings_that_hide_findings_are_named(repo):
    repo.write({"a.cmake": b"a() \rb()\r", "b.sh": b"a \r\n"})
    assert "lines end in a lone CR (1)" in repo.hygiene("check", status=0).err
    assert "the CR after it" in repo.hygiene("check", "--select=literal-trailing-whitespace", status=1).out


def test_stdin(repo):
    repo.write({"hygiene.toml": 'exclude = ["out/"]\n'})
    assert repo.findings("-", "--stdin-filename=d/a.py", input=DIRTY) == [
        ("d/a.py", 1, "trailing-whitespace")
    ]
    assert repo.hygiene("fix", "-", "--stdin-filename=a.py", input=DIRTY, status=0).stdout == b"a = 1\n"
    assert repo.hygiene("fix", "-", "--stdin-filename=a.sh", input=b"a \\ \n", status=1).stdout == b"a \\ \n"


@pytest.mark.parametrize(
    ("flags", "text", "status"),
    [
        (("--stdin-filename=out/a.py", "--force-exclude"), DIRTY, 0),
        (("--stdin-filename=a.patch",), DIRTY, 0),
        (("--stdin-filename=a.py",), b"\0\xff \n", 0),
        (("--stdin-filename=a.py", "--select=nope"), DIRTY, 2),
        (("--stdin-filename=a.py", "--no-such-flag"), DIRTY, 2),
        (("--stdin-filename=a.sh",), b"a \n" + b'"$(' * 1000, 2),
    ],
)
def test_fix_on_stdin_always_prints_the_text(repo, flags, text, status):
    repo.write({"hygiene.toml": 'exclude = ["out/"]\n'})
    assert repo.hygiene("fix", "-", *flags, input=text, status=status).stdout == text


def on_terminal(repo, *command, **environment):
    ours, theirs = pty.openpty()
    process = subprocess.Popen(
        command,
        cwd=repo.path,
        stdout=theirs,
        stderr=theirs,
        env={**os.environ, "TERM": "xterm", **environment},
    )
    os.close(theirs)
    output = b""
    try:
        while piece := os.read(ours, 4096):
            output += piece
    except OSError:
        pass  # how Linux says that the other side has closed
    process.wait()
    os.close(ours)
    return output


def test_colour(repo):
    repo.write({"a.py": DIRTY})
    assert b"\x1b[" in on_terminal(repo, "hygiene", "check")
    assert b"\x1b[" not in on_terminal(repo, "hygiene", "check", NO_COLOR="1")
    assert b"\x1b[" not in repo.hygiene("check").stdout


def test_progress_shows_on_a_terminal_after_a_second(repo):
    repo.write({"a.py": DIRTY, "b.py": DIRTY})
    assert b"/2 files" not in on_terminal(repo, "hygiene", "check", "--select=tab")
    clock = "import itertools, time; time.monotonic = itertools.count().__next__"
    assert b"] 2/2 files" in on_terminal(
        repo, "python", "-c", f"{clock}; from hygiene.cli import main; main(['check'])"
    )


def test_version_help_and_completion(repo):
    assert repo.hygiene("--version", status=0).out == f"hygiene {__version__}\n"
    assert "--unsafe-fixes" in repo.hygiene("fix", "--help", status=0).out
    words = {
        "_HYGIENE_COMPLETE": "bash_complete",
        "COMP_WORDS": "hygiene check --select tab,tr",
        "COMP_CWORD": "3",
    }
    assert repo.hygiene(env=words, status=0).out.split() == ["plain,tab,trailing-whitespace"]


WORDS = [
    *(name for option in FIX_OPTIONS for name in option.names),
    "a",
    "json",
    "2",
    "-",
    "--",
    "--select=a",
    "--all=1",
    "-v=1",
    "--jobs=0",
    "--jobs=3",
]


@given(st.lists(st.sampled_from(WORDS), max_size=5))
def test_the_quick_option_reader_agrees_with_click(words):
    if plain := read_plain_options("fix", words):
        context = click.Context(fix.command)
        fix.command.parse_args(context, list(words))
        assert plain == LintOptions(**context.params)

"""A cached run gives what an uncached one would."""

import os
import random
import subprocess
import sys
import time

import pytest

from hygiene.lint.cache.file import CacheFile
from hygiene.lint.cache.keys import is_settled

CACHE = ".git/hygiene-cache"
CHECK = ("check", "--all", "-v")
# Says which files a run reads.
SPY = """\
import sys
from hygiene import cli
from hygiene.lint import pipeline
def read_file(location, real=pipeline.read_file):
    print("READ", location.rpartition("/")[2], file=sys.stderr)
    return real(location)
pipeline.read_file = read_file
cli.main(sys.argv[1:])
"""


def files_read(repo, *arguments, **options):
    done = repo.run(sys.executable, "-c", SPY, *(arguments or CHECK), **options)
    assert done.returncode in (0, 1), done.err
    return sorted(line[5:] for line in done.err.splitlines() if line.startswith("READ "))


def outcome(repo, *arguments):
    done = repo.run("hygiene", *arguments)
    return done.returncode, done.out, done.err


def test_a_second_run_reads_only_what_changed(repo):
    repo.commit({"a.py": "a = 1\n", "d/b.py": "b = 1 \n", "d/c.patch": " \n"})
    assert files_read(repo) == ["a.py", "b.py", "c.patch"]
    assert files_read(repo) == []
    assert repo.findings("--all") == [("d/b.py", 1, "trailing-whitespace")]
    repo.write({"a.py": "a = 2\n"})
    assert files_read(repo) == ["a.py"]
    assert repo.git("status", "--short", "--ignored") == b" M a.py\n"


@pytest.mark.parametrize("off", [{"flags": ["--no-cache"]}, {"env": {"HYGIENE_NO_CACHE": "1"}}])
def test_turning_it_off(repo, off):
    repo.commit({"a.py": "a = 1\n"})
    arguments, env = (*CHECK, *off.get("flags", ())), off.get("env")
    assert files_read(repo, *arguments, env=env) == ["a.py"] and not (repo.path / CACHE).exists()
    files_read(repo)
    assert files_read(repo, *arguments, env=env) == ["a.py"]


def test_an_edit_of_the_same_size_with_its_old_time_put_back(repo):
    repo.commit({"a.py": "a = 11\n"})
    assert repo.findings("--all") == []
    before = (repo.path / "a.py").stat()
    repo.write({"a.py": "a = 1 \n"})
    os.utime(repo.path / "a.py", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert repo.paths("--all") == ["a.py"]


@pytest.mark.parametrize(
    ("changed", "now", "settled"),
    [(5, 6, True), (5, 5, False), (7, 5, False), (10**9, 2 * 10**9, False), (10**9, 4 * 10**9, True)],
)
def test_a_file_from_the_same_tick_is_not_trusted(changed, now, settled):
    status = os.stat_result((0,) * 10, {"st_ctime_ns": changed, "st_mtime_ns": changed})
    assert is_settled(status, now) is settled


def test_hard_links_of_two_languages(repo):
    repo.write({"a.patch": "a = 1 \n"})
    os.link(repo.path / "a.patch", repo.path / "b.py")
    assert [repo.paths("a.patch"), repo.paths("b.py"), repo.paths("a.patch")] == [[], ["b.py"], []]


def test_a_named_file_and_the_same_file_excluded(repo):
    repo.commit({"a.py": "a = 1 \n", "hygiene.toml": 'exclude = ["a.py"]\n'})
    assert [repo.paths("--all"), repo.paths("a.py"), repo.paths("--all")] == [[], ["a.py"], []]


@pytest.mark.parametrize("place", ["", "d/"])
def test_a_mode_that_changes_only_in_the_index(repo, place):
    repo.commit({"d/a.py": "a = 1\n", f"{place}hygiene.toml": 'select = ["repo"]\n'})
    assert repo.paths("--all") == []
    repo.git("update-index", "--chmod=+x", "d/a.py")
    assert repo.paths("--all") == ["d/a.py"]


def test_gits_own_settings(repo):
    repo.commit({"a.py": "a = 1 \n"})
    assert repo.paths("--all") == ["a.py"]
    repo.write({".git/info/attributes": "a.py -whitespace\n"})
    assert repo.paths("--all") == []


@pytest.mark.parametrize(
    "spoil",
    [
        lambda path: path.write_bytes(path.read_bytes()[:-3]),
        lambda path: path.write_bytes(path.read_bytes().replace(b"Trailing", b"Trailers")),
        lambda path: path.write_bytes(b"\0" * 4 + b"junk"),
        lambda path: (path.unlink(), path.mkdir()),
        lambda path: (path.unlink(), os.mkfifo(path)),
        lambda path: (path.unlink(), path.symlink_to("../a.py")),
    ],
    ids=["torn", "altered", "junk", "folder", "pipe", "link"],
)
def test_a_spoilt_cache_costs_only_time(repo, spoil):
    repo.commit({"a.py": "a = 1 \n"})
    right = outcome(repo, *CHECK)
    spoil(repo.path / CACHE)
    assert outcome(repo, *CHECK) == outcome(repo, *CHECK) == right
    assert repo.read("a.py") == b"a = 1 \n"


def test_runs_that_write_it_at_once(repo):
    repo.commit({f"d{number % 5}/{number}.py": f"a = 1{' ' * (number % 9 == 0)}\n" for number in range(400)})
    selections = ("whitespace", "tab", "regex,trailing-whitespace")
    commands = [["hygiene", *CHECK, "--select", each] for each in selections]
    runs = [
        subprocess.Popen(each, cwd=repo.path, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        for each in commands
    ]
    assert [run.wait() for run in runs] == [1, 0, 1]
    for command in commands:
        assert outcome(repo, *command[1:]) == outcome(repo, *command[1:], "--no-cache")


def test_a_tree_that_is_checked_in_parts_stays_cached(repo):
    names = [f"{number}.c" for number in range(4000)]
    repo.commit(dict.fromkeys(names, "a;\n"))
    parts = [names[start : start + 400] for start in range(0, len(names), 400)]
    for part in parts:
        repo.hygiene("check", *part, status=0)
    assert files_read(repo, "check", *parts[0]) == []


def test_it_keeps_the_newest_entries_within_its_capacity(tmp_path):
    file = CacheFile(str(tmp_path))
    assert file.clock() <= time.time_ns()
    file.save(3, dict.fromkeys(range(10)))
    assert list(file.load().entries) == [7, 8, 9]


FOLDERS = ["", "src/", "src/deep/", "tests/", "vendor/pad/"]
BASES = ["a.py", "b.c", "b.txt", "b.html", "c.sh", "lib.rs", ".cargo-checksum.json"]
TEXTS = [
    "a = 11\n",
    "a = 1 \n",
    "a = 111",
    "a\t= 1\n",
    "a = 1\r\n",
    "#!/bin/sh\n",
    'import re\nre.compile("(")\n',
]
CONFIGS = {
    "hygiene.toml": ['select = ["tab", "repo"]', 'exclude = ["a.py"]', 'line-ending = "crlf"', "", "broken"],
    "pyproject.toml": [
        '[tool.hygiene]\nignore = ["whitespace"]',
        '[tool.hygiene.languages]\n"*" = "text"',
        "",
    ],
    ".gitattributes": ["*.py -whitespace", "*.c eol=crlf", "* linguist-generated", "*.py whitespace"],
    ".editorconfig": [
        "[*]\nend_of_line = crlf",
        "[*]\nend_of_line = lf",
        "[*]\ntrim_trailing_whitespace = false",
    ],
}


def change_something(repo, choose):
    present = [path for path in sorted(repo.path.rglob("*")) if path.is_file() and ".git" not in path.parts]
    name, victim = choose(FOLDERS) + choose(BASES), choose(present)
    match choose(["edit", "edit", "config", "config", "rename", "remove", "commit", "checkout"]):
        case "edit":
            repo.write({name: choose(TEXTS)})
        case "config":
            base = choose(list(CONFIGS))
            repo.write({choose(FOLDERS[:3]) + base: choose(CONFIGS[base]) + "\n"})
        case "rename":
            os.renames(victim, repo.path / name)
        case "remove":
            victim.unlink()
        case "commit":
            repo.commit()
        case "checkout":
            repo.git("checkout", "-qf", choose(repo.git("rev-list", "HEAD").split()).decode())
    repo.git("add", "-Af")


@pytest.mark.parametrize("seed", range(int(os.environ.get("FUZZ_EXAMPLES", 0)) // 200 or 2))
def test_random_changes_never_leave_a_stale_result(repo, seed):
    choose = random.Random(seed).choice
    repo.commit({folder + base: choose(TEXTS) for folder in FOLDERS for base in BASES[:-1]})
    for _ in range(20):
        arguments = choose([CHECK, CHECK, ("check", "--all", "--select=tab"), ("fix", "--all", "--diff")])
        assert outcome(repo, *arguments) == outcome(repo, *arguments, "--no-cache")
        change_something(repo, choose)

"""A cached run gives what an uncached one would."""

import os
import random
import subprocess
import sys

import pytest
from support import Repository

from hygiene.lint.cache.file import CacheFile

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


def test_edits_between_runs_on_one_index_from_any_folder(repo):
    repo.commit({"a.py": "a = 1 \n", "m/b.py": "b = 1\n", "m/c.py": "c = 1 \n", "z.py": "z = 1\n"})
    assert repo.paths("--all") == ["a.py", "m/c.py"]
    repo.write({"a.py": "a = 1\n", "m/b.py": "b = 1 \n", "z.py": "z = 1 \n"})
    assert repo.paths("--all", cwd="m") == ["../z.py", "b.py", "c.py"]
    assert outcome(repo, *CHECK) == outcome(repo, *CHECK, "--no-cache")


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
    put_back(repo, "a.py", "a = 1 \n")
    assert repo.paths("--all") == ["a.py"]


def put_back(repo, name, text):
    """An edit of the same size, with the old modification time."""
    before = (repo.path / name).stat()
    repo.write({name: text})
    os.utime(repo.path / name, ns=(before.st_atime_ns, before.st_mtime_ns))


def test_a_file_with_an_old_time_that_is_edited_in_the_second_of_its_staging(repo):
    for _ in range(3):  # git is blind to this only if no second ends meanwhile
        repo.write({"a.py": "a = 11\n"})
        os.utime(repo.path / "a.py", (1000, 1000))
        repo.git("add", "a.py")
        assert repo.paths("--all") == []
        put_back(repo, "a.py", "a = 1 \n")
        assert repo.paths("--all") == ["a.py"]


@pytest.mark.parametrize(
    "command",
    [
        "update-index --assume-unchanged a.py",
        "update-index --skip-worktree a.py",
        "config core.trustctime false",
        "config core.checkStat minimal",
    ],
)
def test_where_git_does_not_look_the_file_is_read(repo, command):
    repo.commit({"a.py": "a = 11\n"})
    assert files_read(repo) == ["a.py"] and files_read(repo) == []
    repo.git(*command.split())
    put_back(repo, "a.py", "a = 1 \n")
    assert files_read(repo) == ["a.py"] and repo.paths("--all") == ["a.py"]


@pytest.mark.parametrize(("attribute", "edited"), [("text", "a = 11\r\n"), ("filter=tidy", "a = 1 \n")])
def test_an_edit_that_git_stores_as_the_old_blob(repo, attribute, edited):
    repo.git("config", "filter.tidy.clean", "sed 's/1 $/11/'")
    rule = "[[grep]]\nname = 'odd'\npattern = '[[:space:]]$'\nscope = 'all'\n"
    repo.commit({"a.py": "a = 11\n", ".gitattributes": f"a.py {attribute}\n", "hygiene.toml": rule})
    assert repo.paths("--all") == []
    repo.write({"a.py": edited})
    repo.git("add", "a.py")
    assert repo.git("diff", "--cached") == b"" and "a.py" in repo.paths("--all")


def test_a_checkout_a_clone_and_a_worktree_read_nothing_again(repo, tmp_path):
    shared = {"HYGIENE_CACHE_DIR": str(tmp_path / "new/cache")}
    for text in ("a = 1 \n", "a = 2 \n"):
        repo.commit({"a.py": text, "b.py": "b = 1\n", ".editorconfig": "[*]\n"})
        assert "a.py" in files_read(repo, env=shared)
    repo.git("clone", "-q", ".", str(tmp_path / "clone"))
    repo.git("worktree", "add", "-q", "--detach", str(tmp_path / "worktree"), "HEAD~")
    repo.git("checkout", "-q", "HEAD~")
    for each in (repo, Repository(tmp_path / "clone"), Repository(tmp_path / "worktree")):
        assert files_read(each, env=shared) == []
        assert each.paths("--all", env=shared) == ["a.py"] and not (each.path / CACHE).exists()


@pytest.mark.parametrize("files", [{"d/a.py.expected": ""}, {"d/hygiene.toml": "select = []\n"}])
def test_an_ignored_neighbour_or_settings_file_counts(repo, files):
    repo.commit({"d/a.py": "a = 1 \n", ".gitignore": "*.expected\n*.toml\n"})
    assert repo.paths("--all") == ["d/a.py"]
    repo.write(files)
    assert repo.paths("--all") == []


def test_a_folder_counts_until_it_is_gone_itself(repo):
    repo.commit({"lib/a.py": "a = 1 \n", "lib/a-1.dist-info/RECORD": "a\n"})
    (repo.path / "lib/a-1.dist-info/RECORD").unlink()
    assert repo.paths("--all") == []
    (repo.path / "lib/a-1.dist-info").rmdir()
    assert repo.paths("--all") == ["lib/a.py"]


def test_named_files_and_the_same_files_excluded(repo):
    names = [f"{number:03}.py" for number in range(210)]
    repo.commit({**dict.fromkeys(names, "a = 1 \n"), "hygiene.toml": 'exclude = ["*.py"]\n'})
    assert [repo.paths("--all"), repo.paths(*names), repo.paths("--all")] == [[], names, []]


def test_an_entry_that_runs_no_rule_caches_no_pass(repo):
    names = [f"{number:03}.py" for number in range(210)]
    repo.commit(dict.fromkeys(names, "a = 1 \n"))
    repo.hygiene("lintrunner", "--only=", *names)
    assert len(repo.messages("lintrunner", *names)) == len(names)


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
    names = [f"{number}.c" for number in range(1200)]
    repo.commit(dict.fromkeys(names, "a;\n"))
    parts = [names[start : start + 400] for start in range(0, len(names), 400)]
    for part in parts:
        repo.hygiene("check", *part, status=0)
    assert files_read(repo, "check", *parts[0]) == []


def test_a_small_share_of_the_tree_is_read_without_a_survey_of_the_rest(repo):
    names = [f"{number:04}.c" for number in range(1200)]
    repo.commit(dict.fromkeys(names, "a;\n"))
    repo.hygiene("check", *names[:300], status=0)
    assert not (repo.path / CACHE).exists()


def test_it_keeps_the_newest_entries_within_its_capacity(tmp_path):
    for key in range(5):
        file = CacheFile(str(tmp_path))
        file.put_table(key, dict.fromkeys("abcde"), capacity=3)
        file.save()
    file = CacheFile(str(tmp_path))
    assert ["".join(file.table(key)) for key in range(5)] == ["", "", "cde", "cde", "cde"]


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
    ".gitattributes": ["*.py -whitespace", "*.c eol=crlf", "* linguist-generated", "* text", "* filter=tidy"],
    ".editorconfig": [
        "[*]\nend_of_line = crlf",
        "[*]\nend_of_line = lf",
        "[*]\ntrim_trailing_whitespace = false",
    ],
}


GIT_SETTINGS = {
    "core.trustctime": ["false", "true", "true"],
    "core.checkStat": ["minimal", "default", "default"],
    "core.autocrlf": ["true", "input", "false"],
    "filter.tidy.clean": ["sed 's/1 $/11/'", "cat"],
}
FLAGS = ["--assume-unchanged", "--skip-worktree", "--no-assume-unchanged", "--no-skip-worktree"]


def change_something(repo, choose, elsewhere):
    """Returns the repository to go on in."""
    present = [path for path in sorted(repo.path.rglob("*")) if path.is_file() and ".git" not in path.parts]
    name, victim = choose(FOLDERS) + choose(BASES), choose(present)
    steps = (
        "edit edit put-back config config rename remove commit checkout flag git-config age clone worktree"
    )
    match choose(steps.split()):
        case "edit":
            repo.write({name: choose(TEXTS)})
        case "put-back":
            put_back(repo, victim, choose(TEXTS[:2]))
        case "config":
            base = choose(list(CONFIGS))
            repo.write({choose(FOLDERS[:3]) + base: choose(CONFIGS[base]) + "\n"})
        case "rename":
            os.renames(victim, repo.path / name)
        case "remove":
            victim.unlink()
        case "commit":
            repo.run("git", "commit", "-qam", "change")
        case "checkout":
            repo.run("git", "checkout", "-qf", choose(repo.git("rev-list", "HEAD").split()).decode())
        case "flag":
            repo.run("git", "update-index", choose(FLAGS), str(victim))
        case "git-config":
            key = choose(list(GIT_SETTINGS))
            repo.git("config", key, choose(GIT_SETTINGS[key]))
        case "age":
            os.utime(victim, (1000, 1000))
        case "clone":
            repo.git("clone", "-q", ".", str(elsewhere))
            return Repository(elsewhere)
        case "worktree":
            repo.git("worktree", "add", "-q", "--detach", str(elsewhere))
            return Repository(elsewhere)
    if choose([True, True, False]):
        repo.run("git", "add", "-Af")
    return repo


@pytest.mark.parametrize("seed", range(int(os.environ.get("FUZZ_EXAMPLES", 0)) // 200 or 2))
def test_random_changes_never_leave_a_stale_result(repo, seed, tmp_path, monkeypatch):
    monkeypatch.setenv("HYGIENE_CACHE_DIR", str(tmp_path / "cache"))
    choose = random.Random(seed).choice
    repo.commit({folder + base: choose(TEXTS) for folder in FOLDERS for base in BASES[:-1]})
    for step in range(25):
        arguments = choose([CHECK, CHECK, ("check", "--all", "--select=tab"), ("fix", "--all", "--diff")])
        # The second is answered from the recap of the first.
        assert (
            outcome(repo, *arguments) == outcome(repo, *arguments) == outcome(repo, *arguments, "--no-cache")
        )
        repo = change_something(repo, choose, tmp_path / str(step))

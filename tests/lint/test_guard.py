"""`fix --guard`: the project's own tests decide which fixes stay."""

import itertools
import json
import re
import signal
import sys
import tomllib

import pytest

from hygiene.lint.guard.bisection import rejected

DIRTY, CLEAN = b"a = 1 \n", b"a = 1\n"
NAMES = [
    f"{folder}/{number:02}.py"
    for folder, count in (("a", 9), ("b/c", 20), ("b/d", 14))
    for number in range(count)
]


def needs_blanks_in(*names):
    """A command that also logs each run's outcome."""
    checks = " && ".join(f"grep -q ' $' '{name}'" for name in names)
    return f"if {checks}; then echo pass >> ../log; else echo fail >> ../log; exit 1; fi"


def without_waits(repo, *arguments, status):
    """For a command that keeps no cache: each state of the files otherwise takes a second."""
    program = (
        "import hygiene.cli, hygiene.lint.guard as guard;"
        "guard.Command.wait_for_a_new_second = lambda self: None; hygiene.cli.main()"
    )
    done = repo.run(sys.executable, "-c", program, *arguments)
    assert done.returncode == status and "Traceback" not in done.err, done.err
    return done


def log(repo):
    return repo.read("../log").decode().split()


def unfixed(repo, names=NAMES):
    assert {repo.read(name) for name in names} <= {DIRTY, CLEAN}
    return [name for name in names if repo.read(name) == DIRTY]


def test_it_keeps_every_fix_that_the_tests_allow(repo):
    guilty = ["a/03.py", "b/c/11.py", "b/d/odd [1].py"]
    names = [*NAMES[:-1], guilty[-1]]
    repo.commit(dict.fromkeys(names, DIRTY))
    done = without_waits(
        repo, "fix", "--all", "--guard", needs_blanks_in(*guilty), "--output-format=json", status=1
    )
    assert unfixed(repo, names) == guilty == [each["path"] for each in json.loads(done.out)]
    assert len(log(repo)) <= 33 and log(repo)[-1] == "pass"
    assert (
        "40 fixed in 40 files" in done.err
        and "guard: run 2" in done.err
        and "per-file-ignores" not in done.err
    )
    assert "--unsafe-fixes" not in done.err
    lines = re.search(r"(?ms)^exclude = \[.*?^\]", done.err)[0]
    assert len(tomllib.loads(lines)["exclude"]) == 3
    repo.write({"hygiene.toml": lines + "\n"})
    repo.hygiene("check", "--all", status=0)


def test_two_runs_when_all_is_well(repo):
    repo.commit(dict.fromkeys(NAMES, DIRTY))
    repo.hygiene("fix", "--all", "--guard", "echo pass >> ../log", status=0)
    assert (unfixed(repo), log(repo)) == ([], ["pass", "pass"])


def test_a_command_that_fails_from_the_start(repo):
    repo.commit({"a.py": DIRTY})
    done = repo.hygiene("fix", "--all", "--guard", "echo the cause; false", status=2)
    assert "the cause" in done.err and "nothing was edited" in done.err and repo.read("a.py") == DIRTY


def test_a_command_that_starts_to_fail_for_its_own_reasons(repo):
    repo.commit(dict.fromkeys(NAMES[:3], DIRTY))
    done = without_waits(repo, "fix", "--all", "--guard", "mkdir ../once", status=2)
    assert "no fix was kept" in done.err and unfixed(repo, NAMES[:3]) == NAMES[:3]


def test_fixes_that_fail_only_together(repo):
    repo.commit(dict.fromkeys(NAMES[:4], DIRTY))
    without_waits(repo, "fix", "--all", "--guard", "grep -q ' $' a/00.py a/03.py", status=1)
    assert unfixed(repo, NAMES[:4]) == ["a/03.py"]


@pytest.mark.parametrize(
    ("name", "status"), [("INT", 130), ("TERM", 130), ("HUP", 130), ("QUIT", 130), ("KILL", -signal.SIGKILL)]
)
def test_an_interruption_loses_nothing(repo, name, status):
    repo.commit(dict.fromkeys(NAMES, CLEAN))
    repo.write(dict.fromkeys(NAMES, DIRTY))
    command = f"grep -q ' $' a/00.py || {{ kill -{name} $PPID; sleep 1; }}"
    without_waits(repo, "fix", "--guard", command, status=status)
    assert unfixed(repo) == ([] if name == "KILL" else NAMES)


def test_signals_during_the_clean_up_change_nothing_and_the_command_ends(repo):
    repo.commit(dict.fromkeys(NAMES, DIRTY))
    beat = "while kill -INT $PPID; do sleep 0.01; done; touch ../outlived"
    repo.hygiene("fix", "--all", "--guard", f"grep -q ' $' a/00.py || (trap '' INT; {beat})", status=130)
    repo.run("sleep", "0.2")
    assert unfixed(repo) == NAMES and not (repo.path / "../outlived").exists()


def test_a_fix_of_the_same_size_is_not_hidden_by_a_cache(repo):
    module = b'def f():\n    """a \n    b"""\nx = 1'
    repo.commit({"a.py": module, "b.py": DIRTY})
    command = f"{sys.executable} -c \"import a; assert 'a ' in a.f.__doc__\""
    done = repo.hygiene("fix", "--all", "--guard", command, env={"PYTHONDONTWRITEBYTECODE": ""}, status=1)
    assert (repo.read("a.py"), repo.read("b.py")) == (module, CLEAN), done.err
    assert list(repo.path.glob("__pycache__/a.*"))


@pytest.mark.parametrize("flaky", range(2, 9))
def test_one_flaky_run_blames_no_file(repo, flaky):
    repo.commit(dict.fromkeys(NAMES[:3], DIRTY))
    command = f"echo >>../runs; [ $(wc -l <../runs) != {flaky} ] && grep -q ' $' a/01.py"
    without_waits(repo, "fix", "--all", "--guard", command, status=1)
    assert unfixed(repo, NAMES[:3]) == ["a/01.py"]


def test_a_command_that_breaks_is_not_tried_on_every_file(repo):
    repo.commit(dict.fromkeys(NAMES, DIRTY))
    without_waits(repo, "fix", "--all", "--guard", "echo run >>../log; mkdir ../once", status=2)
    assert unfixed(repo) == NAMES and len(log(repo)) < 20


@pytest.mark.parametrize(
    ("outcome", "said"), [("true", "2 fixed in 2 files"), ("false", "all but the files")]
)
def test_a_fixed_file_that_the_command_edits_is_named(repo, outcome, said):
    repo.commit({"a.py": DIRTY, "b.py": DIRTY})
    command = f"grep -q ' $' b.py || {{ echo b >b.py; {outcome}; }}"
    done = without_waits(repo, "fix", "--all", "--guard", command, status=2)
    assert "error: b.py: it changed while the guard command ran with its fix" in done.err and said in done.err
    assert (repo.read("a.py"), repo.read("b.py")) == (CLEAN if outcome == "true" else DIRTY, b"b\n")


def test_a_file_that_is_edited_meanwhile_is_left_to_its_editor(repo):
    repo.commit({"a.py": DIRTY, "b.py": DIRTY})
    command = "grep -q ' $' b.py || grep -q work b.py || { echo work >> b.py; false; }"
    done = without_waits(repo, "fix", "--all", "--guard", command, status=2)
    assert "error: b.py: " in done.err and (repo.read("a.py"), repo.read("b.py")) == (
        CLEAN,
        CLEAN + b"work\n",
    )


@pytest.mark.parametrize(("flags", "status"), [((), 2), (("--hook",), 0), (("--",), 0)])
def test_a_file_name_cannot_name_a_command(repo, flags, status):
    repo.commit({"--guard=touch ran": CLEAN})
    repo.hygiene("fix", *flags, "--guard=touch ran", status=status)
    assert not (repo.path / "ran").exists()


def test_a_fix_that_the_command_undoes_is_not_counted(repo):
    repo.commit({"a.py": DIRTY, "b.py": DIRTY})
    done = repo.hygiene("fix", "--all", "--guard", "git checkout -q a.py", status=2)
    assert "a.py: it changed while" in done.err and "1 fixed in 1 file" in done.err


def test_the_settings_cannot_name_a_command(repo):
    repo.commit({"a.py": DIRTY, "hygiene.toml": 'guard = "touch ran"\n'})
    assert "unknown key `guard`" in repo.hygiene("fix", "--all", status=2).err
    assert not (repo.path / "ran").exists()


@pytest.mark.parametrize(
    "paths",
    [NAMES, [f"{number:02}" for number in range(43)], [f"{number // 3:02}/{number}" for number in range(43)]],
)
def test_any_three_files_among_43_take_at_most_33_runs(paths):
    for guilty in itertools.islice(itertools.combinations(paths, 3), 0, None, 7):
        runs = []

        def passes(tried, guilty=guilty, runs=runs):
            runs.append(tried)
            return set(guilty).isdisjoint(tried)

        assert rejected(paths, passes) == list(guilty)
        assert len(runs) <= 28  # besides one before any fix, three that confirm, and one on what is left

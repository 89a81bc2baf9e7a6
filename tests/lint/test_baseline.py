"""`hygiene baseline`: old findings are recorded, and only new ones are reported."""

import os
import random
import re
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import NOWHERE, ROOT, Repository

from hygiene.core.errors import HygieneError
from hygiene.lint.baseline.file import Baseline, key_of, render
from hygiene.lint.baseline.writing import write_baseline

NAME = "hygiene-baseline.txt"
NO_PRINT = "[[grep]]\nname = 'no-print'\npattern = 'print[(]'\n"
FILLER = "".join(f"value_{number} = {number}\n" for number in range(12))
OLD = f"a = 1 \n{FILLER}print(a)\n"


def recorded(repo, files, settings=NO_PRINT):
    repo.commit({"hygiene.toml": settings, **files})
    repo.hygiene("baseline", status=0)
    repo.commit()
    assert repo.findings("--all") == []


def test_the_file_and_the_summary(repo):
    repo.commit({"hygiene.toml": NO_PRINT, "b.py": "b = 1 \nb = 1 \n", "a.py": OLD, "clean.py": "c = 1\n"})
    assert "4 findings in 2 files" in repo.hygiene("baseline", status=0).err
    assert repo.read(NAME).decode().splitlines()[4:] == [
        'a.py: no-print "print(a)" x1',
        'a.py: trailing-whitespace "a = 1 " x1',
        "",
        'b.py: trailing-whitespace "b = 1 " x2',
    ]
    repo.commit()
    for _ in range(2):  # the second is answered from the cache
        assert "In the baseline: 4 recorded." in repo.hygiene("check", "--all", status=0).err
    assert len(repo.findings("--all", "--no-baseline")) == 4


def test_the_first_format_stays_readable(repo):
    text = (ROOT / "tests/released/baseline-1.txt").read_bytes()
    long_line = "x = '" + "y" * 300 + "' \n"
    files = {
        "a.py": "a = 1 \na = 1 \nb = '\\n'\t\n" + long_line,
        "#é.c": b"\xff; \r\n",
        "d/e.txt": "It ends.",
    }
    repo.commit({**files, NAME: text, "hygiene.toml": "line-ending = 'lf'\n"})
    assert "In the baseline: 7 recorded." in repo.hygiene("check", "--all", status=0).err


def test_lines_move_and_copies_are_new(repo):
    recorded(repo, {"a.py": OLD})
    repo.write({"a.py": f"print(a)\n{FILLER}a = 1 \n"})
    assert repo.findings() == []
    repo.write({"a.py": f"a = 1\n{FILLER}print(a)\nb = 1 \n"})  # mending one pays for no other
    assert repo.findings() == [("a.py", 15, "trailing-whitespace")]
    repo.write({"a.py": OLD, "b.py": OLD})
    assert repo.paths() == ["b.py", "b.py"]


@pytest.mark.parametrize("state", ["edited", "staged", "committed", "changed lines"])
def test_the_copy_that_was_added_is_the_new_one(repo, state):
    recorded(repo, {"a.py": f"{FILLER} \nb = 2\n \nc = 3\n"})
    repo.write({"a.py": b"z = 0\n \n" + repo.read("a.py")})
    if state == "committed":
        repo.commit()
    repo.git("add", "a.py")
    flags = {"staged": ["--staged"], "committed": ["--all"], "changed lines": ["--changed-lines"]}.get(
        state, []
    )
    assert repo.findings(*flags) == [("a.py", 2, "trailing-whitespace")]
    repo.hygiene("fix", *flags, status=0)
    assert repo.read("a.py").decode() == f"z = 0\n\n{FILLER} \nb = 2\n \nc = 3\n"


def test_fix_leaves_recorded_lines_alone(repo):
    recorded(repo, {"a.py": OLD, "b.c": "\tprint(1);\n\tb;\n"})
    repo.write({"a.py": OLD + "b = 1 \n"})
    repo.hygiene("fix", "--all", "--extend-select=tab", status=1)
    assert repo.read("a.py").decode() == OLD + "b = 1\n" and repo.read("b.c") == b"\tprint(1);\n    b;\n"
    repo.hygiene("fix", "--all", "--no-baseline", status=1)
    assert repo.read("a.py").startswith(b"a = 1\n")


def test_a_clean_up_keeps_the_other_rules_entries(repo):
    recorded(repo, {"a.py": "print(1) \n"})
    repo.hygiene("fix", "--all", "--no-baseline", "--select=whitespace", status=0)
    assert "1 recorded, and 1 stale" in repo.hygiene("check", "--all", status=0).err


def test_a_rule_that_reports_once_a_file(repo):
    recorded(repo, {"a.py": "a = 1\r\n"}, "line-ending = 'lf'\n")
    repo.write({"a.py": "b = 1\r\na = 1\r\n"})
    assert repo.findings() == []


def test_renames(repo, tmp_path):
    recorded(repo, {"d/a.py": OLD})
    os.rename(repo.path / "d/a.py", repo.path / "d/b.py")
    assert repo.findings() == []
    repo.git("add", "-A")
    assert repo.findings("--staged") == repo.findings() == []
    repo.commit()
    repo.git("mv", "d", "e")
    repo.commit({"e/b.py": OLD + "b = 1 \n"})
    new = [("e/b.py", 15, "trailing-whitespace")]
    assert repo.findings("--all") == new and "stale" not in repo.hygiene("check", "--all").err
    repo.git("clone", "-q", "--depth=1", f"file://{repo.path}", str(tmp_path / "shallow"))
    assert Repository(tmp_path / "shallow").findings("--all") == new

    before = repo.read(NAME)
    repo.hygiene("baseline", "--prune", status=0)
    assert repo.read(NAME) == before
    repo.commit({"copy.py": OLD})
    assert repo.paths("--all") == ["copy.py", "copy.py", "e/b.py"]
    repo.hygiene("baseline", status=0)
    assert b"d/a.py" not in repo.read(NAME) and repo.findings("--all") == []


def test_a_deleted_file_pays_for_no_other(repo):
    recorded(repo, {"a.py": OLD})
    repo.git("rm", "-q", "a.py")
    repo.commit({"b.py": "import os\n" * 30 + "print(a)\n"})
    assert repo.findings("--all") == [("b.py", 31, "no-print")]
    assert "0 recorded, and 2 stale" in repo.hygiene("check", "--all").err


@pytest.mark.parametrize("state", ["untracked", "shallow"])
def test_a_deleted_files_blank_line_pays_for_no_other(repo, tmp_path, state):
    recorded(repo, {"a.py": f" \n{FILLER}"})
    repo.git("rm", "-q", "a.py")
    repo.write({"b.py": "import os\n \nb = 1 \n"})
    if state == "shallow":
        repo.commit()
        repo.git("clone", "-q", "--depth=1", f"file://{repo.path}", str(tmp_path / state))
        repo = Repository(tmp_path / state)
    assert repo.paths("b.py") == ["b.py", "b.py"]


def test_a_second_writer_is_not_overwritten(repo):
    recorded(repo, {"a.py": OLD})
    loaded = Baseline.load(str(repo.path))
    repo.write({NAME: (theirs := repo.read(NAME) + b"b.py: line-ending x1\n")})
    with pytest.raises(HygieneError, match="changed during this run"):
        write_baseline(loaded, {})
    assert repo.read(NAME) == theirs


def test_both_sides_of_a_conflict_can_be_kept(repo):
    recorded(repo, {"a.py": OLD, "b.py": OLD, "c.py": OLD})
    repo.git("branch", "other")
    for branch, name in (("other", "a.py"), ("main", "b.py")):
        repo.git("checkout", "-q", branch)
        repo.write({name: FILLER})
        repo.hygiene("baseline", "--prune", status=0)
        repo.commit()
    assert repo.run("git", "merge", "other").returncode == 1
    assert "keep the lines of both sides" in repo.hygiene("check", "--all", status=2).err
    repo.write({NAME: re.sub(rb"(?m)^[<=>]{7}.*\n", b"", repo.read(NAME))})
    repo.git("add", NAME)
    assert "2 findings in 1 file" in repo.hygiene("baseline", "--prune", status=0).err
    assert repo.findings("--all") == []


def test_prune_only_removes_what_the_run_shows_to_be_gone(repo):
    recorded(repo, dict.fromkeys(("a.py", "gone.py", "mended.py", "out/b.py"), OLD) | {"in/c.c": "\tc;\n"})
    repo.hygiene("baseline", "--select=tab", status=0)
    repo.git("rm", "-q", "gone.py")
    repo.commit({"a.py": OLD.replace("a = 1", "b = 1"), "mended.py": FILLER})
    repo.git("sparse-checkout", "set", "in")
    assert "5 stale" in repo.hygiene("check", "--all").err
    assert "0 added, 5 removed" in repo.hygiene("baseline", "--prune", status=0).err
    repo.git("sparse-checkout", "disable")
    assert repo.findings("--all", "--extend-select=tab") == [("a.py", 1, "trailing-whitespace")]
    assert "stale" not in repo.hygiene("check", "--all").err


def test_recording_counts_the_files_that_a_sparse_checkout_hides(repo):
    repo.commit({"hygiene.toml": NO_PRINT, "in/a.py": OLD, "out/b.py": OLD, "out/c.py": OLD})
    repo.git("sparse-checkout", "set", "in")
    assert "2 tracked files not read" in repo.hygiene("baseline", status=0).err
    repo.git("sparse-checkout", "disable")
    assert "not read" not in repo.hygiene("baseline", status=0).err


def test_each_settings_file_has_its_own(repo):
    recorded(repo, {"a.py": OLD, "sub/hygiene.toml": "", "sub/b.py": OLD, "clean/hygiene.toml": ""})
    assert b"b.py" not in repo.read(NAME) and b"\nb.py: " in repo.read(f"sub/{NAME}")
    assert not (repo.path / "clean" / NAME).exists()
    repo.git("mv", "sub", "moved")
    assert repo.findings("--all", cwd="moved") == []
    repo.write({"moved/b.py": FILLER})
    assert "2 recorded, and 1 stale" in repo.hygiene("check", "--all", status=0).err


def test_git_merges_it(repo):
    recorded(repo, {"a.py": OLD, "b.py": OLD})
    repo.git("branch", "other")
    for branch, name, text in (("other", "a.py", OLD.replace("1 \n", "1\n")), ("main", "b.py", "a = 1 \n")):
        repo.git("checkout", "-q", branch)
        repo.write({name: text})
        repo.hygiene("baseline", "--prune", status=0)
        repo.commit()
    repo.git("merge", "-q", "--no-edit", "other")
    assert "In the baseline: 2 recorded." in repo.hygiene("check", "--all", status=0).err


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text.replace("a.py: t", "<<<<<<< HEAD\na.py: t"), "line 6 is a conflict marker"),
        (lambda text: text + "=======\n", "line 7 is a conflict marker"),
        (lambda text: text.replace('" x1', '" x', 1), "line 5"),
        (lambda text: text[:-3], "line 6"),
        (lambda text: text + "\n# a note\nwords\n", "line 9"),
        (lambda text: text.replace("print(a)", "\udcff"), "line 5"),
        (lambda text: text.replace("format 1", "format 2"), "newer hygiene"),
        (lambda text: "", "line 1"),
    ],
)
def test_a_broken_one_is_never_a_pass(repo, damage, cause):
    recorded(repo, {"a.py": OLD, "clean.py": FILLER})
    broken = os.fsencode(damage(repo.read(NAME).decode()))
    repo.write({NAME: broken})
    for command in ("check --all", "fix clean.py", "baseline --prune"):
        error = repo.hygiene(*command.split(), status=2).err
        assert NAME in error and cause in error
    assert repo.read(NAME) == broken


def test_as_windows_saves_it(repo):
    recorded(repo, {"a.py": OLD})
    repo.write(
        {NAME: b"\xef\xbb\xbf" + repo.read(NAME).replace(b"\n", b"\r\n"), "a.py": OLD.replace("\n", "\r\n")}
    )
    assert repo.findings("--all") == []


def test_trailing_blanks_in_it_and_another_locale(repo):
    recorded(repo, {"é.py": OLD})
    repo.write({NAME: repo.read(NAME).replace(b"x1\n", b"x1 \n")})
    assert repo.findings("--all", env={"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}) == []


def test_outside_git(folder):
    folder.write({"a.py": OLD})
    folder.hygiene("baseline", status=0)
    os.rename(folder.path / "a.py", folder.path / "b.py")
    folder.write({"b.py": OLD + "a = 1 \n"})
    assert folder.findings("--all") == [("b.py", 15, "trailing-whitespace")]


def test_it_says_when_git_would_ignore_the_file(repo):
    repo.commit({"a.py": OLD, ".gitignore": "*.txt\n"})
    assert "git ignores" in repo.hygiene("baseline", status=0).err


def test_random_edits_report_what_they_add(repo):
    choice = random.Random(0)
    kinds = ["x = 1 \n", " \n", "print(1)\n", *FILLER.splitlines(keepends=True)]
    old = [*choice.choices(kinds, k=40), "end = 1\n"]
    recorded(repo, {"a.py": "".join(old)})
    for _ in range(5):
        new = [*choice.sample(old[:-1], 35), *choice.choices(kinds, k=12), old[-1]]
        repo.write({"a.py": "".join(new)})
        excess = Counter(new) - Counter(old)
        reported = Counter(new[line - 1] for _, line, _ in repo.findings())
        assert reported == {line: excess[line] for line in kinds[:3] if excess[line]}


@given(st.dictionaries(st.binary(min_size=1).map(os.fsdecode), st.lists(st.binary(max_size=220), min_size=1)))
def test_any_name_and_text_come_back(texts):
    files = {name: Counter(key_of("rule", line) for line in lines) for name, lines in texts.items()}
    baseline = Baseline(NOWHERE, render(files).encode())
    assert {name: baseline.entries(name) for name in baseline.names} == files

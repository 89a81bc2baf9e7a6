"""What a run leaves is actionable, and flags that cannot work together say so."""

import os
import pty
import re
import subprocess

import pytest


@pytest.mark.parametrize("settings", ["hygiene.toml", "pyproject.toml"])
def test_each_group_has_a_line_that_settles_it(repo, settings):
    header = "[tool.hygiene]\n" if settings == "pyproject.toml" else ""
    files = {
        "a.po": "a \nb \n",
        "d/b.po": "a \n",
        "a.rs": '"a \n"\n',
        "b.rs": '"a \n"\n',
        "[x].sh": "a \\ \n",
    }
    repo.commit({**files, "fixable.py": "a = 1 \n", settings: header})
    summary = repo.hygiene("fix", "--all", status=1).err
    groups = re.findall(r"(?m)^    (\d) findings? in (\S+): +(.*)", summary)
    assert [group[:2] for group in groups] == [
        ("3", "*.po"),
        ("2", "*.rs"),
        ("1", "*.sh"),
    ] and settings in summary
    repo.write({settings: header + "".join(f"{line}\n" for _, _, line in groups)})
    repo.hygiene("check", "--all", status=0)


def test_no_setting_is_offered_for_what_only_an_edit_mends(repo):
    repo.write({"a.py": "<<<<<<< a\n1\n=======\n2\n>>>>>>> b\n# hygiene: ignore[nope]\n"})
    assert "per-file-ignores" not in repo.hygiene("check", "--extend-select=repo", status=1).err


def test_a_terminal_gets_a_bounded_number_of_findings_a_file(repo):
    repo.write({"a.py": "a = 1 \n" * 25})
    ours, theirs = pty.openpty()
    subprocess.run(["hygiene", "check"], cwd=repo.path, stdout=theirs, env={**os.environ, "NO_COLOR": "1"})
    shown = os.read(ours, 10_000).decode()
    os.close(ours)
    os.close(theirs)
    assert shown.count("trailing-whitespace") == 10 and "and 15 more" in shown
    assert repo.hygiene("check").out.count("trailing-whitespace") == 25


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--diff --output-format json", "--diff prints a patch"),
        ("--diff --guard true", "--guard"),
        ("--staged --guard true", "--guard"),
        ("--guard=", "needs a command"),
        ("--staged --since HEAD", "--since"),
        ("- --staged", "--staged"),
    ],
)
def test_flags_that_cannot_work_together(repo, flags, cause):
    repo.commit({"a.py": "a = 1 \n"})
    assert cause in repo.hygiene("fix", *flags.split(), status=2).err


def test_a_patch_that_git_would_apply_in_part_says_so(repo):
    repo.commit({"a.py": "a = 1 \n", "d/b.py": "b = 1 \n"})
    done = repo.hygiene("fix", "--all", "--diff", cwd="d", status=1)
    assert "1 file outside this folder" in done.err and "`git -C .. apply`" in done.err
    assert "warning" not in repo.hygiene("fix", ".", "--diff", cwd="d", status=1).err
    repo.git("-C", "..", "apply", cwd="d", input=done.stdout)
    assert repo.findings("--all") == []

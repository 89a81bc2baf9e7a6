"""What a run leaves is actionable, and flags that cannot work together say so."""

import os
import pty
import re
import subprocess

import pytest


def paste(repo, summary, opening):
    """Puts the lines that follow the advice where it says."""
    advice = re.search(
        rf"(?m)^.*{opening}.* this (.*?)(\S+\.toml):\n((?:(?:    |  exclude|  [][]).*\n)+)", summary
    )
    where, name, lines = advice.groups()
    text = repo.read(name).decode() if (repo.path / name).exists() else ""
    if where.startswith("at the "):
        text = text + lines if "end" in where else lines + text
    else:
        anchor = "exclude = [" if "`exclude`" in where else where.split()[1] + "\n"
        text = text.replace(anchor, anchor + lines)
    repo.write({name: text})


SETTINGS = [
    {},
    {"hygiene.toml": "[per-file-ignores]\n'x' = ['tab']\n"},
    {"hygiene.toml": "exclude = ['x']\n[languages]\n'*.x' = 'text'\n[[grep]]\nname = 'g'\npattern = 'gg'\n"},
    {"hygiene.toml": "languages.'*.x' = 'text'\n[per-file-ignores]\n"},
    {"pyproject.toml": "[tool.hygiene]\n[tool.other]\n"},
    {"pyproject.toml": "[tool.hygiene.languages]\n'*.x' = 'text'\n[tool.other]\n"},
]


@pytest.mark.parametrize("settings", SETTINGS)
def test_the_lines_for_unknown_formats_settle_them(repo, settings):
    repo.commit({"a.po": "a \nb \n", "d/b.po": "a \n", 'c.[x]"\x7f': "a \n", **settings})
    paste(repo, repo.hygiene("fix", "--all", status=1).err, "If blanks mean")
    repo.hygiene("check", "--all", status=0)


@pytest.mark.parametrize("settings", SETTINGS)
def test_the_exclude_for_copies_of_other_projects(repo, settings):
    folders = ["deps", "src/third_party", os.fsdecode(b'\xff\x7f["]/cextern')]
    repo.commit({"ours.c": "a; \n", **{f"{folder}/z/a.c": "a; \n" for folder in folders}, **settings})
    summary = repo.hygiene("fix", "--all", status=0).err
    repo.git("checkout", ".")
    paste(repo, summary, "To leave them alone")
    assert repo.paths("--all") == ["ours.c"]


@pytest.mark.parametrize(
    "arguments", ["--all", "--all --extend-select tab", "d", "--since HEAD~", "'d/a b.c'"]
)
def test_each_advised_command_does_what_it_says(repo, arguments):
    repo.commit()
    repo.commit({"d/a b.c": '#define A \\ \n\tb; \nauto s = R"( \n)";\n'})
    summary = repo.run("sh", "-c", f"hygiene check {arguments}").err
    commands = {words: command for command, words in re.findall(r"`(hygiene [^`]*)` (\w+)", summary)}
    assert "literal-trailing-whitespace" in repo.run("sh", "-c", commands["lists"]).out
    assert "+#define A \\\n" in repo.run("sh", "-c", commands["shows"]).out
    repo.run("sh", "-c", commands["fixes"])
    assert "[safe fix]" not in repo.run("sh", "-c", f"hygiene check {arguments}").out
    repo.run("sh", "-c", commands["records"])
    assert repo.run("sh", "-c", f"hygiene check {arguments}").returncode == 0


def test_a_real_fault_is_never_met_with_a_blanket_ignore(repo):
    line = "re.match('(', x)"
    repo.write({"a.py": f"import re\n{line}\n", "b.py": f"import re\n{line}\n"})
    summary = repo.hygiene("check", status=1).err
    assert "*.py" not in summary and summary.index("Mend") < summary.index("ignore[") < summary.index(
        "baseline"
    )
    comment = re.search(r"`(hygiene: [^`]*)`", summary)[1]
    repo.write({"a.py": f"import re\n{line}  # {comment}\n"})
    assert repo.paths() == ["b.py"]


@pytest.mark.parametrize(
    ("rule", "text"),
    [("broken-shebang", "#!/bin/sh\r\nls\r\n"), ("shebang-not-executable", "#!/bin/sh\nls\n")],
)
def test_the_comment_for_a_fault_of_the_file_works_below_its_first_line(repo, rule, text):
    repo.commit({"a.sh": text})
    comment = re.search(r"`(hygiene: [^`]*)`", repo.hygiene("check", "--all", "--select", rule).err)[1]
    repo.write({"a.sh": f"{text}# {comment}\n"})
    assert repo.findings("--all", "--select", rule) == []


def test_advice_reaches_as_far_as_the_run(repo):
    repo.commit({"a/a.py": "import re\nre.match('(', x) \n", "b.py": "b = 1 \n"})
    repo.run("sh", "-c", re.search(r"`(hygiene baseline.*?)`", repo.hygiene("check", "a").err)[1])
    assert repo.paths("--all") == ["b.py"]
    repo.run("sh", "-c", re.search(r"`(hygiene fix.*?)`", repo.hygiene("check", "a", "--no-baseline").err)[1])
    assert repo.read("a/a.py").endswith(b"x)\n")


def test_nothing_is_offered_for_what_only_an_edit_mends(repo):
    repo.write({"a.py": "<<<<<<< a\n1\n=======\n2\n>>>>>>> b\n# hygiene: ignore[nope]\n"})
    assert "baseline" not in repo.hygiene("check", "--extend-select=repo", status=1).err


def test_fix_names_the_files_that_it_changed(repo):
    files = {f"{number:02}.py": "a = 1 \n" for number in range(13)}
    repo.write(files)
    summary = repo.hygiene("fix", status=0).err
    assert "Fixed 09.py\nand 3 more" in summary
    repo.write(files)
    assert re.findall(r"Fixed (.*)", repo.hygiene("fix", "-v", status=0).err) == list(files)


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

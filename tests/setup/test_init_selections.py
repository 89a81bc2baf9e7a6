"""After `init`, a line of the project's CI selects the checks that it selected before."""

import json
import shlex

import pytest
import tomlkit
import yaml
from runners import (
    CONFIG,
    NEWLINE,
    ORIGIN,
    SPACES,
    STANDARD,
    config,
    entry,
    grep_entry,
    init,
    linters,
    lintrunner,
    pre_commit,
    reported,
)

ENTRIES = NEWLINE + grep_entry("SPACES", *SPACES) + entry("OTHER", ["true"])
ENTRIES += "".join(grep_entry(code, f"--pattern={code.lower()}", include=["*.c"]) for code in ("ONE", "TWO"))
FAULTS = {
    "newline.c": "a\n\n",
    "spaces.c": "a \n",
    "one.c": "one\n",
    "two.c": "two\n",
    "regex.py": "import re\nre.compile('(')\n",
}


def test_take_and_skip_select_what_they_did(repo):
    lines = {
        "--take OTHER,NEWLINE,SPACES,ONE": "newline one spaces",
        "--skip='ONE,SPACES'": "newline regex two",
        "--take \\\n  NEWLINE": "newline",
        "-v": "newline one regex spaces two",
    }
    repo.commit(
        {".lintrunner.toml": ENTRIES, "ci.sh": "\n\n".join(f"lintrunner {line}" for line in lines) + "\n"}
    )
    assert "ci.sh is edited" in init(repo)
    assert list(linters(repo)) == ["OTHER", "NEWLINE", "HYGIENE_CHECKS", "HYGIENE"]
    repo.commit(FAULTS)
    for line, wanted in zip(repo.read("ci.sh").decode().split("\n\n"), lines.values(), strict=True):
        done = lintrunner(repo, "--output=json", *shlex.split(line.replace("\\\n", ""))[1:])
        paths = [json.loads(each)["path"] for each in done.out.splitlines()]
        assert " ".join(sorted(path.rpartition("/")[2].partition(".")[0] for path in paths)) == wanted


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("ci.sh", "CODES=ONE,TWO\nlintrunner --take $CODES\n"),
        ("ci.sh", "lintrunner --take ONE,TWO,$MORE\n"),
        ("ci.sh", b"lintrunner --take ONE,TWO # \xe9\n"),
        ("ci.yml", "codes: [ONE, TWO]\nrun: lintrunner --take ${{ matrix.codes }}\n"),
        ("run.py", "lint('--take', 'ONE,TWO')\n"),
        ("parse.py", "SAMPLE = 'lintrunner --take ONE,TWO'\n"),
        ("run.txt", "$ lintrunner --take ONE,TWO\n"),
    ],
)
def test_a_code_in_a_line_that_cannot_be_edited_keeps_an_entry(repo, name, text):
    repo.commit({".lintrunner.toml": ENTRIES, name: text})
    init(repo)
    assert "--only=ONE" in linters(repo)["ONE"]["command"] and "TWO" in linters(repo)
    assert repo.git("status", "--short", name) == b""


@pytest.mark.parametrize("name", ["fixtures/log.txt", "tests/fixtures/ci.yml", "CHANGELOG.md"])
def test_a_recorded_command_is_left_alone(repo, name):
    repo.commit({".lintrunner.toml": ENTRIES, name: "run: lintrunner --take ONE,TWO\n"})
    init(repo)
    assert list(linters(repo)) == ["OTHER", "HYGIENE_FORMAT", "HYGIENE"]
    assert repo.git("status", "--short", name) == b""


def test_what_only_a_hook_failed_on_does_not_fail_lintrunner(repo):
    hooks = config(STANDARD, {"id": "end-of-file-fixer"}, {"id": "trailing-whitespace"})
    repo.commit({".lintrunner.toml": grep_entry("SPACES", *SPACES), CONFIG: hooks})
    repo.commit({"hook.c": "a\n\n", "both.c": "a \n"})
    assert "still does: both.c." in init(repo)
    assert reported(repo) == [("both.c", 1)]


def test_a_mere_word_selects_nothing(repo):
    files = {
        "a.py": "import lintrunner\nONE = 1\n",
        "a.md": "lintrunner has TWO\n",
        "a.sh": "# lintrunner SPACES\n",
    }
    repo.commit({".lintrunner.toml": ENTRIES, **files})
    assert "a.md still speaks of TWO" in init(repo)
    assert list(linters(repo)) == ["OTHER", "HYGIENE_FORMAT", "HYGIENE"]


def test_a_hook_that_runs_lintrunner_is_edited_too(repo):
    hook = {"id": "l", "name": "l", "language": "system", "entry": "lintrunner --skip ONE,TWO"}
    repo.commit({".lintrunner.toml": ENTRIES, CONFIG: config({"repo": "local"}, hook)})
    init(repo)
    assert b"entry: lintrunner --skip HYGIENE_CHECKS\n" in repo.read(CONFIG)


@pytest.mark.parametrize("runner", ["pre-commit", "prek"])
def test_a_hook_can_still_be_skipped_and_run_by_its_id(repo, runner):
    hooks = ({"id": "trailing-whitespace"}, {"id": "end-of-file-fixer"})
    repo.commit(
        {CONFIG: config(STANDARD, *hooks), "Makefile": "lint:\n\tSKIP=trailing-whitespace prek run\n"}
    )
    init(repo)
    repo.commit({"a.c": "a \nb"})
    pre_commit(repo, runner, SKIP="trailing-whitespace")
    assert repo.read("a.c") == b"a \nb\n"
    repo.write({"a.c": "a \nb"})
    pre_commit(repo, runner, "trailing-whitespace")
    assert repo.read("a.c") == b"a\nb"


def test_preks_groups_go_on_selecting(repo):
    hooks = ({"id": "trailing-whitespace", "groups": ["ci"], "priority": 0}, {"id": "end-of-file-fixer"})
    repo.commit({CONFIG: config({"repo": "builtin"}, *hooks)})
    init(repo)
    repo.commit({"a.c": "a \nb"})
    assert pre_commit(repo, "prek", "--group=ci").returncode == 1 and repo.read("a.c") == b"a\nb"
    assert pre_commit(repo, "prek", "--no-group=ci").returncode == 1 and repo.read("a.c") == b"a\nb\n"


OURS = {"id": "hygiene"}
SYMLINKS, END = {"id": "check-symlinks"}, {"id": "end-of-file-fixer"}


@pytest.mark.parametrize(
    ("hooks", "top", "after"),
    [
        ([{**SYMLINKS, "priority": 9}, {**END, "priority": 0}], {}, [{**OURS, "priority": 0}]),
        ([END], {"default_stages": ["pre-push"]}, [OURS]),
        ([END, SYMLINKS], {"default_stages": ["commit", "commit-msg"]}, [SYMLINKS, OURS]),
        ([SYMLINKS], {"default_stages": ["commit"]}, [{**OURS, "stages": ["pre-commit"]}]),
        ([{**END, "stages": ["commit", "push"]}], {}, [{**OURS, "stages": ["pre-commit", "pre-push"]}]),
        ([OURS, {**END, "groups": ["ci"]}], {}, [OURS, {**END, "groups": ["ci"]}]),
        (
            [SYMLINKS],
            {"ci": {"skip": ["check-symlinks"]}},
            [
                {**OURS, "args": ["--ignore=broken-symlink"]},
                {
                    **OURS,
                    "name": "hygiene (broken-symlink)",
                    "alias": "check-symlinks",
                    "args": ["--select=broken-symlink"],
                },
            ],
        ),
    ],
)
def test_our_hook_runs_when_the_old_ones_did(repo, hooks, top, after):
    repo.commit({CONFIG: config(STANDARD, *hooks, **top)})
    init(repo, ORIGIN)
    assert [hook for each in yaml.safe_load(repo.read(CONFIG))["repos"] for hook in each["hooks"]] == after


def test_codes_in_our_own_settings_select_nothing(repo):
    repo.commit({".lintrunner.toml": ENTRIES, "pyproject.toml": "# for lintrunner\n[tool.hygiene]\n"})
    init(repo)
    assert list(linters(repo)) == ["OTHER", "HYGIENE_FORMAT", "HYGIENE"]


@pytest.mark.parametrize("name", [CONFIG, "prek.toml"])
def test_a_named_source_pins_all_our_hooks_together(repo, name):
    dump, load = (yaml.safe_dump, yaml.safe_load) if name == CONFIG else (tomlkit.dumps, tomlkit.loads)
    repo.commit(
        {name: dump({"repos": [{"repo": "builtin", "hooks": [SYMLINKS, {**END, "groups": ["ci"]}]}]})}
    )
    init(repo)
    for revision in ("first", "second"):
        init(repo, ORIGIN._replace(revision=revision, is_named=True))
        (ours,) = load(repo.read(name).decode())["repos"]
        assert ours["rev"] == revision and [hook.get("groups") for hook in ours["hooks"]] == [None, ["ci"]]
        assert not any("entry" in hook for hook in ours["hooks"])

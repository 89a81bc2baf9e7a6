"""`init` on the hooks of pre-commit and prek."""

import json
import re
from contextlib import chdir
from itertools import product

import pytest
import tomlkit
import yaml
from pre_commit_hooks import end_of_file_fixer, mixed_line_ending, trailing_whitespace_fixer
from runners import (
    CLEAN,
    CONFIG,
    DIRTY,
    ORIGIN,
    SPACES,
    STANDARD,
    config,
    grep_entry,
    init,
    pre_commit,
    toml_in,
)
from support import Repository

from hygiene.setup import old_checks
from hygiene.setup.hooks.own_hook import TEXT_ONLY_HOOK
from hygiene.setup.origin import Origin

PYGREP_HOOKS = {"repo": "https://github.com/pre-commit/pygrep-hooks", "rev": "v1.10.0"}
LOCAL = {"repo": "local"}


def pygrep(name, pattern, **more):
    return {"id": name, "name": name, "language": "pygrep", "entry": pattern, **more}


def system(program, **more):
    return {"id": program, "name": program, "language": "system", "entry": program, "types": ["text"], **more}


def ids(text):
    return [hook["id"] for repo in yaml.safe_load(text)["repos"] for hook in repo["hooks"]]


def test_pre_commit_names_the_same_files_afterwards(repo):
    hooks = (
        pygrep("plain", r"\bA(?!B)", files="(?x) ^src/ # why", types=["python"], exclude="skip"),
        pygrep("case", "b+c", args=["-i"], types_or=["c", "markdown"]),
        pygrep("lines", r"^one$.^two$", args=["--multiline"], exclude_types=["c"]),
        pygrep("header", "pragma once", args=["--negate"], files=r"\.h$"),
    )
    text = "A\nBBC\none\ntwo\n"
    names = ("src/a.py", "src/skip.py", "src/a.c", "src/out/a.py", "a.py", "a.md", "a.h", "zz/a.md")
    files = {**dict.fromkeys(names, text), "b.h": "#pragma once\n", "src/tool": "#!/usr/bin/env python\nA\n"}
    repo.write({CONFIG: config(LOCAL, *hooks, exclude="/out/", files="(?i)^[^Z]"), **files})
    (repo.path / "src/tool").chmod(0o755)
    repo.commit()
    before = set()
    for hook, lines in re.findall(r"(?s)- hook id: (\w+)\n.*?\n\n(.*?)\n\n", pre_commit(repo).out):
        before |= {(line.partition(":")[0], hook) for line in lines.splitlines() if line != "two"}
    init(repo)
    repo.commit()
    assert ids(repo.read(CONFIG)) == ["hygiene"]
    assert len(before) > 8 and set(repo.findings("--all", fields=("path", "rule"))) == before


@pytest.mark.parametrize("runner", ["pre-commit", "prek"])
def test_a_green_tree_stays_green_and_each_fault_is_still_caught(repo, runner):
    hooks = (
        system("trailing-whitespace-fixer", exclude="^kept/"),
        system("end-of-file-fixer"),
        system("check-merge-conflict"),
        system("check-added-large-files", args=["--maxkb=2"], types=["file"]),
        system("check-symlinks", types=["symlink"]),
    )
    files = {"kept/a.c": "a \n", "big.bin": b"\0" * 3000, "kept/b.c": "b\n \n", "no-runner.c": "a\n"}
    repo.commit({CONFIG: config(LOCAL, *hooks), **files})
    assert pre_commit(repo, runner).returncode == 0
    init(repo)
    repo.commit()
    assert pre_commit(repo, runner).returncode == 0
    (repo.path / "link").symlink_to("nowhere")
    repo.commit({"a.py": DIRTY, "new.bin": b"\0" * 3000, "c.c": "<<<<<<< a\nx\n=======\ny\n>>>>>>> b\n"})
    done = pre_commit(repo, runner)
    assert all(rule in done.out for rule in ("large-file", "broken-symlink", "conflict-marker"))
    assert repo.read("a.py") == CLEAN and repo.read("kept/a.c") == b"a \n"


@pytest.mark.parametrize(
    ("source", "hook", "name", "fault"),
    [
        (STANDARD, {"id": "mixed-line-ending"}, "a.c", "a\r\nb\n"),
        (STANDARD, {"id": "mixed-line-ending", "args": ["--fix", "crlf"], "files": "c$"}, "a.c", "a\n"),
        (STANDARD, {"id": "trailing-whitespace", "args": ["--markdown-linebreak-ext=md"]}, "a.md", "a \n"),
        (STANDARD, {"id": "trailing-whitespace", "stages": ["commit"]}, "a.sh", "a \\ \n"),
        (STANDARD, {"id": "fix-byte-order-marker"}, "a.c", "\ufeffa\n"),
        (STANDARD, {"id": "check-illegal-windows-names"}, "aux.c", "a\n"),
        (STANDARD, {"id": "check-shebang-scripts-are-executable"}, "a.sh", "#!/bin/sh\n"),
        (
            {"repo": "builtin"},
            {"id": "end-of-file-fixer", "files": {"glob": "{d,e}/**/*.[ch]"}},
            "d/a.c",
            "a",
        ),
        ({"repo": "x/Lucas-C/pre-commit-hooks.git", "rev": "1"}, {"id": "remove-tabs"}, "a.c", "\ta\n"),
        ({"repo": "x/Lucas-C/pre-commit-hooks", "rev": "1"}, {"id": "forbid-crlf"}, "a.c", "a\r\n"),
        ({"repo": "x/texthooks", "rev": "1"}, {"id": "fix-smartquotes"}, "a.md", "a\u2019s\n"),
    ],
)
def test_a_hook_is_replaced(repo, source, hook, name, fault):
    repo.commit({CONFIG: config(source, hook)})
    init(repo)
    repo.commit({name: fault})
    assert ids(repo.read(CONFIG)) == ["hygiene"] and repo.paths("--all") == [name]


@pytest.mark.parametrize("runner", ["pre-commit", "prek"])
def test_a_published_pygrep_hook_is_read_from_the_runners_copy(repo, tmp_path, monkeypatch, runner):
    published = Repository.create(tmp_path / "published")
    definition = pygrep("no-todo", "todo(?!:)", args=["-i"], types=["python"])
    published.commit({".pre-commit-hooks.yaml": yaml.safe_dump([definition])})
    source = {"repo": published.path.as_uri(), "rev": published.git("rev-parse", "HEAD").decode().strip()}
    for variable in ("PRE_COMMIT_HOME", "PREK_HOME"):
        monkeypatch.setenv(variable, str(tmp_path / variable))
    repo.commit({CONFIG: config(source, {"id": "no-todo", "exclude": "^old/"})})
    assert repo.run(runner, "run", "--all-files").returncode == 0
    init(repo)
    repo.commit({"a.py": "# TODO\n", "b.py": "# TODO: b\n", "c.c": "// TODO\n", "old/d.py": "# TODO\n"})
    assert ids(repo.read(CONFIG)) == ["hygiene"] and repo.paths("--all") == ["a.py"]


@pytest.mark.parametrize(
    ("source", "hook", "reason"),
    [
        (STANDARD, {"id": "trailing-whitespace", "args": ["--chars= "]}, "--chars"),
        (STANDARD, {"id": "trailing-whitespace", "args": ["--markdown-linebreak-ext=*"]}, "line breaks"),
        (STANDARD, {"id": "trailing-whitespace", "stages": ["manual"]}, "stages"),
        (STANDARD, {"id": "trailing-whitespace", "exclude": "("}, "not valid"),
        (STANDARD, {"id": "trailing-whitespace", "types": ["pythn"]}, "file type"),
        (STANDARD, {"id": "trailing-whitespace", "entry": "other"}, "`entry`"),
        (STANDARD, {"id": "mixed-line-ending", "args": ["--fix=cr"]}, "--fix=cr"),
        (STANDARD, {"id": "check-added-large-files", "args": ["--maxkb=x"]}, "--maxkb"),
        (STANDARD, {"id": "check-added-large-files", "args": ["--maxkb=-1"]}, "--maxkb"),
        ({"repo": "https://example.com/other", "rev": "1"}, {"id": "end-of-file-fixer"}, "not the hook"),
        (PYGREP_HOOKS, {"id": "never-installed"}, "install-hooks"),
        (LOCAL, pygrep("message", "WIP", stages=["commit-msg"]), "stages"),
        (LOCAL, pygrep("broken", "("), "malformed"),
    ],
)
def test_a_hook_that_cannot_be_carried_stays(repo, source, hook, reason):
    repo.commit({CONFIG: config(source, hook)})
    assert re.search(f"{hook['id']} stays where it is: .*{re.escape(reason)}", init(repo))
    assert yaml.safe_load(repo.read(CONFIG))["repos"][1] == {**source, "hooks": [hook]}


OURS = f"- repo: {ORIGIN.url}\n  rev: {json.dumps(ORIGIN.revision)}\n  hooks:\n  - id: hygiene\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            "repos:\n# a\n- repo: builtin # b\n  hooks:\n  # c\n  - id: check-symlinks # d\n"
            "    exclude: | # e\n      x # no comment\n\n  # f\n  - id: check-yaml\nfail_fast: true # g",
            "repos:\n# a\n- repo: builtin # b\n  hooks:\n\n  # f\n  - id: check-yaml\n"
            f"{OURS}fail_fast: true # g\n",
        ),
        (
            "repos:\n- repo: builtin # a\n  hooks:\n  -\n    id: check-symlinks\n  # b\n"
            "  - id: check-case-conflict\n",
            f"repos:\n{OURS}",
        ),
        (
            "repos:\n- repo: builtin\n  hooks:\n  # - id: off\n  - id: check-symlinks\n  - id: check-yaml\n",
            f"repos:\n- repo: builtin\n  hooks:\n  # - id: off\n  - id: check-yaml\n{OURS}",
        ),
        (
            "repos:\n- repo: builtin\n  hooks:\n  # - id: off\n  - id: check-symlinks\n",
            f"repos:\n# Of builtin:\n  # - id: off\n{OURS}",
        ),
        (
            "repos:\n- repo: builtin\n  hooks: [{id: check-symlinks}, {id: check-yaml}] # a\n",
            f"repos:\n- repo: builtin\n  hooks: [{{id: check-yaml}}] # a\n{OURS}",
        ),
        (
            "repos:\n- repo: builtin\n  hooks:\n  - {id: check-symlinks, files: &a x}\n"
            "  - {id: b, files: *a}\n",
            f"repos:\n{OURS}- repo: builtin\n  hooks:\n  - {{id: check-symlinks, files: &a x}}\n"
            "  - {id: b, files: *a}\n",
        ),
    ],
)
def test_the_edit_keeps_other_lines_and_loses_no_comment(repo, before, after):
    repo.commit({CONFIG: before})
    init(repo, ORIGIN)
    assert repo.read(CONFIG).decode() == after
    both = after + repo.read("hygiene.toml").decode()
    assert sorted(re.findall(r"# \w\b", both)) == sorted(re.findall(r"# \w\b", before))


def test_hooks_that_are_merged_in_stay(repo):
    repo.commit({CONFIG: "repos:\n- <<: {repo: builtin, hooks: [{id: check-symlinks}, {id: b}]}\n"})
    assert "check-symlinks stays" in init(repo) and ids(repo.read(CONFIG)) == [
        "hygiene",
        "check-symlinks",
        "b",
    ]


@pytest.mark.parametrize(
    "before",
    [
        "",
        "# note\nrepos: []",
        "repos: # note\nfail_fast: true\n",
        "---\nfail_fast: true # note",
        "repos:\n    -   repo: meta # note\n        hooks: []\n",
        '{"repos": [{"repo": "builtin", "hooks": [{"id": "check-symlinks"}]}]} # note',
        '{"repos": []} # note',
    ],
)
def test_the_hook_is_added_once(repo, before):
    repo.write({CONFIG: before})
    init(repo, ORIGIN)
    text = repo.read(CONFIG).decode()
    assert ids(text) == ["hygiene"] and text.count("# note") == before.count("# note")
    assert yaml.safe_load(text)["repos"][0]["rev"] == ORIGIN.revision


@pytest.mark.parametrize(
    "hooks",
    [
        'hooks = [\n  # a\n  { id = "trailing-whitespace" }, # b\n  {\n    id = "check-toml", # c\n  },\n]\n',
        '# a\n[[repos.hooks]]\nid = "trailing-whitespace" # b\n\n# c\n[[repos.hooks]]\nid = "check-toml"\n',
        'hooks = [{ id = "trailing-whitespace" }] # a\n# b\n[[repos]] # c\nrepo = "builtin"\n'
        'hooks = [{ id = "check-toml" }]\n',
    ],
)
def test_prek_toml(repo, hooks):
    repo.commit({"prek.toml": f'[[repos]]\nrepo = "builtin"\n{hooks}'})
    init(repo)
    text = repo.read("prek.toml").decode()
    assert [hook["id"] for each in tomlkit.parse(text)["repos"] for hook in each["hooks"]] == [
        "check-toml",
        "hygiene",
    ]
    assert re.findall("# .", text) == ["# a", "# b", "# c"] and not (repo.path / CONFIG).exists()
    repo.commit({"a.py": DIRTY})
    assert pre_commit(repo, "prek").returncode == 1 and repo.read("a.py") == CLEAN + b"\n\n"


def test_a_rule_gets_the_files_of_both_its_entry_and_its_hook(repo):
    hook = {"id": "trailing-whitespace", "files": r"\.h$"}
    entries = grep_entry("SPACES", *SPACES, include=["**/*.c"])
    repo.commit({CONFIG: config(STANDARD, hook, exclude="^d/"), ".lintrunner.toml": entries})
    init(repo)
    repo.commit(dict.fromkeys(("a.c", "a.h", "a.py", "d/a.c", "d/a.h"), "a \n"))
    assert repo.paths("--all") == ["a.c", "a.h", "d/a.c"]


def test_a_configuration_that_runs_lintrunner_needs_no_hook(repo):
    before = config(LOCAL, {**system("lintrunner"), "entry": "lintrunner -a"})
    repo.commit({CONFIG: before, ".lintrunner.toml": grep_entry("SPACES", *SPACES)})
    assert "needs no hook" in init(repo) and repo.read(CONFIG).decode() == before


def test_without_a_runner_the_hook_is_offered(repo):
    repo.commit({"a.py": DIRTY})
    notes = init(repo)
    assert "pre-commit install" in notes and "`trailing-whitespace`: a.py" in notes
    assert toml_in(repo)["required-version"] and not (repo.path / ".lintrunner.toml").exists()
    repo.commit()
    assert pre_commit(repo).returncode == 1 and repo.read("a.py") == CLEAN


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        (CONFIG, "repos: [", "not valid YAML"),
        (CONFIG, "repos: 3", "must be a list"),
        ("prek.toml", "[[repos]", "not valid TOML"),
        (".lintrunner.toml", "[[linter]]\ncommand = []", "`linter.code` is missing"),
    ],
)
def test_nothing_is_written_past_an_error(repo, name, text, cause):
    repo.commit({name: text})
    error = repo.hygiene("init", "--write", status=2).err
    assert name in error and cause in error and repo.git("status", "--short") == b""


def test_nothing_is_written_through_a_link(repo, folder):
    (repo.path / CONFIG).symlink_to(folder.path / "outside")
    assert "symlink" in repo.hygiene("init", "--write", status=2).err
    assert not (folder.path / "outside").exists() and not (repo.path / "hygiene.toml").exists()


@pytest.mark.parametrize(
    ("model", "hook", "arguments"),
    [
        (old_checks.trailing_whitespace, trailing_whitespace_fixer, []),
        (
            old_checks.trailing_whitespace_but_breaks,
            trailing_whitespace_fixer,
            ["--markdown-linebreak-ext=md"],
        ),
        (old_checks.end_of_file, end_of_file_fixer, []),
        (old_checks.mixed_endings, mixed_line_ending, []),
        (old_checks.has_cr, mixed_line_ending, ["--fix=lf"]),
        (old_checks.has_other_than_crlf, mixed_line_ending, ["--fix=crlf"]),
    ],
)
def test_each_model_agrees_with_the_real_hook(folder, model, hook, arguments):
    texts = [bytes(each) for length in range(5) for each in product(b"a \r\n", repeat=length)]
    with chdir(folder.path):
        for text in texts:
            folder.write({"a.md": text})
            assert model(text) == bool(hook.main([*arguments, "a.md"])), text


def test_the_hook_of_an_earlier_version_gives_way_when_it_has_more_to_do(repo):
    repo.commit({CONFIG: config(LOCAL, TEXT_ONLY_HOOK), "hygiene.toml": ""})
    init(repo, ORIGIN)
    assert repo.git("status", "--short") == b""
    top = {"default_language_version": {"python": "python3.9"}}
    repo.commit({CONFIG: config(LOCAL, TEXT_ONLY_HOOK, system("check-symlinks"), **top)})
    init(repo, ORIGIN)
    hooks = [{"id": "hygiene", "language_version": "python3"}]
    assert yaml.safe_load(repo.read(CONFIG))["repos"] == [
        {"repo": ORIGIN.url, "rev": ORIGIN.revision, "hooks": hooks}
    ]


def test_two_configurations_share_a_rule(repo):
    repos = [{**LOCAL, "hooks": [pygrep("todo", "TODO")]}]
    repo.commit({CONFIG: yaml.safe_dump({"repos": repos}), "prek.toml": tomlkit.dumps({"repos": repos})})
    init(repo)
    assert [rule["name"] for rule in toml_in(repo)["grep"]] == ["todo"]
    assert b"pygrep" not in repo.read(CONFIG) + repo.read("prek.toml")


def test_a_named_source_moves_the_pins_and_nothing_else(repo):
    repo.commit({CONFIG: "repos: []\n", ".lintrunner.toml": grep_entry("SPACES", *SPACES)})
    init(repo)
    repo.hygiene("init", "--write", "--source", "https://secret@example.com/b@first", status=0)
    repo.write({CONFIG: repo.read(CONFIG) + b'        args: ["--changed-lines"]\n'})
    before = [repo.read(name) for name in (CONFIG, ".lintrunner.toml")]
    assert all(b"https://example.com/b" in text and b"first" in text for text in before)
    init(repo, ORIGIN)
    assert [repo.read(name) for name in (CONFIG, ".lintrunner.toml")] == before
    init(repo, Origin("https://example.com/b", "second", is_named=True))
    after = [repo.read(name) for name in (CONFIG, ".lintrunner.toml")]
    assert after == [text.replace(b"first", b"second") for text in before]


def test_a_file_that_pre_commit_takes_for_binary_passed_before(repo):
    repo.commit({CONFIG: config(STANDARD, {"id": "trailing-whitespace"}), "a.c": "a\n", "odd": "\x01 b \n"})
    assert "odd" not in init(repo).replace("Newly reported by `trailing-whitespace`: odd", "")
    assert not repo.findings("--all")


def test_a_hook_that_only_checked_stays_a_check(repo):
    hooks = (
        {"id": "forbid-tabs"},
        {"id": "mixed-line-ending", "args": ["--fix=no"]},
        {"id": "end-of-file-fixer"},
    )
    repo.commit({CONFIG: config(STANDARD, *hooks)})
    init(repo)
    repo.commit({"a.c": "\ta\r\nb\nc"})
    done = pre_commit(repo)
    assert "tab" in done.out and "mixed-line-ending" in done.out and repo.read("a.c") == b"\ta\r\nb\nc\n"


@pytest.mark.parametrize(
    ("source", "hooks", "note"),
    [
        (
            {"repo": "x/texthooks", "rev": "1"},
            ["fix-smartquotes"],
            "rewrote files, but `smart-quote` only reports",
        ),
        (STANDARD, ["forbid-tabs", "remove-tabs"], "forbid-tabs only checked, but `tab` also fixes"),
        (STANDARD, ["hygiene-check", "end-of-file-fixer"], "hygiene-check only reports"),
    ],
)
def test_a_change_in_what_is_rewritten_is_announced(repo, source, hooks, note):
    repo.commit({CONFIG: config(source, *({"id": each} for each in hooks))})
    assert note in init(repo)


def test_a_comment_moves_with_the_key_that_it_explains(repo):
    hook = "  # Whole\n  - id: check-symlinks\n    # Ours\n    files: ^src/\n    exclude: ^src/gen/  # Made\n"
    repo.commit({CONFIG: f"repos:\n- repo: builtin\n  hooks:\n{hook}  - id: other\n"})
    init(repo)
    table = '# Whole\n# Ours\ninclude-regex = ["^src/"]\n# Made\nexclude-regex = ["^src/gen/"]\n'
    assert repo.read("hygiene.toml").decode().endswith(table)


@pytest.mark.parametrize(
    "settings",
    [{}, {"pyproject.toml": '[tool.hygiene]\nper-file-ignores = { "/b.c" = ["tab"] }\n\n[tool.other]\n'}],
)
def test_a_file_full_of_findings_is_named_once(repo, settings):
    crowded = dict.fromkeys(("[a].c", "b.c"), "".join(f"{number} \n" for number in range(101)))
    repo.commit({CONFIG: config(STANDARD, {"id": "check-yaml"}), "few.c": "x \n", **crowded, **settings})
    assert "records 1 of" in init(repo)
    repo.commit({"a.c": "x \n"})
    assert repo.findings("--all") == [("a.c", 1, "trailing-whitespace")]


@pytest.mark.parametrize(
    ("header", "rest"),
    [
        ("# Licensed to the ASF under one\n# or more agreements.\n#\n# See\n# the License.\n", "\n# Hooks\n"),
        ("#\n# Copyright (c) Us\n# All rights reserved.\n", "#\n# Hooks\n"),
        ("", "# These hooks also check each license.\n\n"),
    ],
)
def test_new_settings_get_the_licence_header_of_the_hooks(repo, header, rest):
    repo.commit({CONFIG: header + rest + config(STANDARD, {"id": "check-symlinks"})})
    init(repo)
    assert repo.read("hygiene.toml").decode().partition("# Settings")[0].strip() == header.strip()

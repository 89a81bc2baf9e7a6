"""`init` on lintrunner's entries."""

import os
import sys

import pytest
from runners import ORIGIN, SPACES, entry, grep_entry, init, lintrunner, reported, toml_in

ADAPTERS = ["python", "-m", "lintrunner_adapters", "run"]
NEWLINE = entry("NEWLINE", [*ADAPTERS, "newlines_linter"], is_formatter=True)
RENAME = grep_entry("OLD", "--pattern=\\bold\\b", "--replace-pattern=s/old/new/", include=["**/*.c"])
GLOBS = ["*.py", "d/*", "d", "**/e/**", "d/**/*.py", "**/?.p[!x]", "**/.h*", "d/e/", "[a-c].py"]


def linters(repo, name=".lintrunner.toml"):
    return {linter["code"]: linter for linter in toml_in(repo, name)["linter"]}


def test_lintrunner_reports_the_same_afterwards(repo):
    config = "# top\n" + grep_entry("SPACES", *SPACES, exclude=["d/*"]) + "# between\n"
    config += grep_entry(
        "OLD", "--pattern=\\bold\\b", "--replace-pattern=s/old/new/", "--allowlist-pattern=it's"
    )
    config += "".join(
        grep_entry(f"G{n}", f"--pattern=^g{n}$", include=[glob]) for n, glob in enumerate(GLOBS)
    )
    config += entry("OTHER", ["true"])
    text = "".join(f"g{n}\n" for n in range(len(GLOBS)))
    files = dict.fromkeys(("a.py", "z.px", "d/a.py", "d/e/a.py", "d/.h.txt", "x/d/a.py"), text)
    files |= {"old.c": "old\n", "allowed.c": "old it's\n", "s.c": "a \nb", "d/s.c": "a \n", "d/e/s.c": "a \n"}
    repo.commit({".lintrunner.toml": config, **files})
    before = [each for each in reported(repo) if each[0] in files]

    repo.hygiene("init", "--write", status=0)
    repo.commit()
    assert list(linters(repo)) == ["OTHER", "HYGIENE"]
    assert b"# top\n" in repo.read(".lintrunner.toml") and b"\n# between\n" in repo.read(".lintrunner.toml")
    assert len(before) > 10 and reported(repo) == before
    assert sorted(set(repo.findings("--all", fields=("path", "line")))) == before
    assert not (repo.path / ".pre-commit-config.yaml").exists()
    assert "already set up" in repo.hygiene("init", "--write", status=0).err
    lintrunner(repo, "-a")
    assert (repo.read("old.c"), repo.read("s.c")) == (b"new\n", b"a\nb")


def test_format_applies_only_the_formatters_and_one_run_applies_all(repo):
    repo.commit({".lintrunner.toml": NEWLINE + RENAME + grep_entry("SPACES", *SPACES)})
    init(repo)
    repo.commit({"a.c": "old \n\n\n"})
    assert lintrunner(repo, "format").returncode == 0 and repo.read("a.c") == b"old \n"
    repo.write({"a.c": "old \n\n\n"})
    assert lintrunner(repo, "-a").returncode == 0 and repo.read("a.c") == b"new\n"


@pytest.mark.parametrize(
    ("config", "formatters"),
    [
        (NEWLINE, {"HYGIENE": True}),
        (RENAME, {"HYGIENE": False}),
        (NEWLINE + RENAME, {"HYGIENE": False, "HYGIENE_FORMAT": True}),
        ("", {"HYGIENE": True}),
        (entry("HYGIENE", ["true"]), {"HYGIENE": False, "HYGIENE_LINT": True}),
    ],
)
def test_a_second_entry_comes_only_when_it_is_needed(repo, config, formatters):
    repo.commit({".lintrunner.toml": config})
    init(repo, ORIGIN)
    assert {code: "is_formatter" in each for code, each in linters(repo).items()} == formatters
    (installer,) = [each["init_command"] for each in linters(repo).values() if "init_command" in each]
    assert installer[-1] == f"git+{ORIGIN.url}@{ORIGIN.revision}"


def test_an_entry_from_an_earlier_version_keeps_its_rules_and_gains_no_rewriting_one(repo):
    ours = """\
[[linter]]
code = "HYGIENE"
include_patterns = ["**"]
command = [
    "hygiene",
    "lintrunner", # why
    "--ignore=missing-final-newline,extra-final-newlines,line-ending,regex",
    "--",
    "@{{PATHSFILE}}",
]
is_formatter = true
"""
    repo.commit({".lintrunner.toml": ours, "hygiene.toml": "exclude = []\n"})
    assert "no `init_command`" in init(repo, ORIGIN) and repo.git("status", "--short") == b""
    repo.commit({".lintrunner.toml": NEWLINE + RENAME + ours})
    init(repo, ORIGIN)
    assert b"# why" in repo.read(".lintrunner.toml") and "init_command" in linters(repo)["HYGIENE"]
    repo.commit({"a.c": "old \n\n", "b.c": "b"})
    lintrunner(repo, "format")
    assert (repo.read("a.c"), reported(repo)) == (b"old\n", [("a.c", 1)])


@pytest.mark.parametrize(
    ("flags", "note"),
    [
        (["--pattern=a("], "X is broken"),
        (["--pattern=a", "--pattern=b"], "X is broken"),
        (["--pattern=a", "--retries=3"], "X is broken"),
        (["--pattern=a", "notes.txt"], "X stays where it is"),
    ],
)
def test_an_entry_that_cannot_be_carried_stays(repo, flags, note):
    config = entry("X", [*ADAPTERS, "grep_linter", *flags])
    repo.commit({".lintrunner.toml": config})
    assert note in init(repo) and repo.read(".lintrunner.toml").decode().startswith(config)


@pytest.mark.parametrize("pattern", ["a(?!b)", "it's \\b", "\t", "a\nb", "'''\n", 'a"', "é\x7f"])
def test_a_pattern_arrives_whole(repo, pattern):
    repo.commit({".lintrunner.toml": entry("X", [*ADAPTERS, "grep_linter", f"--pattern={pattern}\\\\"])})
    assert ("X looks broken" in init(repo)) == ("?!" in pattern)
    assert toml_in(repo)["grep"][0]["pattern"] == pattern + "\\\\"


def test_what_passed_still_passes_and_the_user_is_told(repo):
    config = grep_entry("SPACES", *SPACES) + grep_entry("SECRET", "--pattern=SECRET", exclude=[".*"])
    files = {
        "crlf [1].c": "a \r\n",
        "failed.c": "a \n",
        "data.py": 's = """ \n"""\n',
        "third_party/x/a.c": "a\n",
    }
    repo.commit({".lintrunner.toml": config, "gen.c": "// @generated\n", **files})
    notes = init(repo)
    assert "Newly reported by `trailing-whitespace`: crlf [1].c." in notes
    assert "no fault): data.py." in notes and "(skipped as generated): gen.c." in notes
    assert "still does: failed.c." in notes and 'exclude = ["/third_party/"]' in notes
    repo.commit({"new.c": "SECRET \r\n"})
    assert repo.paths("--all") == ["failed.c", "new.c", "new.c"]


def test_a_rule_that_nobody_asked_for_is_left_off_if_it_reports_much(repo):
    files = {f"{number}.c": "a" for number in range(30)}
    repo.commit({".lintrunner.toml": entry("OTHER", ["true"]), "b.c": "b \n", **files})
    init(repo)
    assert toml_in(repo)["ignore"] == ["missing-final-newline"] and not repo.findings("--all")


def test_the_lines_that_use_a_retired_code_are_named(repo):
    workflow = (
        "steps:\n  - run: |\n      lintrunner --take \\\n        OTHER,NEWLINE\n  - run: echo NEWLINES\n"
    )
    program = (
        "import lintrunner\nNEWLINE = 10\nrun('lintrunner --skip NEWLINE')\nrun(['--take',\n'NEWLINE'])\n"
    )
    repo.commit({".lintrunner.toml": NEWLINE, "ci.yml": workflow, "a.py": program, "b.md": "NEWLINE\n"})
    named = [line.split()[0] for line in init(repo).splitlines() if ": uses NEWLINE" in line]
    assert named == ["a.py:3:", "a.py:5:", "ci.yml:4:"]


@pytest.mark.parametrize("top", ["", "only_lint_under_config_dir = true\n"])
def test_a_configuration_in_a_subfolder(repo, top):
    config = top + grep_entry("X", "--pattern=x", include=["*.c", "**/*.h", "../up/*"], exclude=["no.c"])
    files = dict.fromkeys(("a.c", "a.h", "sub/a.c", "sub/no.c", "sub/d/a.c", "sub/d/a.h", "up/a.c"), "x\n")
    repo.commit({"sub/.lintrunner.toml": config, "tests/data/.lintrunner.toml": NEWLINE, **files})
    before = reported(repo, "--configs=sub/.lintrunner.toml")
    init(repo)
    assert repo.git("status", "--short") == b" M sub/.lintrunner.toml\n?? hygiene.toml\n"
    assert len(before) >= 2 and reported(repo, "--configs=sub/.lintrunner.toml") == before


def test_rules_go_to_the_settings_that_govern_their_entries(repo):
    files = {"sub/hygiene.toml": "", "sub/a.c": "old\n", "a.c": "a\n\n"}
    repo.commit({".lintrunner.toml": NEWLINE, "sub/.lintrunner.toml": RENAME, **files})
    assert "the files that sub/hygiene.toml governs" in init(repo)
    assert repo.findings("--all", fields=("path", "rule")) == [
        ("a.c", "extra-final-newlines"),
        ("sub/a.c", "OLD"),
    ]


@pytest.mark.parametrize(
    "settings",
    [
        "[tool.hygiene] # ours\n[other]\n",
        "[tool.hygiene.languages]\n[other] # ours\n[tool.other]\n",
        '[tool.hygiene]\nselect = [] # ours\nignore = ["line-ending"]\n[other]\n[tool.hygiene.languages]',
        '[tool.hygiene]\ngrep = [{name = "A", pattern = "^A"}] # ours\nper-file-ignores = {}\n',
        '[tool.hygiene.rule-files.line-ending]\ninclude = ["*.x"] # ours\n[other]\n',
        '[tool.hygiene] # ours\nrule-files = {line-ending = {include = ["*.x"]}}\n',
        '[tool.hygiene] # ours\nper-file-ignores."/b.c" = ["tab"]\n',
    ],
)
def test_settings_in_pyproject(repo, settings):
    config = entry("NEWLINE", ["python3", "tools/newlines_linter.py"], exclude=["**/*.md"]) + RENAME
    repo.commit({".lintrunner.toml": config, "pyproject.toml": settings, "b.c": "b\n \n"})
    before = toml_in(repo, "pyproject.toml")
    init(repo)
    after = toml_in(repo, "pyproject.toml")
    assert after.keys() == before.keys() and b"# ours" in repo.read("pyproject.toml")
    repo.write({"a.c": "old\r\n\r\n", "b.md": "a\r\n\r\n"})
    rules = [("a.c", "OLD"), ("a.c", "line-ending"), ("a.c", "extra-final-newlines")]
    assert repo.findings("a.c", "b.c", "b.md", fields=("path", "rule")) == rules


def test_the_printed_patch_applies_and_files_keep_their_form(repo):
    config = ("#\ttab\n" + NEWLINE + RENAME).rstrip().replace("\n", "\r\n").encode("utf-8-sig")
    mixed = b"repos:\r\n- repo: builtin\n  hooks:\r\n  - id: check-yaml\r\n  - id: check-symlinks\r\n"
    repo.commit({"a b/.lintrunner.toml": config, ".pre-commit-config.yml": mixed})
    patch = repo.hygiene("init", status=0, cwd="a b").stdout
    assert repo.git("status", "--short") == b""
    repo.git("apply", "--cached", input=patch)
    repo.hygiene("init", "--write", status=0)
    assert repo.git("diff") == b"" and b"??" not in repo.git("status", "--short")
    after = repo.read("a b/.lintrunner.toml")
    assert after.startswith(b"\xef\xbb\xbf#\ttab\r\n") and after.count(b"\n") == after.count(b"\r\n")
    assert repo.read(".pre-commit-config.yml").startswith(mixed.partition(b"  - id: check-sym")[0])


def test_the_installer_heeds_a_dry_run_and_passes_on_a_failure(repo):
    repo.commit({".lintrunner.toml": NEWLINE})
    init(repo, ORIGIN)
    repo.write({"fake/pip.py": "import sys\nprint('pip got', *sys.argv[1:])\nsys.exit(3)\n"})
    environment = {"PYTHONPATH": str(repo.path / "fake")}
    done = lintrunner(repo, "init", "--dry-run", env=environment)
    assert done.returncode == 0 and "Would run" in done.out and "pip got" not in done.out
    done = lintrunner(repo, "init", env=environment)
    assert done.returncode == 1 and f"pip got install {ORIGIN.requirement}" in done.out


def test_the_entry_needs_no_scripts_folder_on_path(repo, folder):
    repo.commit({".lintrunner.toml": NEWLINE, "hygiene/__init__.py": "raise SystemExit\n", "a.c": "a\n\n"})
    init(repo, ORIGIN)
    folder.write({"python": f'#!/bin/sh\nexec "{sys.executable}" "$@"\n'})
    (folder.path / "python").chmod(0o755)
    command = [*linters(repo)["HYGIENE"]["command"][:-1], "a.c"]
    assert (
        "extra-final-newlines"
        in repo.run(*command, env={"PATH": f"{folder.path}{os.pathsep}{os.defpath}"}).out
    )


def test_an_early_newlines_linter_lets_crlf_pass_and_wants_a_last_newline(repo):
    config = entry("NEWLINE", ["python3", "tools/newlines_linter.py"])
    repo.commit({".lintrunner.toml": config, "tools/newlines_linter.py": 'name = "Trailing newline"\n'})
    init(repo)
    repo.commit({"a.c": "a\r\n", "b.c": "b\n\n", "c.c": "c"})
    assert repo.paths("--all") == ["b.c", "c.c"]


def test_a_rule_named_like_its_pattern_leaves_the_configuration_alone(repo):
    config = grep_entry("UNUSED", "--pattern=UNUSED", "--replace-pattern=s/UNUSED/x/", is_formatter=True)
    repo.commit({".lintrunner.toml": config + RENAME})
    init(repo)
    repo.commit()
    assert not repo.findings("--all")
    repo.commit({"a.c": "UNUSED\n"})
    assert repo.paths("--all") == ["a.c"]


def test_a_new_setting_keeps_a_running_rule_to_the_files_that_asked_for_it(repo):
    newline = entry("NEWLINE", [*ADAPTERS, "newlines_linter"], exclude=["dos/**"])
    repo.commit(
        {".lintrunner.toml": newline + entry("HYGIENE", ["hygiene", "lintrunner"]), "dos/a.c": "a\r\n"}
    )
    init(repo)
    repo.commit({"a.c": "a\r\n"})
    assert repo.paths("--all") == ["a.c"]


def test_tables_keep_their_order(repo):
    settings = (
        '[[grep]]\nname = "A"\npattern = "^A"\n\n# b\n[languages]\n\n[[grep]]\nname = "C"\npattern = "^C"\n'
    )
    config = RENAME + "[other]\n\n" + NEWLINE
    repo.commit({".lintrunner.toml": config, "hygiene.toml": f"exclude = []\n\n{settings}"})
    init(repo)
    assert settings.encode() in repo.read("hygiene.toml") and toml_in(repo)["line-ending"] == "lf"
    assert list(linters(repo)) == ["HYGIENE", "HYGIENE_FORMAT"] and "other" in toml_in(
        repo, ".lintrunner.toml"
    )

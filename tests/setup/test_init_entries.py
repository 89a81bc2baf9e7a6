"""`init` on lintrunner's entries."""

import pytest
from runners import (
    ADAPTERS,
    NEWLINE,
    ORIGIN,
    SPACES,
    entry,
    grep_entry,
    init,
    linters,
    lintrunner,
    reported,
    toml_in,
)

RENAME = grep_entry("OLD", "--pattern=\\bold\\b", "--replace-pattern=s/old/new/", include=["**/*.c"])
GLOBS = ["*.py", "d/*", "d", "**/e/**", "d/**/*.py", "**/?.p[!x]", "**/.h*", "d/e/", "[a-c].py"]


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
    assert repo.read(".lintrunner.toml").startswith(b'# top\n\n[[linter]]\ncode = "OTHER"')
    assert b'[[grep]]\n# between\nname = "OLD"' in repo.read("hygiene.toml")
    assert len(before) > 10 and reported(repo) == before
    assert sorted(set(repo.findings("--all", fields=("path", "line")))) == before
    assert not (repo.path / ".pre-commit-config.yaml").exists()
    assert "already set up" in repo.hygiene("init", "--write", status=0).err
    lintrunner(repo, "-a")
    assert (repo.read("old.c"), repo.read("s.c")) == (b"new\n", b"a\nb")


def test_format_applies_only_the_formatters_and_apply_does_all(repo):
    repo.commit({".lintrunner.toml": NEWLINE + RENAME + grep_entry("SPACES", *SPACES)})
    init(repo)
    repo.commit({"a.c": "old \n\n\n"})
    assert lintrunner(repo, "format").returncode == 0 and repo.read("a.c") == b"old \n"
    repo.write({"a.c": "old \n\n\n"})
    done = lintrunner(repo, "-a")
    if "again" in done.out:  # it read the file before the formatter's patch landed
        assert done.returncode == 1
        done = lintrunner(repo, "-a")
    assert done.returncode == 0 and repo.read("a.c") == b"new\n"


@pytest.mark.parametrize(
    ("config", "formatters"),
    [
        (NEWLINE, {"HYGIENE": True}),
        (RENAME, {"HYGIENE": False}),
        (NEWLINE + RENAME, {"HYGIENE": False, "HYGIENE_FORMAT": True}),
        ("", {"HYGIENE": True}),
        (entry("HYGIENE", ["true"]), {"HYGIENE": False, "HYGIENE_2": True}),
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
    assert b"# why" in repo.read(".lintrunner.toml") and "init_command" in linters(repo)["HYGIENE_2"]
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
    assert "no fault):\n  data.py\n" in notes and "(skipped as generated):\n  gen.c\n" in notes
    assert "still does: failed.c." in notes and 'exclude = ["/third_party/"]' in notes
    repo.commit({"new.c": "SECRET \r\n"})
    assert repo.paths("--all") == ["failed.c", "new.c", "new.c"]


def test_new_findings_go_into_the_baseline_and_the_rules_stay_on(repo):
    faulty = "import re\nre.compile('a(')\n"
    files = {f"{number}.c": "a" for number in range(30)}
    repo.commit({".lintrunner.toml": entry("OTHER", ["true"]), "a.py": faulty, **files})
    assert "hygiene-baseline.txt records 31 " in init(repo) and "ignore" not in toml_in(repo)
    repo.commit({"new.c": "a", "new.py": faulty})
    assert repo.paths("--all") == ["new.c", "new.py"]


def test_a_baseline_that_is_there_grows(repo):
    repo.commit({"hygiene.toml": 'select = ["tab"]\n', "a.c": "\ta\n", "b.c": "b \r\n"})
    repo.hygiene("baseline", status=0)
    repo.commit({".lintrunner.toml": grep_entry("SPACES", *SPACES)})
    init(repo)
    assert not repo.findings("--all") and repo.paths("--all", "--no-baseline") == ["a.c", "b.c"]


def test_all_lost_coverage_is_counted_by_folder(repo):
    files = {f"gen/{n % 2}/{n}/a.c": "// @generated\n" for n in range(31)}
    repo.commit({".lintrunner.toml": NEWLINE, **files})
    assert "(skipped as generated):\n  gen/0/: 16 files\n  gen/1/: 15 files\n`hygiene files`" in init(repo)


@pytest.mark.parametrize(
    ("script", "fix"),
    [
        ("s/\\t/    /", "safe"),
        ("s/[ \\t]+$//", "safe"),
        ("s/ //", "lintrunner"),
        ("s/\\t//g", "lintrunner"),
        ("s/\\t/ /;s/a/b/", "lintrunner"),
    ],
)
def test_only_a_replacement_of_idle_blanks_is_safe(repo, script, fix):
    repo.commit({".lintrunner.toml": grep_entry("X", "--pattern=\t", f"--replace-pattern={script}")})
    init(repo)
    assert toml_in(repo)["grep"][0]["fix"] == fix


def test_a_plain_fix_renames_nothing(repo):
    repo.commit({".lintrunner.toml": RENAME})
    init(repo)
    repo.commit({"a.c": "old\n"})
    repo.hygiene("fix", "--all", status=1)
    assert repo.read("a.c") == b"old\n"


def test_a_line_allowlist_is_carried(repo):
    repo.commit(
        {
            ".lintrunner.toml": grep_entry(
                "X", "--pattern=x", "--line-allowlist-pattern=ok\\d", include=["*.c"]
            )
        }
    )
    init(repo)
    repo.commit({"a.c": "x ok1\nx okd\n"})
    assert repo.findings("--all") == [("a.c", 2, "X")]


COMMENTED = """\
# About the file.

# Why A.
[[linter]]
code = 'A'
include_patterns = ['*.c', '*.h', '*.cc']
# Why the list.
exclude_patterns = [
    'one.c', # beside one
    # Why two.
    'two#.c',
    'three.c',
]
command = [
    'grep_linter.py',
    # Why the pattern.
    '--pattern=a#',
    '''--error-description=
    # no comment: see exclude_patterns in .lintrunner.toml''',
]

# [[linter]]
# code = 'OFF'
[[linter]]
code = 'B'
include_patterns = ['*.c', '*.h', '*.cc']
command = ['grep_linter.py', '--pattern=b']

# Why newlines.
[[linter]]
code = 'N'
include_patterns = ['**']
command = ['newlines_linter.py']
"""


def test_comments_move_with_what_they_explain_and_a_list_is_written_once(repo):
    repo.commit({".lintrunner.toml": COMMENTED})
    init(repo)
    left, settings = repo.read(".lintrunner.toml").decode(), repo.read("hygiene.toml").decode()
    assert left.startswith("# About the file.\n\n# [[linter]]\n# code = 'OFF'\n") and "Why" not in left
    for text in (
        '# Why A.\nname = "A"\n# Why the pattern.\npattern = "a#"',
        '# Why the list.\nexclude-globs = [\n    "one.c", # beside one\n    # Why two.\n    "two#.c",',
        "see exclude-globs in hygiene.toml",
        "`line-ending`:\n# Why newlines.\n",
        '"*.cc"',
    ):
        assert settings.count(text) == 1, settings
    assert "[]" not in settings
    repo.commit(dict.fromkeys(("a.c", "one.c", "a.py"), "a# b\n"))
    assert repo.findings("--all", fields=("path", "rule")) == [("a.c", "A"), ("a.c", "B"), ("one.c", "B")]


def test_a_shared_list_is_not_widened_for_one_of_its_rules(repo):
    repo.commit({".lintrunner.toml": grep_entry("SPACES", *SPACES, include=["*.c"])})
    init(repo)
    repo.commit({".lintrunner.toml": repo.read(".lintrunner.toml").decode() + grep_entry("MORE", *SPACES)})
    assert "MORE stays where it is: its files are not those" in init(repo)


@pytest.mark.parametrize(
    ("committed", "edits", "note"),
    [
        ({"README.md": "newlines_linter.py\n"}, {}, "is deleted"),
        ({"tools/other.py": "import newlines_linter\n"}, {}, "still named in tools/other.py"),
        ({}, {"tools/newlines_linter.py": "# mine\n"}, "not committed"),
    ],
)
def test_an_adapter_goes_if_nothing_uses_it_and_git_has_it(repo, committed, edits, note):
    config = entry("NEWLINE", ["python3", "./tools/newlines_linter.py"])
    repo.commit({".lintrunner.toml": config, "tools/newlines_linter.py": "# DOS\n", **committed})
    repo.write(edits)
    if edits:
        repo.git("update-index", "--assume-unchanged", *edits)
    patch = repo.hygiene("init", status=0).stdout
    assert note in init(repo)
    repo.git("apply", "--cached", input=patch)
    is_kept = (repo.path / "tools/newlines_linter.py").exists()
    assert is_kept == bool(repo.git("ls-files", "tools/newlines_linter.py")) == (note != "is deleted")


def test_new_files_are_licensed_and_named_if_git_ignores_them(repo):
    reuse = '[[annotations]]\npath = "a"\n[[annotations]]\npath = [".lintrunner.toml"]\n'
    repo.commit({".lintrunner.toml": NEWLINE, "REUSE.toml": reuse, ".gitignore": "/*.toml\n"})
    notes = init(repo, ORIGIN)
    assert notes.count("git ignores") == notes.count("git ignores hygiene.toml") == 1
    listed = toml_in(repo, "REUSE.toml")["annotations"][1]["path"]
    assert listed == [".lintrunner.toml", "hygiene.toml", ".lintrunner-hygiene"]


def test_new_settings_get_the_licence_header_of_the_runner(repo):
    header = "# Copyright us\n#\n# SPDX-License-Identifier: MIT\n"
    repo.commit({".lintrunner.toml": f"{header}# Our linters.\n{NEWLINE}"})
    init(repo)
    assert repo.read("hygiene.toml").decode().startswith(f"{header}\n# Settings")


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
    assert list(linters(repo)) == ["HYGIENE_FORMAT", "HYGIENE"] and "other" in toml_in(
        repo, ".lintrunner.toml"
    )

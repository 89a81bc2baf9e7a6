"""`init` on editorconfig-checker."""

import pytest
from runners import ADAPTERS, CONFIG, config, entry, init, linters, lintrunner, toml_in

ENTRY = entry("EC", [*ADAPTERS, "editorconfig_checker_linter"], exclude=["old/**"])
PUBLISHED = {"repo": "https://github.com/editorconfig-checker/editorconfig-checker.python", "rev": "3"}
SPACES = "[*]\ntrim_trailing_whitespace = true\ninsert_final_newline = true\nindent_style = space\n"


def test_the_entry_is_replaced_by_checks_that_rewrite_nothing(repo):
    files = {".ecrc": '{"exclude": ["^skip"]}\n', "a.svg": "<a/>", "failed.c": "\ta\n"}
    repo.commit({".lintrunner.toml": ENTRY, ".editorconfig": SPACES, **files})
    assert "still does: failed.c." in init(repo) and list(linters(repo)) == ["HYGIENE"]
    repo.commit(dict.fromkeys(("a.c", "old/a.c", "skip.c"), "\ta \nb"))
    assert repo.findings("--all", fields=("path", "rule")) == [
        ("a.c", "indent-style"),
        ("a.c", "trailing-whitespace"),
        ("a.c", "missing-final-newline"),
        ("failed.c", "indent-style"),
    ]
    assert lintrunner(repo, "-a").returncode == 1 and repo.read("a.c") == b"\ta \nb"


@pytest.mark.parametrize(
    ("source", "hook"),
    [
        (PUBLISHED, {"id": "editorconfig-checker", "args": ["-disable-indent-size", "-exclude", "^b"]}),
        (
            {"repo": "local"},
            {"id": "e", "language": "system", "entry": "ec --disable-indent-size -exclude=^b"},
        ),
    ],
)
def test_the_hook_is_replaced(repo, source, hook):
    properties = "[*.c]\nindent_style = space\nindent_size = 4\nmax_line_length = 5\nend_of_line = lf\n"
    repo.commit({CONFIG: config(source, hook), ".editorconfig": properties, "long.c": "123456\n"})
    assert "still does: long.c." in init(repo)
    repo.commit(dict.fromkeys(("a.c", "b.c"), "\ta \r\n"))
    assert {rule for _, _, rule in repo.findings("a.c")} == {"indent-style", "line-ending"}
    assert not repo.findings("b.c")


def test_a_wider_reach_is_announced(repo):
    repo.commit(
        {".lintrunner.toml": ENTRY, ".editorconfig": SPACES.replace("*", "*.c"), "a.c": "", "b.h": "b \n"}
    )
    assert "our rules read them" in init(repo) and not repo.findings("--all")


@pytest.mark.parametrize(
    ("files", "arguments", "reason"),
    [
        ({".editorconfig": SPACES + "indent_size = 2\n"}, [], "multiple of `indent_size`"),
        ({".editorconfig": "[*]\ninsert_final_newline = false\n"}, [], "insert_final_newline = false"),
        ({".editorconfig": ""}, [], "asks anything"),
        ({"a.c": "// editorconfig-checker-disable\n"}, [], "a.c has a"),
        ({".editorconfig-checker.json": "{"}, [], "cannot be read"),
        ({"my.json": '{"Disable": 1}'}, ["-config", "my.json"], "cannot be read"),
        ({}, ["-dry-run"], "nothing like"),
    ],
)
def test_it_stays_where_our_rules_fall_short(repo, files, arguments, reason):
    hook = {"id": "editorconfig-checker", "args": arguments}
    repo.commit({CONFIG: config(PUBLISHED, hook), ".editorconfig": SPACES, **files})
    assert reason in init(repo) and b"id: editorconfig-checker" in repo.read(CONFIG)
    assert "check-only" not in toml_in(repo)


def test_another_program_with_an_argument_ec_is_not_taken_for_it(repo):
    hook = {"id": "keys", "language": "system", "entry": "check-keys ec"}
    repo.commit({CONFIG: config({"repo": "local"}, hook), ".editorconfig": SPACES})
    init(repo)
    assert b"check-keys ec" in repo.read(CONFIG)


@pytest.mark.parametrize(
    ("files", "after"),
    [
        ({"README.md": "We run editorconfig-checker.\n"}, b"ruff\nmypy\n"),
        ({"ci.sh": "editorconfig-checker docs\n"}, None),
    ],
)
def test_its_requirement_goes_unless_something_else_runs_it(repo, files, after):
    before = b"ruff\n# EDITORCONFIG-CHECKER\neditorconfig-checker==3.4.1\nmypy\n"
    repo.commit({".lintrunner.toml": ENTRY, ".editorconfig": SPACES, "requirements-dev.txt": before, **files})
    assert ("still named in ci.sh" in init(repo)) == (not after)
    assert repo.read("requirements-dev.txt") == (after or before)

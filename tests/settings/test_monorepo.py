"""Each file follows the settings nearest above it, wherever the run starts."""

import os

import pytest

from hygiene import __version__

BOTH = "\ta = 1 \n"
TREE = {
    "hygiene.toml": 'exclude = ["/one/built/", "*.gen.c"]\n',
    "one/hygiene.toml": 'select = ["tab"]\nexclude = ["/own.c"]\n',
    "two/pyproject.toml": '[[tool.hygiene.grep]]\nname = "no-a"\npattern = "^.a"\n',
    "three/pyproject.toml": '[project]\nname = "three"\n',
    "one/built/hygiene.toml": "broken",
    **dict.fromkeys(
        ("a.c", "one/a.c", "one/own.c", "one/x.gen.c", "one/built/a.c", "two/a.c", "three/a.c"), BOTH
    ),
}
FOUND = [
    ("a.c", "trailing-whitespace"),
    ("one/a.c", "tab"),
    ("three/a.c", "trailing-whitespace"),
    ("two/a.c", "no-a"),
    ("two/a.c", "trailing-whitespace"),
]


@pytest.mark.parametrize("cwd", [".", "one", "two"])
def test_the_result_does_not_depend_on_the_working_directory(repo, cwd):
    repo.commit(TREE)
    named = [str(repo.path / name) for name in TREE]
    for arguments in (["--all"], ["--force-exclude", *named]):
        found = repo.findings(*arguments, cwd=cwd, fields=("path", "rule"))
        assert sorted((os.path.normpath(f"{cwd}/{path}"), rule) for path, rule in found) == FOUND
    messages = repo.messages("lintrunner", "--", *named, cwd=cwd)
    assert sorted((os.path.relpath(each["path"], repo.path), each["name"]) for each in messages) == FOUND


def test_standard_input_follows_its_name(repo):
    repo.commit(TREE)
    assert repo.hygiene("fix", "-", "--stdin-filename=one/new.c", input=BOTH.encode()).out == "    a = 1 \n"


def test_selecting_a_rule_that_only_one_folder_has(repo):
    repo.commit(TREE)
    assert repo.paths("--all", "--select=no-a") == ["two/a.c"]
    assert "unknown rule `no-b`" in repo.hygiene("check", "--all", "--select=no-b", status=2).err


def test_broken_settings_stop_only_their_own_files(repo):
    repo.commit({"a.c": "a; \n", "d/a.c": "a; \n", "d/hygiene.toml": "selekt = []\n"})
    assert "d/hygiene.toml: unknown key `selekt`" in repo.hygiene("fix", "--all", status=2).err
    assert (repo.read("a.c"), repo.read("d/a.c")) == (b"a;\n", b"a; \n")


def test_a_repository_inside_an_excluded_folder(repo):
    repo.write({"hygiene.toml": 'exclude = ["/third_party/"]\n', "third_party/x/a.c": "a; \n"})
    repo.git("init", "-q", "third_party/x")
    assert repo.paths("--force-exclude", "third_party/x/a.c") == []
    assert repo.paths("--force-exclude", "a.c", cwd="third_party/x") == ["a.c"]


@pytest.mark.parametrize(
    ("required", "error"),
    [
        (">=0.2", None),
        (__version__, None),
        (">=99", f"this is hygiene {__version__}"),
        ("new", "write a range"),
    ],
)
def test_required_version(repo, required, error):
    later_key = "a-later-key = 1\n" if error else ""
    repo.commit({"hygiene.toml": f'{later_key}required-version = "{required}"\n'})
    assert (error or "") in repo.hygiene("check", "--all", status=2 if error else 0).err

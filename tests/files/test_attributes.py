"""Our reader of git attributes, against `git check-attr`."""

import os
import random

import pytest

from hygiene.files.git.attributes import attributes_for
from hygiene.files.target import Folder
from hygiene.settings.opt_outs.crlf_screen import may_ask_for_crlf

FOLDERS = ["", "d/", "d/e/", "d/e/d/", "E/", "é/", "a b/"]
FILES = ["a", "a.txt", "b.txt", "A.TXT", "ab.c", "é.c", "a b", "[a]", "*", "!a", "#a", "-", "1", 'a"']
NAMES = [folder + file for folder in FOLDERS for file in FILES if file != "a b" or folder]
GLOBS = [
    *("*", "*", "**", "d", "d", "e", "é", "a", "*.txt", "*.TXT", "a*", "?", "??.c", "*b*", "a.t?t", "*.[ch]"),
    *("[ab].txt", "[!a]*", "[^a-c]*", "[]a]", "[a-]", "[z-a]", "[[:digit:]]", "[[:nope:]]", "[[:a]*", "[a"),
    *("\\*", "\\[a]", "\\!a", "!a", "\\#a", "#a", "a\\", "***", "**.c", "[a/]", "[[:punct:][:alpha:]]", ""),
]
QUOTED = ['"a b/*"', '"a b"', '"\\303\\251.c"', '"a\\""', '"a', '"\\q"', '"\\141.txt"']
WORDS = [
    *("text", "-text", "!text", "text=auto", "eol=crlf", "eol=lf", "!eol", "binary", "-binary", "binary=set"),
    *("diff", "one", "-one", "!one", "two", "x=", "x=a=b", "-x=1", "x=é"),
]


def random_file(rng):
    lines = []
    for _ in range(rng.randint(1, 12)):
        pattern = "/".join(rng.choices(GLOBS, k=rng.choice([1, 1, 2, 2, 3])))
        macro = "[attr]" + rng.choice(["one", "two", "binary"])
        first = rng.choices([pattern, rng.choice(QUOTED), macro], [10, 1, 2])[0]
        words = rng.choices(WORDS, k=rng.randint(0, 3)) + rng.choices([[], ["no!"], ["#"]], [20, 1, 1])[0]
        lines.append(rng.choice(["", " "]) + rng.choice(" \t").join([first, *words]))
    return rng.choice(["", "\ufeff"]) + rng.choice(["\n", "\r\n"]).join(lines)


def by_us(root, names):
    return {name: attributes_for(os.path.join(root, name), root) for name in names}


def passes_screen(repo, name):
    path = repo.path / name
    return may_ask_for_crlf(Folder(str(path.parent), str(repo.path), str(path.parent)), path.name)


def by_git(repo, names, cwd="."):
    query = "".join(f"{name}\0" for name in names).encode()
    fields = repo.git("check-attr", "--all", "--stdin", "-z", input=query, cwd=cwd).decode().split("\0")
    found = {name: {} for name in names}
    for name, attribute, value in zip(fields[::3], fields[1::3], fields[2::3], strict=False):
        found[name][attribute] = value
    return found


@pytest.mark.parametrize("seed", range(int(os.environ.get("FUZZ_EXAMPLES", 60))))
def test_the_same_as_git(repo, seed):
    rng = random.Random(seed)
    files = [f"{folder}.gitattributes" for folder in FOLDERS] + [".git/info/attributes"]
    repo.write({name: random_file(rng) for name in files if rng.random() < 0.7})
    repo.git("config", "core.ignoreCase", rng.choice(["true", "false", "false"]))
    expected = by_git(repo, NAMES)
    assert by_us(str(repo.path), NAMES) == expected
    for name, attributes in expected.items():
        assert attributes.get("eol") != "crlf" or passes_screen(repo, name)


def test_a_star_stays_in_its_folder_without_git(folder):
    folder.write({".gitattributes": "d/* -whitespace\n", "d/a.py": "a \n", "d/e/a.py": "a \n"})
    assert folder.paths("--all") == ["d/e/a.py"]


def test_a_worktree_shares_the_info_file(repo):
    repo.commit({".git/info/attributes": "*.py -text\n"})
    repo.git("worktree", "add", "-q", "../tree")
    tree = str(repo.path.parent / "tree")
    assert by_us(tree, ["a.py"]) == by_git(repo, ["a.py"], "../tree") == {"a.py": {"text": "unset"}}


def test_a_sparse_checkout_keeps_its_attributes_in_the_index(repo):
    repo.commit({".gitattributes": "*.py -text\n", "d/.gitattributes": "a.py x\n", "d/a.py": ""})
    repo.git("sparse-checkout", "set", "--no-cone", "*.py")
    assert not (repo.path / ".gitattributes").exists()
    assert attributes_for(str(repo.path / "d/a.py"), str(repo.path)) == {"text": "unset", "x": "set"}


def test_a_linked_file_is_not_read(repo):
    repo.write({"other": "* binary\n"})
    (repo.path / ".gitattributes").symlink_to("other")
    assert by_us(str(repo.path), ["a"]) == by_git(repo, ["a"]) == {"a": {}}


def test_many_stars_do_not_backtrack(repo):
    repo.write({".gitattributes": "*a" * 200 + "*b? x\n" + "**/a/" * 50 + "b? y\n"})
    assert attributes_for(str(repo.path / ("a/" * 200 + "a" * 250)), str(repo.path)) == {}


def test_the_screen_for_crlf_passes_few_files(repo):
    repo.write(
        {
            ".gitattributes": "* text=auto\n*.bat eol=crlf\nwin/** eol=crlf\n",
            ".editorconfig": "[*]\nend_of_line = lf\n[*.{cmd,sln}]\nend_of_line = CRLF\n",
        }
    )
    names = ["a.py", "d/a.py", "d/a.bat", "win/d/a.py", "d/a.sln"]
    assert [name for name in names if passes_screen(repo, name)] == names[2:]

"""`hygiene files`."""

import json
import os

import pytest

FILES = {
    "hygiene.toml": 'exclude = ["deps/"]\n',
    ".gitattributes": "kept.c -whitespace\n",
    "a.py": "x = 1\n",
    "a.png": b"\x89PNG\0",
    "a.patch": "x\n",
    "deps/a.c": "int a;\n",
    "kept.c": "int a;\n",
    "tests/data/a.json": "{}\n",
    "vocab.txt": "a\n",
}
NO_SUPPRESSIONS = ("--ignore", "unknown-suppression,unused-suppression")


def listed(repo, *arguments, **options):
    done = repo.hygiene("files", "--output-format", "json", *arguments, status=0, **options)
    return {row["path"]: row for row in json.loads(done.stdout)}


def test_every_tracked_file_is_listed_with_its_sign(repo):
    repo.commit(FILES)
    repo.write({"untracked.py": ""})
    rows = listed(repo)
    assert sorted(rows) == sorted(FILES)
    assert list(rows["a.py"]) == ["path", "language", "role", "reason", "rules"]
    shown = {path: (row["language"], row["role"], row["reason"]) for path, row in rows.items()}
    assert shown["a.py"] == ("python", "source", "no sign of another role")
    assert shown["a.png"] == ("data", "skipped", "binary")
    assert shown["a.patch"] == ("data", "skipped", "patch")
    assert shown["deps/a.c"] == ("cpp", "skipped", "excluded in the settings")
    assert shown["tests/data/a.json"] == ("json", "test input", "below data/, a folder of test input")
    assert shown["vocab.txt"] == ("text", "possibly data", "`vocab` in its name")
    assert "-whitespace" in rows["kept.c"]["reason"]


def test_the_rules_are_those_that_report(repo):
    repo.commit({name: "x \n<<<<<<< a\n=======\n>>>>>>> b\n" for name in FILES if name[0] not in "h.t"})
    repo.commit({name: FILES[name] for name in ("hygiene.toml", ".gitattributes")})
    select = ("--select", "trailing-whitespace,conflict-marker", *NO_SUPPRESSIONS)
    reported = set(repo.findings("--all", *select, fields=("path", "rule")))
    rows = listed(repo, *select)
    listed_pairs = {
        (path, rule) for path, row in rows.items() if path[0] not in "h." for rule in row["rules"]
    }
    assert listed_pairs == reported


def test_skipped_and_paths_narrow_the_list(repo):
    repo.commit(FILES)
    assert list(listed(repo, "--skipped")) == ["a.patch", "a.png", "deps/a.c", "kept.c", "tests/data/a.json"]
    assert list(listed(repo, "data", "../a.py", cwd="tests")) == ["../a.py", "data/a.json"]
    assert listed(repo, "deps/a.c")["deps/a.c"]["rules"] == []


def test_the_languages_setting_is_a_sign(repo):
    repo.commit({"hygiene.toml": '[languages]\n"*.txt" = "text"\n', "tests/a.txt": ""})
    assert listed(repo)["tests/a.txt"]["reason"] == "the `languages` setting"


def test_no_rule_reads_the_baseline(repo):
    repo.commit({"hygiene-baseline.txt": ""})
    (row,) = listed(repo, "--skipped").values()
    assert (row["reason"], row["rules"]) == ("the baseline", [])


def test_a_line_names_whole_groups(repo):
    repo.commit(FILES)
    done = repo.hygiene("files", "--select", "whitespace,tab", *NO_SUPPRESSIONS, "a.py", "a.png", status=0)
    assert done.out.splitlines() == [
        "a.png: data, skipped (binary); rules: none",
        "a.py: python, source (no sign of another role); rules: whitespace, tab",
    ]


@pytest.mark.skipif(os.name == "nt", reason="needs links")
def test_links_and_unmerged_files(repo):
    (repo.path / "link.py").symlink_to("a.py")
    repo.commit({"a.py": "x = 0\n"})
    repo.git("checkout", "-qb", "other")
    repo.commit({"a.py": "x = 1\n"})
    repo.git("checkout", "-q", "main")
    repo.commit({"a.py": "x = 2\n"})
    repo.run("git", "merge", "other")
    rows = listed(repo, "--select", "whitespace,conflict-marker,broken-symlink")
    assert rows["a.py"]["rules"] == ["conflict-marker"] and "unmerged" in rows["a.py"]["reason"]
    assert (rows["link.py"]["reason"], rows["link.py"]["rules"]) == ("symlink", ["broken-symlink"])


def test_what_cannot_be_read_is_an_error(repo):
    repo.commit({"a.py": "", "sub/hygiene.toml": "select = 1\n"})
    done = repo.hygiene("files", "a.py", "missing.py", "sub", status=2)
    assert done.out.startswith("a.py: ") and "missing.py: " in done.err and "sub/hygiene.toml" in done.err

"""The rules about a file's mode, size and name, beside the hooks that they replace."""

import json
import sys

import pytest

SELECT = "--select=repo,large-file,shebang-not-executable"
EXPECTED = [
    ("D/a.txt", 1, "case-conflict"),
    ("big.bin", 1, "large-file"),
    ("d/b.txt", 1, "case-conflict"),
    ("gone", 1, "broken-symlink"),
    ("no shebang.py", 1, "executable-without-shebang"),
    ("script.sh", 1, "shebang-not-executable"),
]


@pytest.fixture
def faulty(repo):
    repo.commit({"no shebang.py": "x = 1\n", "fine.sh": "#!/bin/sh\n", "tool.bin": b"\x7fELF\0"})
    repo.write({"big.bin": bytes(500 * 1024 + 1), "limit.bin": bytes(500 * 1024), "script.sh": "#!/bin/sh\n"})
    repo.write({"D/a.txt": "a\n", "d/b.txt": "b\n", "lib.rs": "#![no_std]\n"})
    for name in ("no shebang.py", "fine.sh", "tool.bin"):
        (repo.path / name).chmod(0o755)
    for name, target in {"gone": "nowhere", "link": "fine.sh", "folder": "d"}.items():
        (repo.path / name).symlink_to(target)
    repo.git("add", "-A")
    return repo


@pytest.mark.parametrize(
    "arguments", [["--all"], [], ["--changed-lines"], ["--hook", "--changed-lines", "."]]
)
def test_each_way_to_name_files(faulty, arguments):
    assert faulty.findings(SELECT, *arguments) == EXPECTED


def test_fix_and_lintrunner_only_report(faulty):
    done = faulty.hygiene("fix", "--all", "--unsafe-fixes", "--output-format=json", SELECT, status=1)
    assert len(json.loads(done.stdout)) == len(EXPECTED) and faulty.git("diff") == b""
    assert "`git add --chmod=-x 'no shebang.py'`" in done.out
    messages = faulty.messages("lintrunner", SELECT, *(path for path, _, _ in EXPECTED))
    assert [(each["line"], each["name"]) for each in messages] == [each[1:] for each in EXPECTED]


@pytest.mark.parametrize("output_format", ["full", "concise", "github", "gitlab", "sarif"])
def test_every_format(faulty, output_format):
    output = faulty.hygiene("check", "--all", SELECT, "--output-format", output_format, status=1).out
    assert [rule for _, _, rule in EXPECTED if rule not in output] == []


@pytest.mark.parametrize(
    ("hook", "rule", "names"),
    [
        ("check_added_large_files", "large-file", ["big.bin", "limit.bin"]),
        ("check_symlinks", "broken-symlink", ["gone", "link", "folder"]),
        ("check_executables_have_shebangs", "executable-without-shebang", ["no shebang.py", "fine.sh"]),
        ("check_shebang_scripts_are_executable", "shebang-not-executable", ["script.sh", "fine.sh"]),
        ("check_case_conflict", "case-conflict", ["D/a.txt"]),
    ],
)
def test_the_peer_agrees(faulty, hook, rule, names):
    for name in names:
        peer = faulty.run(sys.executable, "-m", f"pre_commit_hooks.{hook}", name)
        assert peer.returncode == ((name, 1, rule) in EXPECTED), peer.out + peer.err


def test_the_mode_is_that_of_git(repo):
    repo.git("config", "core.fileMode", "false")
    repo.commit({"a.py": "x = 1\n", "b.py": "x = 1\n"})
    repo.git("update-index", "--chmod=+x", "a.py")
    (repo.path / "b.py").chmod(0o755)
    assert repo.paths("--all", "--select=repo") == ["a.py"]


def test_test_input_may_have_any_mode(repo):
    repo.write({"tests/data/tool.exe": "", "tests/data/script": "#!/bin/sh\n"})
    (repo.path / "tests/data/tool.exe").chmod(0o755)
    assert repo.findings(SELECT) == []


def test_a_new_name_collides_with_an_old_one(repo):
    repo.commit({"README": "Some words.\n"})
    repo.write({"ReadMe": "Some words.\n"})
    assert repo.paths("--select=case-conflict", "ReadMe") == ["ReadMe"]


def test_the_size_limit_and_lfs(repo):
    settings = "select = ['large-file']\nmax-file-kb = 1\n"
    repo.commit({"hygiene.toml": settings, ".gitattributes": "*.pt filter=lfs\n"})
    repo.write({"a.txt": "a" * 1025, "b.txt": "a" * 1024, "c.pt": bytes(2000)})
    assert repo.paths() == ["a.txt"]
    repo.write({"hygiene.toml": "max-file-kb = -1\n"})
    assert "max-file-kb" in repo.hygiene("check", status=2).err


def test_a_line_that_names_no_program_promises_nothing(repo):
    quiet = [
        "#!yaml",
        "#!!! note",
        "#!/bin/false",
        "#!/usr/bin/env false",
        "#!@SHELL@",
        "#!/bin/env {{ py }}",
    ]
    scripts = ["#! /bin/sh", "#!/usr/bin/env falsetto"]
    repo.write({f"{number}.conf": f"{line}\n" for number, line in enumerate(scripts + quiet)})
    assert repo.paths("--select=shebang-not-executable") == ["0.conf", "1.conf"]


def test_case_is_folded_fully(repo):
    repo.write(dict.fromkeys(["straße", "STRASSE", "e\u0301", "\u00c9", "strase"], ""))
    assert sorted(repo.paths("--select=case-conflict")) == sorted(["straße", "STRASSE", "e\u0301", "\u00c9"])


def test_names_that_windows_cannot_check_out(repo):
    bad = ["aux.c", "d/NUL", "com1/a", "lpt².tar.gz", "con .txt", "a:b", "a?", "a\\b", "a\tb", "a.", "d /a"]
    fine = ["auxiliary.c", "my.aux", "com10", "d/.hidden", " a b", "icon.png"]
    repo.commit(dict.fromkeys(bad + fine, b"\0"))
    assert sorted(repo.paths("--all", "--select=windows-name")) == sorted(bad)
    assert repo.paths("--all", "--select=repo") == []

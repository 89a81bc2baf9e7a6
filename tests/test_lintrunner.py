"""The adapters and `init`, driven by the real lintrunner."""

import json
import sys
import tomllib

import pytest
import yaml
from support import ROOT

NAMES = ["a:b.py", "a b.py", "数据.py"]
DIRTY, CLEAN = b'x = 1 \ns = """a \n"""\t\n\n\n', b'x = 1\ns = """a \n"""\n'


def entry(code, command, include=("**",), exclude=()):
    fields = {
        "code": code,
        "include_patterns": include,
        "exclude_patterns": exclude,
        "command": [*command, "--", "@{{PATHSFILE}}"],
    }
    return "[[linter]]\n" + "".join(f"{key} = {json.dumps(value)}\n" for key, value in fields.items()) + "\n"


def grep_entry(code, *flags, **files):
    names = (f"--linter-name={code}", "--error-name=title", "--error-description=text")
    return entry(code, [sys.executable, str(ROOT / "adapters/grep_linter.py"), *flags, *names], **files)


def lintrunner(repo, *arguments):
    return repo.run("lintrunner", "--data-path", str(repo.path.parent / "data"), "--all-files", *arguments)


def reported(repo, *arguments):
    messages = map(json.loads, lintrunner(repo, "--output=json", *arguments).stdout.splitlines())
    return sorted({(each["path"].removeprefix(f"{repo.path}/"), each["line"]) for each in messages})


@pytest.mark.parametrize(
    "command", [["hygiene", "lintrunner"], [sys.executable, str(ROOT / "adapters/hygiene_linter.py")]]
)
def test_one_run_fixes_everything(repo, command):
    repo.commit({".lintrunner.toml": entry("HYGIENE", command), **dict.fromkeys(NAMES, DIRTY)})
    assert lintrunner(repo).returncode == 1
    assert lintrunner(repo, "-a").returncode == 0
    assert [repo.read(name) for name in NAMES] == [CLEAN] * 3
    assert lintrunner(repo).returncode == 0


def test_what_cannot_be_fixed_still_fails_the_run(repo):
    files = {"a.py": b'import re \nre.compile("=s*")\n', "b.c": b"// caf\xe9 \n"}
    repo.commit(
        {".lintrunner.toml": entry("HYGIENE", ["hygiene", "lintrunner"], include=["*.py", "*.c"]), **files}
    )
    done = lintrunner(repo, "-a", "--output=oneline")
    assert done.returncode == 1 and "repeats the letter s" in done.out and "hygiene fix" in done.out
    assert (repo.read("a.py"), repo.read("b.c")) == (b'import re\nre.compile("=s*")\n', files["b.c"])


def test_the_messages(repo):
    repo.write({"a.sh": b"a\nb \nc \\ \nd"})
    merged, alone = repo.messages("lintrunner", "a.sh")
    assert (merged["line"], merged["char"], merged["replacement"]) == (2, 2, "a\nb\nc \\ \nd\n")
    assert "line 4" in merged["description"] and (alone["line"], alone["replacement"]) == (3, None)
    for arguments in (["gone.py"], ["@gone"], ["--select=nope", "a.sh"], ["--nope"]):
        (failure,) = repo.messages("lintrunner", *arguments)
        assert "gone" in failure["description"] or "nope" in failure["description"]
    assert repo.messages("lintrunner") == []


SPACES = ("--pattern=[[:blank:]]$", "--replace-pattern=s/[[:blank:]]+$//")


def test_a_spaces_entry_keeps_strings(repo):
    repo.commit({".lintrunner.toml": grep_entry("SPACES", *SPACES), **dict.fromkeys(NAMES, DIRTY)})
    assert lintrunner(repo, "-a", "--take", "SPACES").returncode == 0
    assert [repo.read(name) for name in NAMES] == [CLEAN + b"\n\n"] * 3


def test_an_adapter_under_a_python_without_hygiene(repo):
    repo.write({"a.py": DIRTY})
    done = repo.run(sys.executable, "-S", str(ROOT / "adapters/grep_linter.py"), *SPACES, "--", "a.py")
    assert json.loads(done.stdout)["replacement"] == CLEAN.decode() + "\n\n" and done.returncode == 0


GLOBS = ["*.py", "d/*", "d", "**/e/**", "d/**/*.py", "**/?.p[!x]", "**/.h*", "d/e/", "[a-c].py"]


def test_init_carries_entries_over(repo):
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

    assert "+[[grep]]" in repo.hygiene("init", status=0).out and repo.git("status", "--short") == b""
    repo.hygiene("init", "--write", status=0)
    after = repo.read(".lintrunner.toml").decode()
    assert [linter["code"] for linter in tomllib.loads(after)["linter"]] == ["OTHER", "HYGIENE"]
    assert "# top\n" in after and "\n# between\n" in after
    assert len(before) > 10 and [each for each in reported(repo) if each[0] in files] == before
    repo.commit()
    assert (
        "already set up" in repo.hygiene("init", "--write", status=0).err
        and repo.git("status", "--short") == b""
    )
    lintrunner(repo, "-a")
    assert (repo.read("old.c"), repo.read("s.c")) == (b"new\n", b"a\nb")


def test_init_carries_the_newline_linter_into_pyproject_and_names_broken_entries(repo):
    config = entry("NEWLINE", ["python3", "tools/newlines_linter.py"], exclude=["**/*.md"])
    config += (
        grep_entry("BAD", "--pattern=a(")
        + grep_entry("TWICE", "--pattern=a", "--pattern=b")
        + grep_entry("ODD", "--pattern=a(?!b)")
    )
    repo.write(
        {
            ".lintrunner.toml": config.replace("\n", "\r\n").encode("utf-8-sig"),
            "pyproject.toml": "[tool.hygiene] # ours\n[other]\n",
        }
    )
    repo.write({"a.py": "a\r\n\r\n", "b.md": "a\r\n\r\n"})
    notes = repo.hygiene("init", "--write", status=0).err
    assert all(each in notes for each in ("BAD is broken", "TWICE is broken", "ODD looks broken"))
    assert repo.read(".lintrunner.toml").count(b"\n") == repo.read(".lintrunner.toml").count(b"\r\n")
    assert repo.findings("a.py", "b.md") == [("a.py", 1, "line-ending"), ("a.py", 2, "extra-final-newlines")]


@pytest.mark.parametrize(
    "before",
    [
        None,
        "# note\nrepos: []",
        "repos:\n- repo: meta # note\n  hooks: []\nfail_fast: true",
        "repos:\n    -   repo: meta\n",
    ],
)
def test_init_adds_the_hook_once(repo, before):
    repo.write({".pre-commit-config.yaml": before} if before else {})
    for _ in range(2):
        repo.hygiene("init", "--write", status=0)
    text = repo.read(".pre-commit-config.yaml").decode()
    assert text.count("id: hygiene") == 1 and text.count("# note") == (before or "").count("# note")
    assert yaml.safe_load(text)["repos"][0]["repo"] == "local"


def test_a_fresh_init_works_with_both_runners(repo):
    repo.hygiene("init", "--write", status=0)
    for command in (
        ("lintrunner", "--data-path", "../data", "--all-files", "-a"),
        ("pre-commit", "run", "--all-files"),
    ):
        repo.commit({"a.py": DIRTY})
        repo.run(*command, env={"PRE_COMMIT_HOME": str(repo.path.parent / "cache")})
        assert repo.read("a.py") == CLEAN


def test_init_writes_nothing_through_a_link_or_past_an_error(repo, folder):
    (repo.path / ".pre-commit-config.yaml").symlink_to(folder.path / "outside")
    assert "symlink" in repo.hygiene("init", "--write", status=2).err
    assert not (folder.path / "outside").exists() and not (repo.path / "hygiene.toml").exists()

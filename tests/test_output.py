import json
import os

import grammars
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import Repository

HOSTILE = [
    "::error::a.py",
    "b\n::error::x.py",
    "c\x1b[2J.py",
    "d,%0A#.py",
    os.fsdecode(b"e\xff.py"),
    'f "\t\\中.py',
]


def test_full_shows_the_blanks(repo):
    repo.write({"a.py": "x = '中' \t\n"})
    assert repo.hygiene("check").out.splitlines() == [
        "a.py:1:8: trailing-whitespace Trailing whitespace [safe fix]",
        "    1 | x = '中'·→",
        "      |         ^^",
    ]


def test_json_counts_characters(repo):
    repo.write({"a.py": "\ufeffé = 1 \r\n中"})
    fields = ("line", "column", "rule", "fix")
    assert repo.findings(fields=fields) == [
        (1, 6, "trailing-whitespace", "safe"),
        (2, 2, "missing-final-newline", "safe"),
    ]
    assert repo.hygiene("check", "--select=tab", "--output-format=json", status=0).out == "[]\n"


def test_github(repo):
    repo.write({"d/a,b.py": "a \n"})
    assert repo.hygiene("check", "--output-format=github", cwd="d").out == (
        "::error file=d/a%2Cb.py,line=1,col=2,endColumn=3,"
        "title=hygiene (trailing-whitespace)::Trailing whitespace\n"
    )


def test_sarif(repo):
    repo.write({"a b.py": "a \n"})
    log = json.loads(repo.hygiene("check", "--output-format=sarif", "a b.py", "gone.py", status=2).stdout)
    (run,) = log["runs"]
    assert log["version"] == "2.1.0" and [rule["id"] for rule in run["tool"]["driver"]["rules"]] == [
        "trailing-whitespace"
    ]
    assert run["results"][0]["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "a%20b.py"},
        "region": {"startLine": 1, "startColumn": 2, "endColumn": 3},
    }
    assert run["invocations"][0]["executionSuccessful"] is False


def test_statistics(repo):
    repo.write({"a/b/c.py": "a \nb \nc", "d.py": "a \n"})
    assert [line.split() for line in repo.hygiene("check", "--statistics", status=1).out.splitlines()] == [
        *(["count", "rule"], ["3", "trailing-whitespace"], ["1", "missing-final-newline"]),
        *(["count", "folder"], ["3", "a/"], ["1", "./"]),
    ]


@pytest.mark.parametrize("output_format", ["full", "concise", "json", "github", "sarif"])
def test_names_and_text_stay_text(repo, output_format):
    repo.write(dict.fromkeys(HOSTILE, 'import re; re.compile("\x1b[2J\x9b\u202e##[error]{1, 2}") \n'))
    done = repo.hygiene("check", "-v", "--output-format", output_format, status=1)
    output = (done.stdout + done.stderr).decode()
    assert output.replace("\n", "").isprintable()
    commands = [line for line in output.split("\n") if line.lstrip().startswith("::")]
    assert len(commands) == (2 * len(HOSTILE) if output_format == "github" else 0)
    if output_format in ("json", "sarif"):
        json.dumps(json.loads(done.stdout), ensure_ascii=False).encode()  # no lone surrogate


def test_a_patch_holds_any_name(repo):
    repo.commit(dict.fromkeys([*HOSTILE, "d/a b.py"], "a \n"))
    patch = repo.hygiene("fix", "--all", "--diff", cwd="d", status=1).stdout
    assert repo.git("status", "--short") == b""
    repo.git("apply", input=patch)
    assert repo.hygiene("fix", "--all", "--diff", status=0).stdout == b""


GRAMMARS = {
    "py": grammars.PYTHON,
    "cpp": grammars.CPP,
    "cmake": grammars.CMAKE,
    "sh": grammars.SHELL,
    "md": grammars.MARKDOWN,
}
ADDS_LINES = "[[grep]]\nname = 'x'\npattern = '^x = 1;'\nreplacement = 's/^x = 1; /x = 2\\n/'\nfix = 'safe'\n"


@settings(max_examples=3)
@given(st.randoms(use_true_random=True))
def test_diff_lintrunner_and_fix_agree(tmp_path_factory, random):
    repo = Repository.create(tmp_path_factory.mktemp("views") / "repo")
    files = {
        f"{n}.{kind}": grammars.generate(grammar, random)
        for kind, grammar in GRAMMARS.items()
        for n in range(30)
    }
    repo.commit({**files, "empty.txt": b"\n\n", "hygiene.toml": ADDS_LINES})
    proposed = {
        os.path.basename(each["path"]): each["replacement"]
        for each in repo.messages("lintrunner", *files)
        if each["original"]
    }
    repo.git("apply", input=repo.hygiene("fix", "--all", "--diff").stdout)
    patched = repo.git("diff")
    repo.git("checkout", ".")
    repo.hygiene("fix", "--all")
    assert repo.git("diff") == patched
    assert proposed == {name: repo.read(name).decode() for name in files if repo.read(name) != files[name]}
    assert ("safe",) not in repo.findings("--all", fields=("fix",))

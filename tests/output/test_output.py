import json
import os

import grammars
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import Repository

from hygiene.core.report import Located, Report
from hygiene.output.formats import render
from hygiene.output.lintrunner import messages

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
        "region": {"startLine": 1, "startColumn": 2, "endLine": 1, "endColumn": 3},
    }
    assert run["invocations"][0]["executionSuccessful"] is False


def test_sarif_describes_each_rule_and_doubles_braces(repo):
    message = "Use {0}, not {}." + " More." * 300
    repo.write(
        {"hygiene.toml": f"[[grep]]\nname = 'x'\npattern = 'old'\nmessage = '{message}'\n", "a.py": "old \n"}
    )
    (run,) = json.loads(repo.hygiene("check", "--output-format=sarif", "a.py").stdout)["runs"]
    assert run["results"][0]["message"]["text"].format() == message
    built_in, own = run["tool"]["driver"]["rules"]
    assert "They are invisible" in built_in["fullDescription"]["text"]
    assert own["help"]["text"].endswith("Matches `old` (scope: auto).\n")
    assert len(own["shortDescription"]["text"]) == len(own["fullDescription"]["text"]) == 1024


def test_gitlab_tells_findings_apart_and_follows_moved_lines(repo):
    def issues(text):
        repo.write({"d/a.py": text, "d/b.py": "a \n"})
        return json.loads(repo.hygiene("check", "--output-format=gitlab", cwd="d").stdout)

    before, after = issues("a \na \n"), issues("x\na \na \n")
    fingerprints = [each.pop("fingerprint") for each in before]
    assert len(set(fingerprints)) == 3 and fingerprints == [each["fingerprint"] for each in after]
    assert before[1] == {
        "description": "Trailing whitespace",
        "check_name": "trailing-whitespace",
        "severity": "major",
        "location": {"path": "d/a.py", "lines": {"begin": 2}},
    }


@pytest.mark.parametrize(
    ("output_format", "mark"),
    [
        ("full", "Text (warning)"),
        ("concise", "Text (warning)"),
        ("json", '"minor": true'),
        ("github", "::warning "),
        ("gitlab", '"severity": "minor"'),
        ("sarif", '"level": "warning"'),
        ("lintrunner", '"severity": "warning"'),
    ],
)
@pytest.mark.parametrize("minor", [False, True])
def test_a_minor_finding_is_marked(output_format, mark, minor):
    report = Report("a.cmake", [Located(1, 1, 2, "regex-lost-backslash", "Text", None, None, minor, minor)])
    output = (
        messages(report, "a.cmake", "X")
        if output_format == "lintrunner"
        else render(output_format, [report], list)
    )
    assert (mark in "".join(output)) == minor


def test_statistics(repo):
    repo.write({"a/b/c.py": "a \nb \nc", "d.py": "a \n"})
    assert [line.split() for line in repo.hygiene("check", "--statistics", status=1).out.splitlines()] == [
        *(["count", "rule"], ["3", "trailing-whitespace"], ["1", "missing-final-newline"]),
        *(["count", "folder"], ["3", "a/"], ["1", "./"]),
    ]


@pytest.mark.parametrize("output_format", ["full", "concise", "json", "github", "gitlab", "sarif"])
def test_names_and_text_stay_text(repo, output_format):
    repo.write(dict.fromkeys(HOSTILE, 'import re; re.compile("\x1b[2J\x9b\u202e##[error]{1, 2}") \n'))
    done = repo.hygiene("check", "-v", "--output-format", output_format, status=1)
    output = (done.stdout + done.stderr).decode()
    assert output.replace("\n", "").isprintable()
    commands = [line for line in output.split("\n") if line.lstrip().startswith("::")]
    assert len(commands) == (3 * len(HOSTILE) if output_format == "github" else 0)  # set, count and blank
    if output_format in ("json", "gitlab", "sarif"):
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

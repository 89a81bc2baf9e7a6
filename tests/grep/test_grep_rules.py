"""Grep rules in the settings: pygrep's options, warnings, and file lists."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pre_commit.languages import pygrep
from support import source_of

from hygiene.core.errors import HygieneError
from hygiene.grep import clock
from hygiene.grep.search import Options
from hygiene.rules.grep import GrepRule


def rule(name="x", **keys):
    pairs = {"name": name, **keys}.items()
    return "[[grep]]\n" + "".join(f"{key.replace('_', '-')} = {json.dumps(value)}\n" for key, value in pairs)


def lines(repo, text, **keys):
    repo.write({"hygiene.toml": rule(**keys), "a.py": text})
    return [line for _, line, _ in repo.findings("--select=x", "a.py")]


PIECES = [
    *(
        "a",
        "b",
        "A",
        "ab",
        "é",
        " ",
        ".",
        "^",
        "$",
        r"\s",
        r"\w",
        r"\b",
        r"\n",
        r"\r",
        r"\Z",
        r"\x61",
        r"\{",
        "|",
    ),
    *(
        "*",
        "+",
        "?",
        "*?",
        "{2}",
        "{,2}",
        "{e}",
        "{s<=1}",
        "{",
        "[ab]",
        "[^a]",
        "[[:alpha:]]",
        "[a&&b]",
        "[]a]",
    ),
    *("(a|b)", "(?:ab)", r"(a)\1", "(?<!a)", "(?!b)", "(?=a)", "(?i:a)", "(?#[)", "#", "\n"),
]
PATTERNS = st.tuples(
    st.sampled_from(["", "", "(?i)", "(?x)"]),
    st.lists(st.sampled_from(PIECES), min_size=1, max_size=5).map("".join),
).map("".join)
TEXTS = st.lists(st.sampled_from([*"aabAB é{}e:]\n\n\t", "\r\n", "{e}"]), max_size=20).map("".join)


@pytest.mark.filterwarnings("ignore::FutureWarning")
@settings(max_examples=max(settings.default.max_examples, 500))
@given(PATTERNS, TEXTS, st.booleans(), st.booleans(), st.booleans())
def test_python_syntax_agrees_with_pygrep(tmp_path_factory, pattern, text, ignore_case, multiline, negate):
    path = tmp_path_factory.getbasetemp() / "pygrep.txt"
    path.write_bytes(text.encode())
    flags = {"--ignore-case": ignore_case, "--multiline": multiline, "--negate": negate}
    said = []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pygrep.output, "write", said.append)
        patch.setattr(pygrep.output, "write_line", lambda name: said.append(f"{name}:1:"))
        patch.setattr(pygrep.output, "write_line_b", lambda line: None)
        try:
            pygrep.main([*(flag for flag, is_set in flags.items() if is_set), "--", pattern, str(path)])
        except pygrep.re.error:
            with pytest.raises(HygieneError, match="bad pattern"):
                GrepRule("x", pattern=pattern, options=Options("python"))
            return
    ours = GrepRule(
        "x", pattern=pattern, scope="all", negate=negate, options=Options("python", ignore_case, multiline)
    )
    source = source_of("a.txt", text.encode())
    found = [source.line_number(each.start) for each in ours.check(source)] if ours.screen(source) else []
    assert (found[:1] if multiline else found) == [int(each.split(":")[-2]) for each in said]


@pytest.mark.parametrize(
    ("keys", "text", "expected"),
    [
        ({"syntax": "python", "pattern": r"(?<!\.)eval\("}, "m.eval()\neval(x)\n", [2]),
        ({"syntax": "python", "pattern": "\t"}, 's = "\t"\n', [1]),
        ({"syntax": "python", "pattern": "\t", "scope": "auto"}, 's = "\t"\n', []),
        ({"syntax": "python", "pattern": r"old\b", "scope": "comment"}, "old = 1\nx = 1  # old\n", [2]),
        ({"syntax": "python", "pattern": "a", "allowlist": r"(?<=# )ok"}, "a\n# ok\n", []),
        ({"syntax": "python", "pattern": r"^f\(\s+\)", "multiline": True}, "x\nf(\n)\nf(\n\n)\n", [2, 4]),
        ({"pattern": r"^f\(\n\)$", "multiline": True}, "x\nf(\n)\ny\n", [2]),
        ({"pattern": r"^(f)\(.\1$", "multiline": True}, "x\nf(\nf\ny\n", [2]),
        ({"pattern": r"f\(.\)"}, "f(\n)\n", []),
        ({"pattern": "todo", "ignore_case": True}, "x\n# ToDo\n", [2]),
        ({"pattern": "^# Licence", "negate": True}, "x\ny\n", [1]),
        ({"pattern": "^# Licence", "negate": True}, "", [1]),
        ({"pattern": "^# Licence", "negate": True}, "x\n# Licence\n", []),
        ({"pattern": "Licence", "negate": True, "scope": "comment"}, "Licence = 1\n", [1]),
        ({"pattern": "Licence", "negate": True, "allowlist": "public"}, "# public\n", []),
        ({"pattern": "Licence", "negate": True}, "x\n# hygiene: ignore-file[x]\n", []),
    ],
)
def test_the_options(repo, keys, text, expected):
    assert lines(repo, text, **keys) == expected


def test_a_python_pattern_takes_a_sed_script(repo):
    keys = {"syntax": "python", "pattern": r"(?<=\S) +$", "replacement": "s/ +$//", "fix": "safe"}
    repo.write({"hygiene.toml": rule(**keys), "a.py": 's = """a \n""" \n'})
    repo.hygiene("fix", "--select=x", "a.py")
    assert repo.read("a.py") == b's = """a \n"""\n'


def test_negate_sees_a_deleted_line(repo):
    settings = rule(pattern="^#pragma once", negate=True, include=["*.h"])
    repo.commit({"hygiene.toml": settings, "a.h": "// a\n#pragma once\nint a;\n", "old.h": "int b;\n"})
    repo.write({"a.h": "// a\nint a;\n"})
    assert repo.findings("--all", "--changed-lines") == [("a.h", 1, "x")]


@pytest.mark.parametrize(
    ("keys", "error"),
    [
        ({"pattern": "(?<=a+)b", "syntax": "python"}, "fixed-width"),
        ({"pattern": r"\p{L}", "syntax": "python"}, "bad escape"),
        ({"pattern": "(a{9999}){9999}", "syntax": "python"}, "counts multiply"),
        ({"pattern": "a", "syntax": "perl"}, "must be one of"),
        ({"pattern": "a", "negate": True, "replacement": "s/a/b/"}, "takes no `replacement`"),
        ({"pattern": "a", "negate": True, "line_allowlist": "b"}, "takes no `line-allowlist`"),
        ({"pattern": "a+b", "examples": ["ab", "a+b"]}, "rule `x`: the example `a+b` is not reported"),
        ({"pattern": "a.b", "look_alikes": ["ab", "a-b"]}, "rule `x`: the look-alike `a-b` is reported"),
        ({"pattern": "a", "scope": "comment", "include": ["*.py"], "examples": ["// a"]}, "`// a` is not"),
        ({"pattern": "a", "include_regex": ["("]}, "`grep.include-regex` is not valid"),
    ],
)
def test_a_bad_rule_is_named(repo, keys, error):
    repo.write({"hygiene.toml": rule(**keys)})
    assert error in repo.hygiene("check", status=2).err


@pytest.mark.parametrize(
    ("keys", "examples", "look_alikes"),
    [
        ({"line_allowlist": r"(?i)nolint\b"}, ["old", "old # NOLINT\nold"], ["new", "old # NOLINT"]),
        ({"scope": "code"}, ["old()"], ["# old", "// old", '"old"']),
        ({"scope": "comment", "include": ["src/**/*.lua", "docs/"]}, ["-- old"], ["old()"]),
        ({"scope": "comment", "include_globs": ["*.[ch]"]}, ["/* old */"], ["# old"]),
        ({"negate": True}, ["new", ""], ["old"]),
    ],
)
def test_examples_that_hold(repo, keys, examples, look_alikes):
    repo.write({"hygiene.toml": rule(pattern="old", examples=examples, look_alikes=look_alikes, **keys)})
    repo.hygiene("check", "--select=trailing-whitespace", status=0)


def test_a_fix_leaves_allowed_lines_alone(repo):
    keys = {"pattern": "old", "replacement": "s/old/new/", "fix": "safe", "line_allowlist": r"#\s*keep$"}
    assert lines(repo, "old # keep\nold\n", **keys) == [2]
    repo.hygiene("fix", "a.py", status=0)
    assert repo.read("a.py") == b"old # keep\nnew\n"


def test_a_slow_pattern_fails_no_file_that_it_is_not_for(repo):
    repo.write({"hygiene.toml": rule(pattern="^(a|aa)+b*$", include=["*.py"]), "a.js": "a" * 50_000 + "!\n"})
    repo.hygiene("check", "a.js", status=0)


@pytest.mark.parametrize("multiline", [False, True])
def test_no_pattern_hangs(monkeypatch, multiline):
    monkeypatch.setattr(clock, "_SECONDS_A_FILE", 0.05)
    endless = GrepRule("x", pattern=r"^(a|aa)+\1$", options=Options("python", multiline=multiline))
    with pytest.raises(HygieneError, match="takes too long"):
        endless.check(source_of("a.txt", b"a" * 200 + b"!\n"))


@pytest.mark.parametrize(
    ("keys", "warning"),
    [
        ({"pattern": r"(?<!\.)eval"}, "no lookbehind"),
        ({"pattern": "a", "allowlist": "b(?!c)"}, "no lookahead"),
        ({"pattern": r"\d+"}, "as the letter d"),
        ({"pattern": r"\(?<a\s[(?=]\\d"}, None),
        ({"pattern": r"(?<!\.)eval\d", "syntax": "python"}, None),
    ],
)
def test_dead_syntax_is_warned_of_in_any_run(repo, keys, warning):
    repo.write({"hygiene.toml": rule(**keys), "a.py": "x = 1\n"})
    warnings = [
        line for line in repo.hygiene("check", "a.py", status=0).err.splitlines() if "warning" in line
    ]
    assert [warning in line for line in warnings] == ([True] if warning else [])


@pytest.mark.parametrize(
    "definition",
    [
        '[[tool.hygiene.grep]]\n# Not numpy.\npattern = "numpy"\nname = "no-numpy"\n'
        'exclude = [\n  "numpy_*",\n]\nreplacement = "s/numpy/torch/"\nallowlist = "exempt"\n',
        "[tool.hygiene]\ngrep = [\n"
        '  { name = "no-numpy", pattern = "numpy", replacement = "s/numpy/torch/" },\n]\n',
    ],
)
def test_a_rule_passes_over_its_own_definition_only(repo, definition):
    text = f'[project]\ndependencies = ["numpy"]\n{definition}\n# numpy\n[tool.other]\nname = "numpy"\n'
    repo.write({"pyproject.toml": text})
    last = text.count("\n")
    assert [line for _, line, _ in repo.findings("--select=no-numpy")] == [2, last - 2, last]
    repo.hygiene("fix", "--unsafe-fixes", status=0)
    assert definition.encode() in repo.read("pyproject.toml")
    assert repo.read("pyproject.toml").count(b"torch") == 4


@pytest.mark.parametrize("name", ["line-length", "repo"])
def test_a_rule_may_have_the_name_of_a_newer_one(repo, name):
    repo.write({"hygiene.toml": rule(name, pattern="old"), "a.py": "old\n<<<<<<< a\n"})
    assert repo.findings(f"--select={name}", "a.py") == [("a.py", 1, name)]


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ("exclude-regex = ['^d/']", "a.py b.sh"),
        ("[rule-files.whitespace]\ninclude-regex = ['''(?x) \\.py$ # [Python''']", "a.py d/a.py"),
        (
            "[rule-files.whitespace]\ninclude = ['*.sh']\ninclude-regex = ['^a']\nexclude-regex = ['d/']",
            "a.py b.sh",
        ),
        (
            "[rule-files.whitespace]\ninclude = ['/d/']\n"
            "[rule-files.trailing-whitespace]\nexclude = ['*.sh']",
            "d/a.py",
        ),
        (
            "[[rule-files.whitespace]]\ninclude = ['/d/']\ntypes = ['shell']\n"
            "[[rule-files.whitespace]]\ninclude = ['/a.py']",
            "a.py d/b.sh",
        ),
    ],
)
def test_file_lists(repo, settings, expected):
    repo.commit(
        {"hygiene.toml": settings + "\n", **dict.fromkeys(["a.py", "b.sh", "d/a.py", "d/b.sh"], "x \n")}
    )
    assert repo.paths("--all") == expected.split()

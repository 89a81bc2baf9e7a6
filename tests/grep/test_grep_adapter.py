"""`hygiene grep`, as lintrunner calls it."""

import pytest

NAMES = ("--linter-name=CODE", "--error-name=title", "--error-description=text")
SPACES = ("--pattern=[[:blank:]]$", "--replace-pattern=s/[[:blank:]]+$//")
TABS = ("--pattern=\t", r"--replace-pattern=s/\t/    /")


def grep(repo, files, *flags):
    repo.write(files)
    return repo.messages("grep", *flags, *NAMES, "--", *files)


def test_one_message_a_line(repo):
    assert grep(repo, {"a:b 中.txt": "\f\né foo foo\n"}, "--pattern", "fo+") == [
        {
            "path": "a:b 中.txt",
            "line": 2,
            "char": 3,
            "code": "CODE",
            "severity": "error",
            "name": "title",
            "original": None,
            "replacement": None,
            "description": "text",
        }
    ]


def test_the_cap_first_only_and_the_allowlist(repo):
    files = {"a.txt": "x\n" * 150, "b.txt": "x\nok\n", "c.bin": "x\0\n"}
    messages = grep(repo, files, "--pattern=x", "--allowlist-pattern=^ok$")
    assert [each["name"] for each in messages] == ["title"] * 100 + ["too-many-matches"]
    assert "150" in messages[-1]["description"]
    assert [each["path"] for each in grep(repo, files, "--pattern=x", "--match-first")] == ["a.txt", "b.txt"]


def test_the_line_allowlist_is_a_python_regex_for_the_line_without_its_ending(repo):
    files = {"a.c": "old(); // é 12\r\nold(); // é\r\n", "b.c": "old(); // é 3"}
    flags = ("--pattern=old", r"--line-allowlist-pattern=(?<=// )\w \d+$")
    for more in ((), ("--match-first-only",)):
        assert [(each["path"], each["line"]) for each in grep(repo, files, *flags, *more)] == [("a.c", 2)]
    (kept,) = grep(repo, files, *flags, "--replace-pattern=s/old/new/")
    assert kept["replacement"] == "old(); // é 12\r\nnew(); // é\r\n"
    (like_sed,) = grep(repo, files, *flags, "--replace-pattern=s/old/new/", "--scope=all")
    assert like_sed["replacement"] == files["a.c"].replace("old", "new")


@pytest.mark.parametrize("flags", [["--pattern=--"], ["--pat", "@x"], ["-j1", "--pattern=-- @"]])
def test_values_that_look_like_flags_or_lists(repo, flags):
    assert [each["line"] for each in grep(repo, {"-a.txt": "\n-- @x\n"}, *flags)] == [2]


def test_flags_and_names_from_a_file(repo):
    repo.write({"a.txt": "@x\n", "flags": "--pattern\n@x\n--linter-name=A\n", "paths": "a.txt\ngone.txt\n"})
    messages = repo.messages("grep", "@flags", "--", "@paths")
    assert [(each["path"], each["name"]) for each in messages] == [
        ("a.txt", "pattern found"),
        ("gone.txt", "file-access-error"),
    ]


@pytest.mark.parametrize(
    ("name", "flags", "before", "after"),
    [
        ("a.py", SPACES, 's = """a \n""" \n', 's = """a \n"""\n'),
        ("a.py", (*SPACES, "--scope=all"), 's = """a \n""" \n', 's = """a\n"""\n'),
        ("a.py", SPACES, "a" * 600_000 + " \nb", "a" * 600_000 + "\nb"),
        ("a.py", TABS, 'r("\t",\t1)\n', 'r("\t",    1)\n'),
        ("a.py", (*TABS, "--scope=string"), 'r(\t"\t")\n', 'r(\t"    ")\n'),
        (
            "a.py",
            ("--pattern=\t", r"--replace-pattern=s/^\t/  /;s/\t/ /g"),
            '\tr("\t",\t1)\n',
            '  r("\t", 1)\n',
        ),
        (
            "a.c",
            ("--pattern=old", "--replace-pattern=s/old/new/g", "--scope=code"),
            'old("old"); // old\n',
            'new("old"); // old\n',
        ),
        ("a.c", ("--pattern=old", "--replace-pattern=s/old.*/a\\nb/"), "old;\r\nc", "a\r\nb\r\nc"),
        ("a.c", ("--pattern=\\s$", "--replace-pattern=s/\\s+$//"), "a \r\nb\r\n", "a\r\nb\r\n"),
        ("a.c", ("--pattern=\r", "--replace-pattern=s/\\r$//"), "a\r\n", "a\n"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_one_replacement_a_file(repo, name, flags, before, after):
    (message,) = grep(repo, {name: before}, *flags)
    assert (message["original"], message["replacement"]) == (before, after)
    assert message["line"] and message["char"]


@pytest.mark.parametrize(
    ("name", "flags", "text"),
    [
        ("a.py", SPACES, 's = """a \n"""\n'),
        ("a.py", SPACES[:1], 's = """a \n"""\n'),
        ("a.py", SPACES, "x = 1 \\\n  "),
        ("a.py", ("--pattern=, +$", "--replace-pattern=s/, +$/,/"), 's = """a, \n"""\n'),
        ("a.py", TABS, '"""a\tb"""\n'),
        ("a.patch", SPACES, " \n"),
        ("a.sh", SPACES, "a \\ \n"),
        ("Makefile", TABS, "a:\n\tb\n"),
        ("a.cpp", (r"--pattern=\bthrow\b", "--scope=code"), '"throw"; /* throw */\n'),
        ("a.cpp", ("--pattern=TODO", "--scope=comment"), 'TODO("TODO");\n'),
    ],
)
def test_not_reported(repo, name, flags, text):
    assert grep(repo, {name: text}, *flags) == []


@pytest.mark.parametrize(
    ("name", "flags", "text"),
    [
        ("a.rs", SPACES, b'"a \n"\n'),
        ("a.c", SPACES, b"// caf\xe9 \n"),
        ("a.py", TABS, b"if a:\n    if b:\n\tc\n"),
    ],
)
def test_reported_without_a_replacement(repo, name, flags, text):
    (message,) = grep(repo, {name: text}, *flags)
    assert message["line"] and message["replacement"] is None


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--pattern=a("], "never closed"),
        (["--pattern=a", "--allowlist-pattern=["], "never closed"),
        (["--pattern=a", "--line-allowlist-pattern=("], "bad pattern `(`"),
        (["--pattern=a", "--nope=1"], "--nope is no flag"),
        (["--pattern=a", "--error=1"], "ambiguous"),
        (["--pattern=a", "--pattern=b"], "--pattern is given more than once"),
        (["--pattern=a", "--replace-pattern=s/a/b"], "bad sed script"),
        (["--pattern=a", "--replace-pattern=s/a/touch x/e"], "`e` is refused"),
        (["--pattern=a", "--replace-pattern=s/a/b/w x"], "`w` is refused"),
        (["--pattern=a", "--replace-pattern=/a/d"], "`d` is refused"),
        (["--pattern=a", "--scope=nope"], "--scope"),
        (["--pattern=(a{999}){999}"], "counts multiply"),
        (["--pattern=" + "(" * 100_000], "nested"),
        ([], "--pattern"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_broken_entry_gives_one_message(repo, flags, cause):
    (message,) = grep(repo, {"a.txt": "a\n", "b.txt": "a\n"}, *flags)
    assert cause in message["description"] and (message["code"], message["replacement"]) == ("CODE", None)
    assert not (repo.path / "x").exists()


def test_no_pattern_hangs(repo):
    files = {"a.txt": "a" * 50_000 + "!\n"}
    assert grep(repo, files, r"--pattern=(a|aa)+\1b") == []
    (message,) = grep(repo, files, r"--pattern=^(a|aa)+\1\1b*$")
    assert "takes too long" in message["description"]


@pytest.mark.parametrize(
    ("flags", "text"),
    [
        (SPACES, " " * 200_000 + "x \n"),
        (["--pattern=.*old.*"], "old\n" + "x" * 200_000),
        ([r'--pattern="(\\.|[^"])*"'], '"' + "a\\n" * 200 + '" x\n'),
        ([r"--pattern=a(.|\s)*b"], "ab\nba" + " x" * 200),
    ],
    ids=["run of blanks", "loose ends", "repeated choice", "choice of characters"],
)
def test_usual_patterns_keep_within_the_time_limit(repo, flags, text):
    assert [(each["name"], each["line"]) for each in grep(repo, {"a.txt": text}, *flags)] == [("title", 1)]


@pytest.mark.parametrize(
    ("pattern", "script", "reported", "patched"),
    [
        ("old", "s/old/new/", "binary.py exempt.py generated.py plain.py tests/data/a.py", 4),
        (" $", "s/ $//", "generated.py plain.py tests/data/a.py", 3),
    ],
)
def test_the_adapter_and_the_settings_agree(repo, pattern, script, reported, patched):
    files = dict.fromkeys(["binary.py", "exempt.py", "plain.py", "tests/data/a.py"], "old \n")
    files["generated.py"] = "# @generated\nold \n"
    settings = f"[[grep]]\nname = 'x'\npattern = '{pattern}'\nreplacement = '{script}'\nfix = 'safe'\n"
    repo.commit(
        {**files, "hygiene.toml": settings, ".gitattributes": "binary.py binary\nexempt.py -whitespace\n"}
    )
    messages = repo.messages("grep", f"--pattern={pattern}", f"--replace-pattern={script}", *files)
    assert [each["path"] for each in messages] == repo.paths("--select=x", *files) == reported.split()
    proposed = {each["path"]: each["replacement"] for each in messages if each["replacement"]}
    repo.hygiene("fix", "--select=x", *files)
    assert proposed == {name: text for name in files if (text := repo.read(name).decode()) != files[name]}
    assert len(proposed) == patched


def test_its_help_lists_the_originals_flags(repo):
    assert "--replace-pattern" in repo.hygiene("grep", "--help", status=0).out

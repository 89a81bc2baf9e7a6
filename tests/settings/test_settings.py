"""Our settings, and the repository's own word."""

import pytest

DIRTY = b"a = 1 \n"


def test_exclude_ignores_and_languages(repo):
    settings = 'exclude = ["/gen/"]\n[per-file-ignores]\n"*_pb.py" = ["whitespace"]\n'
    settings += '[languages]\n"*.tpl" = "python"\n"raw/" = "data"\n'
    repo.commit(
        {
            "hygiene.toml": settings,
            **dict.fromkeys(("gen/a.py", "d/gen/a.py", "a_pb.py", "a.tpl", "raw/a.py"), DIRTY),
        }
    )
    assert repo.findings("--all", fields=("path", "fix")) == [("a.tpl", "safe"), ("d/gen/a.py", "safe")]
    assert repo.paths("../gen/a.py", cwd="d") == ["../gen/a.py"]
    assert repo.paths("gen/a.py", "--force-exclude") == []


def test_the_nearest_settings_within_the_repository_apply(repo):
    repo.write(
        {"../hygiene.toml": "broken", "d/e/a.py": b"\ta = 1 \n", "d/e/pyproject.toml": "broken, and not ours"}
    )
    assert repo.findings("a.py", cwd="d/e") == [("a.py", 1, "trailing-whitespace")]
    repo.write({"hygiene.toml": "select = []", "d/pyproject.toml": '[tool.hygiene]\nselect = ["tab"]'})
    assert repo.findings("a.py", cwd="d/e") == [("a.py", 1, "tab")]
    assert repo.findings("d/e/a.py") == [("d/e/a.py", 1, "tab")]


@pytest.mark.parametrize(
    "saved",
    [
        lambda t: t.encode("utf-8-sig"),
        lambda t: t.encode("utf-16"),
        lambda t: t.replace("\n", "\r\n").encode().rstrip(),
    ],
)
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("hygiene.toml", '# é\nexclude = ["a.py"]\n'),
        (".editorconfig", "[a.py]\ntrim_trailing_whitespace = false\n"),
    ],
)
def test_settings_as_people_save_them(repo, saved, name, text):
    repo.write({name: saved(text), "a.py": DIRTY, "b.py": DIRTY})
    assert repo.paths("--force-exclude", "a.py", "b.py") == ["b.py"]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        (b"exlude = []", "unknown key `exlude`; the nearest known one is `exclude`"),
        (b'exclude = "a"', "`exclude` must be a list"),
        (b"tab-width = true", "`tab-width` must be a whole number"),
        (b'docstrings = "x"', "keep, strip"),
        (b'ignore = ["regexp"]', "`regex`"),
        (b'[languages]\n"*.x" = "c+"', "cpp"),
        (b"select = [", "not valid TOML"),
        (b"\n# caf\xe9", "line 2 is not UTF-8"),
        (b'[[grep]]\nname = "a"', "`grep.pattern` is missing"),
        (b'[[grep]]\nname = "a"\npattern = "("', "rule `a`: bad pattern"),
        (b'[[grep]]\nname = "tab"\npattern = "a"', "taken"),
        (b'[rule-files.tab]\nexclude-globs = ["a**"]', "not a valid glob"),
    ],
)
def test_bad_settings(repo, settings, cause):
    repo.write({"hygiene.toml": settings, "a.py": DIRTY})
    error = repo.hygiene("fix", status=2).err
    assert "hygiene.toml: " in error and cause in error
    assert repo.read("a.py") == DIRTY


TEXT = b"\ta \r\n\r\n"
ALL = {"tab", "trailing-whitespace", "extra-final-newlines"}


@pytest.mark.parametrize(
    ("name", "text", "rules"),
    [
        (".gitattributes", "*.py binary", set()),
        (".gitattributes", "*.py -whitespace", set()),
        (".gitattributes", "*.py linguist-generated=true", set()),
        (".gitattributes", "*.py linguist-generated=false", ALL),
        (".gitattributes", "*.py filter=lfs", set()),
        (".gitattributes", "*.py working-tree-encoding=GBK", set()),
        (".gitattributes", "*.py whitespace=-blank-at-eol", ALL - {"trailing-whitespace"}),
        (".gitattributes", "*.py whitespace=-blank-at-eof,indent-with-non-tab", {"trailing-whitespace"}),
        (".gitattributes", "*.py whitespace=-trailing-space", {"tab"}),
        (".gitattributes", "*.py eol=lf", {*ALL, "line-ending"}),
        (".gitattributes", "*.py -text eol=lf", ALL),
        (".editorconfig", "[*]\nend_of_line = LF", {*ALL, "line-ending"}),
        (".editorconfig", "[*.{c,py}]\nindent_style = tab", ALL - {"tab"}),
        (".editorconfig", "[d/**]\ntrim_trailing_whitespace = false", ALL - {"trailing-whitespace"}),
        (".editorconfig", "[?.[op]y]\nindent_style = tab\n[a.py]\nindent_style = unset", ALL),
        ("../.editorconfig", "[*]\nindent_style = tab", ALL),
    ],
)
def test_the_repositorys_word(repo, name, text, rules):
    repo.write({name: text + "\n", "d/a.py": TEXT})
    assert {rule for _, _, rule in repo.findings("d/a.py", "--extend-select=tab")} == rules
    if not rules >= ALL:
        assert f" in {name}" in repo.hygiene("check", "d/a.py", "--extend-select=tab", "-v").err


def test_our_settings_win(repo):
    editorconfig = "[*]\nend_of_line = crlf\ntab_width = 8\ninsert_final_newline = false\n"
    repo.write({".editorconfig": editorconfig, "a.py": b"\ta\nb", "b.py": b"\ta\nb"})
    repo.hygiene("fix", "a.py", "--extend-select=tab")
    assert repo.read("a.py") == b"        a\r\nb"
    repo.write({"hygiene.toml": 'line-ending = "lf"\ntab-width = 2\n'})
    repo.hygiene("fix", "b.py", "--extend-select=tab")
    assert repo.read("b.py") == b"  a\nb"
    repo.write({"hygiene.toml": "respect-editorconfig = false\n"})
    assert repo.findings("b.py") == [("b.py", 2, "missing-final-newline")]


def test_crlf_that_git_wrote_is_no_finding(repo):
    repo.commit({".editorconfig": "[*]\nend_of_line = lf\n", "a.py": "a\n", "b.sh": "b\n"})
    repo.git("clone", "-q", "-c", "core.autocrlf=true", ".", "../clone")
    assert repo.read("../clone/a.py") == b"a\r\n"
    assert repo.findings("--all", cwd="../clone") == []


def test_a_symlink_that_git_checked_out_as_a_file(repo):
    (repo.path / "link.txt").symlink_to("target")
    repo.commit()
    repo.git("clone", "-q", "-c", "core.symlinks=false", ".", "../clone")
    assert repo.findings("link.txt", cwd="../clone") == repo.findings("--all", cwd="../clone") == []


RULES = """
[[grep]]
name = "once"
pattern = "std::call_once"
replacement = "s/std::call_once/c10::call_once/"
message = "Use ours"
scope = "code"
include = ["*.cpp"]
exclude = ["c10/"]
allowlist = "@allow"

[[grep]]
name = "grows"
pattern = "todo"
replacement = "s/todo/todo!/"
fix = "safe"
"""


def test_grep_rules(repo):
    code = b"std::call_once(); \n// std::call_once todo\n"
    repo.write({"hygiene.toml": RULES, "a.cpp": code, "c10/b.cpp": code, "c.cpp": b"std::call_once @allow\n"})
    assert repo.findings("--select=once", fields=("path", "line", "message", "fix")) == [
        ("a.cpp", 1, "Use ours", "unsafe")
    ]
    assert "matches again" in repo.hygiene("fix", "a.cpp", "--unsafe-fixes", status=1).out
    assert repo.read("a.cpp") == b"c10::call_once();\n// std::call_once todo\n"
    assert "Use ours" in repo.hygiene("rule", "once").out


def test_an_editorconfig_written_with_a_colon(repo):
    repo.write({".editorconfig": "[*]\ntrim_trailing_whitespace: false\n", "a.py": "a = 1 \n"})
    assert repo.findings() == []

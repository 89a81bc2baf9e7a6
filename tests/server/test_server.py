"""`hygiene server`, as an editor drives it."""

import re
import subprocess
import sys

import pytest
from editor import Editor
from support import ROOT, Repository, cases, lacking, need

BLANK = "trailing-whitespace"


@pytest.fixture(scope="module")
def editor():
    with Editor() as running:
        yield running


def test_diagnostics_follow_the_unsaved_text_in_utf16(repo, editor):
    path = repo.path / "new folder/é.py"
    assert editor.type(path, "\f\na = '😀é'  \nb = '''x \n'''\n") == [(BLANK, 1, 9, 11)]
    assert editor.type(path, "a = 1\rb = 2\r\nc = 3 \r\n") == [(BLANK, 2, 5, 6)]
    assert editor.type(path, "# coding: shift_jis\na = '表' \n") == [(BLANK, 1, 7, 8)]
    assert editor.type(path, "a = 1\n") == []
    editor.type(path, "a = 1 \n")
    editor.notify("textDocument/didClose", textDocument={"uri": path.as_uri()})
    assert editor.published(path) == [] and repo.git("status", "--porcelain", "--ignored") == b""
    assert not (repo.path / ".git/hygiene-cache").exists()


def test_warnings_and_hover(repo, editor):
    repo.write({"hygiene.toml": "warn = ['missing-final-newline']\n"})
    editor.type(path := repo.path / "a.py", "a = 1 \nb = 2")
    assert [each["severity"] for each in editor.diagnostics[path]] == [1, 2]
    hover = editor.ask("hover", path, position={"line": 0, "character": 5})
    assert hover["contents"]["value"] == repo.hygiene("rule", BLANK).out
    assert editor.ask("hover", path, position={"line": 0, "character": 1}) is None


def test_formatting_is_the_commands_fix_in_small_edits(repo, editor):
    editor.type(path := repo.path / "a.py", "a = '😀' \nb = 2\t\ns = '''x \n'''\n\n\n")
    edits = editor.format(path)
    assert [edit["newText"] for edit in edits] == ["", "", ""]
    fixed = "a = '😀'\nb = 2\ns = '''x \n'''\n"
    assert editor.edited(path, edits) == fixed
    assert list(editor.actions(path, 0, only=["source.fixAll"]).values()) == [fixed]
    for wanted, old, new in (("lf", "\r\n", "\n"), ("crlf", "\n", "\r\n")):
        repo.write({"hygiene.toml": f"line-ending = '{wanted}'\n"})
        editor.type(path, f"a = 1 {old}b = 2{old}")
        assert editor.edited(path, editor.format(path)) == f"a = 1{new}b = 2{new}"


def test_formatting_agrees_with_the_command_on_every_case(repo, editor):
    texts = {f"{case['id']}/{case['name']}": case["before"] for (case,), *_ in cases("languages")}
    texts = {name: text for name, text in texts.items() if text.isascii()}
    repo.write(texts)
    repo.hygiene("fix")
    for name, text in texts.items():
        editor.type(path := repo.path / name, text.decode())
        assert editor.edited(path, editor.format(path)).encode() == repo.read(name), name


def test_quick_fixes(repo, editor):
    editor.type(path := repo.path / "a.py", 'import re\nif a:\n    re.match("=s*", b) \n')
    head, line = "import re\nif a:\n", '    re.match("=s*", b)'
    offered = editor.actions(path, 2, only=["quickfix"])
    assert offered.pop(f"hygiene: fix {BLANK}") == f"{head}{line}\n"
    assert (
        offered.pop(f"hygiene: ignore {BLANK} here")
        == f"{head}    # hygiene: ignore-next-line[{BLANK}]\n{line} \n"
    )
    fix, ignore = offered
    assert fix.endswith("(unsafe)") and "=\\\\s*" in offered[fix] and "ignore regex-" in ignore
    assert editor.actions(path, 0, only=["quickfix"]) == {}


def test_one_of_several_reindentations_is_unsafe_alone(repo, editor):
    repo.write({"hygiene.toml": "select = ['tab']\n"})
    editor.type(path := repo.path / "a.py", "if a:\n\tb\n\tc\n")
    assert "hygiene: fix tab (unsafe)" in editor.actions(path, 1)
    assert editor.edited(path, editor.format(path)) == "if a:\n    b\n    c\n"


@pytest.mark.parametrize(
    ("name", "text", "line", "expected"),
    [
        ("a.sh", "echo a \\\n  b \n", 1, "# hygiene: off[R]\necho a \\\n  b \n# hygiene: on[R]\n"),
        ("a.c", "int a; \r\n", 0, "// hygiene: ignore-next-line[R]\r\nint a; \r\n"),
        ("a.sh", "#!/bin/sh \n", 0, None),
        ("a.json", "{} \n", 0, None),
        ("a.yml", "a: one\n  two \nb: 1\n", 1, None),
        ("a.yml", "a: 1\nb: 2 \n", 1, "a: 1\n# hygiene: ignore-next-line[R]\nb: 2 \n"),
        ("a.xml", "<a\n b='1' \n/>\n", 1, None),
        ("a.md", "| a |\n|---|\n| b | \n", 2, None),
        ("a.css", "/* a\n b \n*/\n", 1, "/* hygiene: off[R] */\n/* a\n b \n*/\n/* hygiene: on[R] */\n"),
        ("a.py", "# a\n\n# b\nc \n", 3, "# a\n\n# b\n# hygiene: ignore-next-line[R]\nc \n"),
    ],
)
def test_a_suppression_never_lands_where_it_would_act(repo, editor, name, text, line, expected):
    editor.type(path := repo.path / name, text)
    offered = editor.actions(path, line).get(f"hygiene: ignore {BLANK} here")
    assert offered == (expected and expected.replace("[R]", f"[{BLANK}]"))


@pytest.mark.parametrize(
    "files",
    [
        {"hygiene.toml": "exclude = ['d/']\n"},
        {"d/hygiene.toml": "select = ['tab']\n"},
        {".editorconfig": "[*.py]\ntrim_trailing_whitespace = false\n"},
        {".git/info/attributes": "*.py -whitespace\n"},
        {"d/a.py.expected": ""},
        {"hygiene-baseline.txt": f'# hygiene baseline, format 1\nd/a.py: {BLANK} "a = 1 " x1\n'},
    ],
)
def test_a_change_around_the_file_is_seen_without_a_restart(repo, editor, files):
    repo.write({"d/a.py": "a = 1 \n"})
    assert editor.type(path := repo.path / "d/a.py", "a = 1 \n") == [(BLANK, 0, 5, 6)]
    repo.write(files)
    assert editor.type(path, "a = 1 \n") == repo.findings("d") == [] and editor.format(path) == []
    for name in files:
        (repo.path / name).unlink()
    assert editor.type(path, "a = 1 \n") == [(BLANK, 0, 5, 6)]


def test_the_file_that_saving_writes_is_the_one_judged(repo, editor):
    repo.write({"testdata/a.py": "a = 1 \n"})
    (repo.path / "a.py").symlink_to("testdata/a.py")
    for name in ("a.py", ".git/hooks/a.py"):
        assert editor.type(path := repo.path / name, "a = 1 \n") == [] and not editor.format(path)


def test_several_folders_and_the_watched_files(repo, folder):
    folder.write({"hygiene.toml": "select = ['tab']\n"})
    watches = {"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}}}
    with Editor(repo.path, folder.path, capabilities=watches) as editor:
        assert editor.type(one := repo.path / "a.c", "\ta; \n") == [(BLANK, 0, 3, 4)]
        assert editor.type(folder.path / "d/a.c", "\ta; \n") == [("tab", 0, 0, 1)]
        assert "**/hygiene.toml" in str(editor.registered)
        repo.write({"hygiene.toml": "select = []\n"})
        editor.notify("workspace/didChangeWatchedFiles", changes=[])
        assert editor.published(one) == []


def test_a_file_in_conflict_is_not_fixed(repo, editor):
    repo.commit({"a.py": "a = 0\n"})
    repo.git("branch", "other")
    for branch in ("other", "main"):
        repo.git("checkout", "-q", branch)
        repo.commit({"a.py": f"a = {branch} \n"})
    repo.run("git", "merge", "other")
    assert editor.type(path := repo.path / "a.py", repo.read("a.py").decode()) == []
    assert editor.format(path) == []


def test_a_failure_is_one_message_and_the_server_goes_on(repo):
    bug = "import hygiene.rules.whitespace.tab as rule, hygiene.cli\nrule.check = None\n"
    bug += "hygiene.cli.main(['server'])"
    with Editor(repo.path, command=(sys.executable, "-c", bug)) as editor:
        repo.write({"hygiene.toml": "selct = []\n"})
        path = repo.path / "a.c"
        assert editor.type(path, "a; \n") == editor.type(path, "b; \n") == [] and editor.format(path) is None
        repo.write({"hygiene.toml": "extend-select = ['tab']\n"})
        assert editor.type(path, "\ta; \n") == []
        assert editor.type(path, "a; \n") == [(BLANK, 0, 2, 3)]
        broken, bug = editor.messages
        assert "hygiene.toml" in broken and "selct" in broken and "internal error" in bug


def test_without_the_extra_it_says_how_to_get_it():
    program = "import sys, hygiene.cli\nsys.modules['pygls'] = None\nhygiene.cli.main(['server'])"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.returncode == 2 and "hygiene-lint[server]" in done.stderr


def test_neovim_shows_a_finding_and_trims_on_saving(repo, tmp_path):
    need("nvim")
    if re.match(r"NVIM v0\.(\d|10)\.", repo.run("nvim", "--version").out):
        lacking("Neovim 0.11")
    home = Repository(tmp_path / "home")
    setup = re.search(r"(?s)```lua\n(.*?)```", (ROOT / "docs/editors.md").read_text())[1]
    drive = """
        vim.cmd('edit a.py')
        vim.wait(60000, function() return #vim.diagnostic.get(0) > 0 end)
        local first = vim.diagnostic.get(0)[1]
        vim.fn.writefile({ first.code .. ':' .. first.col }, 'shown')
        vim.cmd('write')
        for _, name in ipairs({ 'unended.py', 'crlf/a.py' }) do
          vim.cmd('edit ' .. name)
          vim.wait(60000, function() return #vim.diagnostic.get(0) > 0 end)
          vim.cmd('write')
        end
    """
    home.write({"init.lua": setup, "drive.lua": drive})
    repo.write({"a.py": 'a = "😀"  \nmenu = """tea \n"""\n'})
    repo.write(
        {"unended.py": "a = 1 ", "crlf/a.py": "a \nb\n", "crlf/hygiene.toml": "line-ending = 'crlf'\n"}
    )
    folders = {f"XDG_{kind}_HOME": str(home.path) for kind in ("CONFIG", "DATA", "STATE", "CACHE")}
    options = ("--headless", "-i", "NONE", "-u", str(home.path / "init.lua"))
    done = repo.run("nvim", *options, f"+luafile {home.path / 'drive.lua'}", "+qa!", env=folders)
    assert repo.read("shown") == b"trailing-whitespace:10\n", done.err
    assert repo.read("a.py").decode() == 'a = "😀"\nmenu = """tea \n"""\n'
    assert repo.read("unended.py") == b"a = 1\n" and repo.read("crlf/a.py").splitlines() == [b"a", b"b"]

"""The manual says what the code does."""

import re
import tomllib

from support import ROOT

from hygiene.cli.lint_options import FIX_OPTIONS
from hygiene.rules.registry import RULES
from hygiene.settings.keys import FILE_KEYS, GREP_KEYS, KEYS
from hygiene.settings.parse import parse_settings


def page(name):
    return (ROOT / "docs" / name).read_text()


def test_the_rules_page_is_the_rules_own_text(folder):
    assert page("rules.md").endswith(folder.hygiene("rule", "--all", status=0).out)
    assert all(name in folder.hygiene("rule").out for name in RULES)


def test_every_setting_and_option_is_in_the_manual():
    assert [key for key in KEYS if f"`{key}`" not in page("settings.md")] == []
    assert [key for key in (*GREP_KEYS, *FILE_KEYS) if f"`{key}`" not in page("grep-rules.md")] == []
    assert [option.names for option in FIX_OPTIONS if option.names[-1] not in page("usage.md")] == []


def test_every_link_leads_somewhere():
    def anchors(path):
        titles = re.findall(r"(?m)^#+ (.*)", path.read_text())
        return {"", *(re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles)}

    links = [
        (path, path.parent / name if name else path, anchor)
        for path in (ROOT / "README.md", *ROOT.glob("docs/*.md"))
        for name, anchor in re.findall(r"\w`?\]\(([\w./-]+\.md|(?=#))#?([\w-]*)\)", path.read_text())
    ]
    assert [link for link in links if not link[1].exists() or link[2] not in anchors(link[1])] == []
    assert {target.name for _, target, _ in links} >= {path.name for path in ROOT.glob("docs/*.md")}


def test_the_settings_examples_load():
    examples = re.findall(r"```toml\n(.*?)```", page("settings.md") + page("grep-rules.md"), re.DOTALL)
    assert examples and all(parse_settings(tomllib.loads(each), "hygiene.toml").path for each in examples)


def test_the_clean_up_walkthrough_runs(repo):
    """Its commands, on a repository with an open branch and a release branch."""
    old = b"".join(b"x%d = 1 \n" % number for number in range(9))
    repo.commit({"a.py": old + b's = """a \n"""\n'})
    for branch in ("topic", "release"):
        repo.git("checkout", "-qb", branch, "main")
        repo.commit({"a.py": repo.read("a.py").replace(b"x3 = 1 ", b"x3 = 2 "), f"{branch}.py": b"y = 1 \n"})
    repo.git("checkout", "-q", "main")
    script = "".join(re.findall(r"```sh\n(.*?)```", page("clean-up.md"), re.DOTALL))
    # `check` and `--diff` exit 1 when they find something.
    done = repo.run(
        "bash",
        "-ec",
        re.sub(r"(?m)^(hygiene (?:check|fix .*--diff).*?)( +#.*)?$", r"\1 || [ $? = 1 ]", script),
    )
    assert done.returncode == 0, done.out + done.err
    for branch in ("topic", "release"):
        assert (
            repo.git("show", f"{branch}:a.py")
            == old.replace(b" \n", b"\n").replace(b"x3 = 1", b"x3 = 2") + b's = """a \n"""\n'
        )
    repo.git("checkout", "-q", "main")
    assert b"Remove" not in repo.git("blame", "--porcelain", "main", "--", "a.py")

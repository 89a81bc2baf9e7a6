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

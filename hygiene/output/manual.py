"""The text of `hygiene rule` and of the rules page, from the rules' own modules."""

from inspect import cleandoc

from hygiene.output.text import printable
from hygiene.rules.registry import GROUPS, RULES
from hygiene.rules.rule import Example, LookAlike, Rule


def summary(rule: Rule) -> str:
    return " ".join(rule.description.partition("\n\n")[0].split())


def group_table() -> str:
    grouped = {name for members in GROUPS.values() for name in members}
    groups = {f"`{group}`": members for group, members in GROUPS.items()}
    groups["In no group"] = tuple(name for name in RULES if name not in grouped)
    rows = (
        f"| {group} | {', '.join(f'[{name}](#{name})' for name in names)} |"
        for group, names in groups.items()
    )
    return "\n".join(("## Groups", "", "| Group | Rules |", "|---|---|", *rows, ""))


def explanation(rule: Rule) -> str:
    facts = f"{'On' if rule.default else 'Off'} by default. Fix: {rule.fix or 'none'}."
    examples = map(_example, rule.manual.EXAMPLES) if rule.manual else ()
    return "\n\n".join((f"## {rule.name}", facts, cleandoc(rule.description), *examples)) + "\n"


def _example(example: Example | LookAlike) -> str:
    properties = " and ".join(f"`{line}`" for line in example.editorconfig.splitlines())
    place = f"`{example.file}`, with {properties}" if properties else f"`{example.file}`"
    if isinstance(example, LookAlike):
        return f"No finding in {place}:\n\n{_block(example.text)}"
    return f"In {place}:\n\n{_block(example.bad)}\n\nshould be:\n\n{_block(example.good)}"


def _block(text: str) -> str:
    lines = []
    for line in text.replace("\t", "→").removesuffix("\n").split("\n"):
        content = line.rstrip(" ")
        lines.append((printable(content) + "·" * (len(line) - len(content))) or "⏎")
    ending = "" if text.endswith("\n") else "  (no line ending)"
    return "```\n" + "\n".join(lines) + ending + "\n```"

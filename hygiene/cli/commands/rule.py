import click

from hygiene.cli.options import complete_rules
from hygiene.output.console import Console
from hygiene.output.manual import explanation, group_table, summary
from hygiene.output.text import printable
from hygiene.rules.registry import RULES
from hygiene.rules.selection import expand
from hygiene.settings.tree import load_settings


@click.command("rule")
@click.argument("name", required=False, shell_complete=complete_rules)
@click.option("--all", "everything", is_flag=True, help="Explain every rule, as Markdown.")
def command(name: str | None, everything: bool) -> None:
    """List the rules, or explain one."""
    own_rules = load_settings().grep_rules
    rules = [*RULES.values(), *own_rules]
    if name is not None:
        named = expand([name], own_rules)
        text = "\n".join(explanation(rule) for rule in rules if rule.name in named)
    elif everything:
        text = "\n".join([group_table(), *map(explanation, rules)])
    else:
        width = max(len(rule.name) for rule in rules)
        rows = [
            (rule.name, "on" if rule.default else "off", rule.fix or "none", summary(rule)) for rule in rules
        ]
        rows.insert(0, ("rule", "default", "fix", "finds"))
        text = "".join(f"{rule:{width}}  {state:7}  {fix:6}  {finds}\n" for rule, state, fix, finds in rows)
    Console().write(f"{printable(line)}\n" for line in text.splitlines())

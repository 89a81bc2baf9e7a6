"""The options that `check`, `fix` and `lintrunner` share."""

import os
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import click

from hygiene.files.discover import Request
from hygiene.output import FORMATS
from hygiene.rules import GROUPS, RULES
from hygiene.rules.selection import Selection

F = TypeVar("F", bound=Callable[..., Any])


class LintOptions(NamedTuple):
    paths: tuple[str, ...]
    everything: bool
    since: str | None
    changed_lines: bool
    force_exclude: bool
    stdin_filename: str | None
    select: tuple[str, ...]
    extend_select: tuple[str, ...]
    ignore: tuple[str, ...]
    output_format: str
    statistics: bool
    jobs: int | None
    verbose: bool
    hook: bool

    @property
    def request(self) -> Request:
        in_hook = self.hook or os.environ.get("PRE_COMMIT") == "1"
        return Request(
            self.paths, self.everything, self.since, self.changed_lines, self.force_exclude, in_hook
        )


class FileCommand(click.Command):
    """Takes `-x.txt` for a file if there is one: pre-commit passes names without a `--`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        options = {name for parameter in self.get_params(ctx) for name in parameter.opts} | {"-", "--"}
        # In the hook, a file must not even pass for an option that we have, such as `--unsafe-fixes`.
        protected = args.index("--hook") + 1 if "--hook" in args else len(args)
        for index, word in enumerate(args):
            is_option = index < protected and word.partition("=")[0] in options
            if word.startswith("-") and not is_option and os.path.lexists(word):
                args[index] = os.path.join(os.curdir, word)
        return super().parse_args(ctx, args)


def selection(select: tuple[str, ...], extend_select: tuple[str, ...], ignore: tuple[str, ...]) -> Selection:
    def names(values: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(name for value in values for name in value.replace(",", " ").split())

    return Selection(names(select) if select else None, names(extend_select), names(ignore))


def complete_rules(ctx: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    earlier, comma, last = typed.rpartition(",")
    return [earlier + comma + name for name in (*GROUPS, *RULES) if name.startswith(last)]


def rule_options(function: F) -> F:
    for name, text in (
        ("--ignore", "Leave these rules out."),
        ("--extend-select", "Add these rules."),
        ("--select", "Run only these rules or groups (whitespace, regex), separated by commas."),
    ):
        option = click.option(name, multiple=True, metavar="RULES", help=text, shell_complete=complete_rules)
        function = option(function)
    return function


jobs_option = click.option(
    "-j",
    "--jobs",
    type=click.IntRange(min=1),
    metavar="N",
    help="Use at most N processes [default: all cores].",
)


def lint_options(function: F) -> F:
    options: tuple[Callable[[F], F], ...] = (
        click.argument("paths", nargs=-1, type=click.Path(readable=False)),
        click.option("--all", "everything", is_flag=True, help="Every tracked file."),
        click.option("--since", metavar="REV", help="The files that differ from the merge base with REV."),
        click.option("--changed-lines", is_flag=True, help="Only the lines that differ."),
        click.option("--force-exclude", is_flag=True, help="Apply `exclude` to named files too."),
        click.option("--stdin-filename", metavar="NAME", help="The name of the text that `-` reads."),
        rule_options,
        click.option("--output-format", type=click.Choice(FORMATS), default="full", show_default=True),
        click.option("--statistics", is_flag=True, help="Count findings by rule and by top-level folder."),
        jobs_option,
        click.option("-v", "--verbose", is_flag=True, help="Say what was skipped, and why."),
        click.option("--hook", is_flag=True, help="As a commit hook: changed lines are the staged ones."),
    )
    for option in reversed(options):
        function = option(function)
    return function

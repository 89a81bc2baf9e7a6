import os
from collections.abc import Iterator
from contextlib import closing
from typing import Any

import click

from hygiene.cli.adapter import AdapterCommand
from hygiene.cli.lint_options import JOBS_OPTION
from hygiene.cli.options import with_options
from hygiene.files.arguments import expand_lists
from hygiene.files.discover import Request, discover
from hygiene.grep.entry import Entry
from hygiene.grep.rule import GrepRule
from hygiene.grep.scope import SCOPES
from hygiene.output.console import Console
from hygiene.run import run
from hygiene.settings.load import load_settings


class _GrepCommand(AdapterCommand):
    def prepare(self, args: list[str]) -> list[str]:
        return normalise_flags(self, args)


def normalise_flags(command: click.Command, args: list[str]) -> list[str]:
    """As in the original, `@FILE` may hold flags, a flag may be shortened, and none may repeat."""
    takes_value = {name: not getattr(each, "is_flag", False) for each in command.params for name in each.opts}
    pending, prepared, seen = args[::-1], [], set()
    while pending and pending[-1] != "--":
        word = pending.pop()
        if word.startswith("--"):
            flag, equals, value = word.partition("=")
            longer = [name for name in takes_value if name.startswith(flag)]
            flag = longer[0] if len(longer) == 1 else flag
            if flag in seen:
                raise click.UsageError(f"{flag} is given more than once; join two patterns with `|`")
            seen.add(flag)
            prepared.append(flag + equals + value)
            if takes_value.get(flag) and not equals and pending:
                prepared.append(pending.pop())
        elif word.startswith("@") and word not in seen:
            seen.add(word)
            pending += list(expand_lists([word]))[::-1]
        else:
            prepared.append(word)
    return prepared + pending[::-1]


@click.command("grep", cls=_GrepCommand)
@click.argument("files", nargs=-1, type=click.Path(readable=False))
@click.option("--pattern", required=True, metavar="ERE", help="Report the lines that match.")
@click.option("--allowlist-pattern", metavar="ERE", help="A match anywhere exempts the file.")
@click.option("--replace-pattern", metavar="SCRIPT", help="The fix, as a `sed -r` script of `s` commands.")
@click.option("--match-first-only", is_flag=True, help="Report one line a file.")
@click.option("--linter-name", default="GREP", help="The `code` of the entry.")
@click.option("--error-name", default="pattern found", help="The title of each message.")
@click.option("--error-description", default="", help="The text of each message.")
@click.option(
    "--scope",
    type=click.Choice(SCOPES),
    default="auto",
    show_default=True,
    help="Where to match. `all` is exactly grep and sed; `auto` also leaves whitespace that is data alone.",
)
@click.option("--verbose", is_flag=True, help="Name the skipped files on stderr.")
@with_options(JOBS_OPTION)
def command(
    files: tuple[str, ...], scope: str, verbose: bool, jobs: int | None, **flags: Any
) -> Iterator[str]:
    """Stand in for PyTorch's grep_linter.py.

    Prints lintrunner's messages, and always exits 0.
    """
    rule = GrepRule(
        flags["error_name"],
        pattern=flags["pattern"],
        replacement=flags["replace_pattern"],
        allowlist=flags["allowlist_pattern"],
        scope=scope,
        first_only=flags["match_first_only"],
    )
    settings = load_settings()
    entry = Entry(rule, scope, flags["linter_name"], flags["error_description"], settings)
    as_given = {os.path.abspath(path): path for path in expand_lists(files)}
    targets = discover(Request(tuple(as_given.values())), settings) if as_given else []
    with closing(run(entry.lint_file, targets, jobs)) as reports:
        for report, target in zip(reports, targets, strict=True):
            if verbose and report.skipped:
                Console().say(f"skipped {report.path}: {report.skipped}")
            yield from entry.messages(report, as_given.get(target.location, target.location))

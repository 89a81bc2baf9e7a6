import click

from hygiene.cli.lint_options import RULE_OPTIONS
from hygiene.cli.options import paths_argument, with_options
from hygiene.lint.inventory import list_files
from hygiene.output.console import Console
from hygiene.output.inventory import as_json, as_text
from hygiene.rules.selection import Selection


@click.command("files")
@paths_argument
@click.option("--skipped", is_flag=True, help="Only the files that no whitespace rule reads.")
@with_options(*RULE_OPTIONS)
@click.option("--output-format", type=click.Choice(("full", "json")), default="full", show_default=True)
def command(paths: tuple[str, ...], skipped: bool, output_format: str, **rule_flags: tuple[str, ...]) -> int:
    """List files with their language, their role and the rules that read them.

    PATHS are files or folders. With none, every tracked file.
    """
    console = Console()
    items = list(list_files(paths, Selection.from_flags(**rule_flags)))
    failed = [item for item in items if item.failed]
    shown = [item for item in items if not item.failed and (item.is_skipped or not skipped)]
    console.write(as_json(shown) if output_format == "json" else as_text(shown))
    for item in failed:
        console.say(f"error: {item.path}: {item.reason}")
    return 2 if failed else 0

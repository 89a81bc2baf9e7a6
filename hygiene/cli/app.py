"""The command group. Each command is a module, imported when it is called."""

import io
import pkgutil
import sys

import click

from hygiene import __version__
from hygiene.cli import commands
from hygiene.core.lazy import load


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [module.name.replace("_", "-") for module in pkgutil.iter_modules(commands.__path__)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = load(f"{commands.__name__}.{cmd_name.replace('-', '_')}:command")
        return command

    def invoke(self, ctx: click.Context) -> int:
        try:
            return int(super().invoke(ctx) or 0)
        except BrokenPipeError:
            return 2  # click would exit with 1, which means findings
        except KeyboardInterrupt:
            return 130


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(__version__, message="hygiene %(version)s")
def app() -> None:
    """Find trailing whitespace, missing newlines and malformed regexes, and fix them safely.

    Exit status: 0 nothing left, 1 findings left, 2 the tool could not do its job.
    """


def invoke(arguments: list[str]) -> int:
    try:
        return int(app.main(arguments, prog_name="hygiene", standalone_mode=False) or 0)
    except click.Abort:
        return 130
    except click.ClickException as error:
        from hygiene.output.text import printable

        if arguments[:1] == ["fix"] and "-" in arguments and not sys.stdin.isatty():
            sys.stdout.buffer.write(sys.stdin.buffer.read())  # an editor must not blank its buffer
        shown = io.StringIO()
        error.show(shown)
        click.echo("\n".join(map(printable, shown.getvalue().splitlines())), err=True)
        return 2

"""The command group. Each command is a module, imported when it is called."""

import io
import sys

import click

from hygiene import __version__

_COMMANDS = ("check", "fix", "verify", "rule", "init", "lintrunner", "grep")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        match cmd_name:
            case "check":
                from hygiene.cli.check import command
            case "fix":
                from hygiene.cli.fix import command
            case "verify":
                from hygiene.cli.verify import command
            case "rule":
                from hygiene.cli.rule import command
            case "init":
                from hygiene.cli.init import command
            case "lintrunner":
                from hygiene.cli.lintrunner import command
            case "grep":
                from hygiene.cli.grep import command
            case _:
                return None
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

"""What the two lintrunner adapters share: they exit 0, and report each failure as a message."""

from collections.abc import Iterator

import click

from hygiene.errors import describe_failure
from hygiene.output.console import Console
from hygiene.output.lintrunner import message

DEFAULT_CODE = "HYGIENE"


class AdapterCommand(click.Command):
    """Its callback yields the messages."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            args = self.prepare(args)
            return super().parse_args(ctx, list(args))
        except click.exceptions.Exit:
            raise
        except Exception as error:
            self._report(error, _value_of("--linter-name", args))
            raise click.exceptions.Exit(0) from None

    def prepare(self, args: list[str]) -> list[str]:
        return args

    def invoke(self, ctx: click.Context) -> int:
        try:
            messages: Iterator[str] = super().invoke(ctx)
            Console().write(messages)
        except BrokenPipeError:
            raise
        except Exception as error:
            self._report(error, ctx.params.get("linter_name"))
        return 0

    def _report(self, error: Exception, code: str | None) -> None:
        cause = error.format_message() if isinstance(error, click.ClickException) else describe_failure(error)
        Console().write([message(code or DEFAULT_CODE, "command-failed", cause)])


def _value_of(option: str, args: list[str]) -> str | None:
    words = [part for word in args for part in (word.split("=", 1) if word.startswith("--") else [word])]
    return words[words.index(option) + 1] if option in words[:-1] else None

"""Declares the shared options to click."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from hygiene.cli.lint_options import LintOptions
from hygiene.core.option import Option
from hygiene.output.formats import FORMATS
from hygiene.rules.registry import GROUPS, RULES

F = TypeVar("F", bound=Callable[..., Any])

paths_argument = click.argument("paths", nargs=-1, type=click.Path(readable=False))


def complete_rules(ctx: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    earlier, comma, last = typed.rpartition(",")
    return [earlier + comma + name for name in (*GROUPS, *RULES) if name.startswith(last)]


_BY_PLACEHOLDER: dict[str | None, dict[str, Any]] = {
    None: {"is_flag": True},
    "RULES": {"multiple": True, "shell_complete": complete_rules},
    "FORMAT": {"type": click.Choice(FORMATS), "default": LintOptions().output_format},
    "N": {"type": click.IntRange(min=1)},
}


def with_options(*options: Option) -> Callable[[F], F]:
    def decorate(function: F) -> F:
        for field, names, value, text in reversed(options):
            declare = click.option(*names, field, metavar=value, help=text, **_BY_PLACEHOLDER.get(value, {}))
            function = declare(function)
        return function

    return decorate

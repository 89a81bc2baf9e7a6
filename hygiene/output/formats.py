"""The output formats. Each has a module of its name with a `render` generator."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from hygiene.core.report import Report

if TYPE_CHECKING:
    from hygiene.rules.rule import Rule

FORMATS = ("full", "concise", "json", "github", "gitlab", "sarif")


def render(name: str, reports: Iterable[Report], rules: Callable[[], Sequence["Rule"]]) -> Iterator[str]:
    """`rules` gives those of the run, which is work that only SARIF needs."""
    match name:
        case "full":
            from hygiene.output.full import render as render_format
        case "concise":
            from hygiene.output.concise import render as render_format
        case "json":
            from hygiene.output.json import render as render_format
        case "github":
            from hygiene.output.github import render as render_format
        case "gitlab":
            from hygiene.output.gitlab import render as render_format
        case "sarif":
            from hygiene.output.sarif import render as render_sarif

            return render_sarif(reports, rules())
    return render_format(reports)

"""The output formats. Each has a module of its name with a `render` generator."""

from collections.abc import Iterable, Iterator

from hygiene.core.report import Report

FORMATS = ("full", "concise", "json", "github", "sarif")


def render(name: str, reports: Iterable[Report]) -> Iterator[str]:
    match name:
        case "full":
            from hygiene.output.full import render as render_format
        case "concise":
            from hygiene.output.concise import render as render_format
        case "json":
            from hygiene.output.json import render as render_format
        case "github":
            from hygiene.output.github import render as render_format
        case "sarif":
            from hygiene.output.sarif import render as render_format
    return render_format(reports)

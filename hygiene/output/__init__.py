"""The output formats. Each has a module of its name with a `render` generator."""

from collections.abc import Callable, Iterable, Iterator
from importlib import import_module

from hygiene.report import Report

FORMATS = ("full", "concise", "json", "github", "sarif")


def render(name: str, reports: Iterable[Report]) -> Iterator[str]:
    renderer: Callable[[Iterable[Report]], Iterator[str]] = import_module(f"hygiene.output.{name}").render
    return renderer(reports)

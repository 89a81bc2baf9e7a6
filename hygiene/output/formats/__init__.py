"""The output formats. Each has a module of its name with a `render` generator."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from hygiene.core.lazy import load
from hygiene.core.report import Report

if TYPE_CHECKING:
    from hygiene.rules.rule import Rule

FORMATS = ("full", "concise", "json", "github", "gitlab", "sarif")


def render(name: str, reports: Iterable[Report], rules: Callable[[], Sequence["Rule"]]) -> Iterator[str]:
    """`rules` gives those of the run, which is work that only SARIF needs."""
    render_format: Callable[..., Iterator[str]] = load(f"{__name__}.{name}:render")
    return render_format(reports, rules()) if name == "sarif" else render_format(reports)

"""A command-line option as data, so that it can be read without importing click."""

from typing import NamedTuple


class Option(NamedTuple):
    field: str
    names: tuple[str, ...]
    value: str | None
    """The placeholder for its value; None for a flag."""
    help: str


JOBS_OPTION = Option("jobs", ("-j", "--jobs"), "N", "Use at most N processes [default: one a core].")

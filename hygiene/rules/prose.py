"""Tells text for people from programs, for the rules that judge the two differently."""

from hygiene.languages.source import Source


def is_prose(source: Source) -> bool:
    return source.language.name in ("text", "rst", "markdown")

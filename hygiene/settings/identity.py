"""A file's language and role: by our settings first, then by `.gitattributes`, then by its own signs."""

from typing import NamedTuple

from hygiene.core.role import Role, RoleKind
from hygiene.files import roles
from hygiene.files.paths import relative_name
from hygiene.languages.detect import detect
from hygiene.languages.language import Language
from hygiene.languages.table import LANGUAGES
from hygiene.settings.model import Settings


class Identity(NamedTuple):
    language: Language
    role: Role


def identify(
    location: str, name: str, data: bytes, settings: Settings, declared: Role | None = None
) -> Identity:
    language = language_of(location, name, data, settings)
    return Identity(language, role_of(location, name, data, language, settings, declared))


def language_of(location: str, name: str, data: bytes, settings: Settings) -> Language:
    chosen = _chosen(location, settings) if settings.languages else None
    return LANGUAGES[chosen] if chosen else detect(name, data)


def role_of(
    location: str, name: str, data: bytes, language: Language, settings: Settings, declared: Role | None
) -> Role:
    """`declared` is the role that `.gitattributes` gives."""
    if declared:
        return declared
    if _chosen(location, settings):
        return Role(RoleKind.SOURCE, "the `languages` setting")
    return roles.role_of(location, name, data, language)


def _chosen(location: str, settings: Settings) -> str | None:
    for patterns, language in reversed(settings.languages):
        if patterns.matches(relative_name(location, settings.folder)):
            return language
    return None

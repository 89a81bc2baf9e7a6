"""A file's language and role: by our settings first, then by `.gitattributes`, then by its own signs."""

from typing import NamedTuple

from hygiene.core.role import SOURCE, Role
from hygiene.files.paths import relative_name
from hygiene.files.roles import role_of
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
    """`declared` is the role that `.gitattributes` gives."""
    for patterns, chosen in reversed(settings.languages):
        if patterns.matches(relative_name(location, settings.folder)):
            return Identity(LANGUAGES[chosen], declared or SOURCE)
    language = detect(name, data)
    return Identity(language, declared or role_of(location, name, data, language))

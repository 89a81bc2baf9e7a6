"""A file's role, from its path, its bytes and its neighbours' names."""

from hygiene.core.role import SOURCE, Role
from hygiene.languages.language import Language


def role_of(location: str, name: str, data: bytes, language: Language) -> Role:
    """`name` is the path from the repository's root, with forward slashes."""
    return SOURCE

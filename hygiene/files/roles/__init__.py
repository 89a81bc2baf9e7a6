"""A file's role, from its path, its bytes and its neighbours' names.

Nothing else may count, so that the hook, lintrunner and `--all` agree.
"""

from hygiene.core.role import Role, RoleKind
from hygiene.files.roles.generated import why_generated
from hygiene.files.roles.inputs import why_test_input
from hygiene.files.roles.place import place_of
from hygiene.files.roles.text import role_of_ours
from hygiene.files.roles.vendored import why_installed
from hygiene.languages.language import Language
from hygiene.languages.names import EXPECTED_OUTPUT


def role_of(location: str, name: str, data: bytes, language: Language) -> Role:
    """`name` is the path from the repository's root, with forward slashes."""
    place = place_of(location, name)
    if sign := why_installed(place):
        return Role(RoleKind.OTHER_PROJECT, sign)
    if language.verbatim == EXPECTED_OUTPUT:
        return Role(RoleKind.TEST_INPUT, "expected output, by its extension")
    if sign := why_test_input(place, data, language.name):
        return Role(RoleKind.TEST_INPUT, sign)
    if sign := why_generated(place, data, language.name):
        return Role(RoleKind.GENERATED, sign)
    return role_of_ours(place, data, language.name)

"""A file's role, from its path, its bytes and its neighbours' names.

Nothing else may count, so that the hook, lintrunner and `--all` agree.
"""

from hygiene.core.role import Role, RoleKind
from hygiene.files.roles.generated import why_generated
from hygiene.files.roles.inputs import role_among_tests
from hygiene.files.roles.place import place_of
from hygiene.files.roles.text import role_of_ours
from hygiene.files.roles.vendored import role_if_installed
from hygiene.languages.language import Language
from hygiene.languages.names import EXPECTED_OUTPUT


def role_of(location: str, name: str, data: bytes, language: Language) -> Role:
    """`name` is the path from the repository's root, with forward slashes."""
    place = place_of(location, name)
    if installed := role_if_installed(place.directory, place.folders):
        return installed
    if language.verbatim == EXPECTED_OUTPUT:
        return Role(RoleKind.TEST_INPUT, "expected output, by its extension")
    among_tests = role_among_tests(place, data, language.name)
    if among_tests and among_tests.is_skipped:
        return among_tests
    if sign := why_generated(place, data, language.name):
        return Role(RoleKind.GENERATED, sign)
    return among_tests or role_of_ours(place, data, language.name)

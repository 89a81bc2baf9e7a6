"""The `required-version` setting."""

from hygiene import __version__
from hygiene.core.errors import HygieneError


def require_version(required: str) -> None:
    """A bare version asks for just that one, as in ruff."""
    from packaging.specifiers import InvalidSpecifier, SpecifierSet

    try:
        accepted = SpecifierSet(f"=={required}" if required.strip()[:1].isdigit() else required)
    except InvalidSpecifier:
        raise HygieneError(
            f"`required-version` is `{required}`; write a range such as `>=0.2,<0.3`"
        ) from None
    if not accepted.contains(__version__, prereleases=True):
        raise HygieneError(
            f"`required-version` is `{required}`, and this is hygiene {__version__}; "
            "install the right one, as with `lintrunner init`"
        )

"""What the rules about `#!` lines share."""

import shlex

from hygiene.core.role import RoleKind
from hygiene.languages.source import Source


def starts_with_shebang(data: bytes) -> bool:
    """`#![` opens an attribute in Rust."""
    return data.startswith(b"#!") and not data.startswith(b"#![")


def mode_matters(source: Source) -> bool:
    """A binary needs no `#!`, and test input has the mode that its test asks for."""
    return not source.style.is_binary and source.role.kind is not RoleKind.TEST_INPUT


def chmod_advice(source: Source, change: str) -> str:
    """The mode that counts is git's, and on Windows there is no other."""
    path = shlex.quote(f"./{source.name}" if source.name.startswith("-") else source.name)
    return f"`chmod {change} {path}` and `git add --chmod={change} {path}` at the repository's root"

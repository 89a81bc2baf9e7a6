"""Whether a file is ours to edit at all. Its language only says which of its bytes are data."""

from enum import Enum
from typing import NamedTuple


class RoleKind(Enum):
    SOURCE = "source"
    PROSE = "prose"
    POSSIBLY_DATA = "possibly data"
    TEST_INPUT = "test input"
    GENERATED = "generated"
    OTHER_PROJECT = "another project's"


class Role(NamedTuple):
    kind: RoleKind
    sign: str = ""
    """The evidence, as `hygiene files` gives it."""
    is_under_checksum: bool = False
    """A package manager keeps a record of the file's bytes."""

    @property
    def is_skipped(self) -> bool:
        return self.kind in (RoleKind.TEST_INPUT, RoleKind.GENERATED, RoleKind.OTHER_PROJECT)

    @property
    def is_ours(self) -> bool:
        """Whether a fix to its whitespace can be safe."""
        return self.kind in (RoleKind.SOURCE, RoleKind.PROSE)

    @property
    def may_be_data(self) -> bool:
        return self.kind is RoleKind.POSSIBLY_DATA


SOURCE = Role(RoleKind.SOURCE)

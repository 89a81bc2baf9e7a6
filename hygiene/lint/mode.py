"""What becomes of the fixes that the rules find."""

from enum import Enum, auto


class Mode(Enum):
    RECORD = auto()  # report no findings, but say what to add to the baseline
    CHECK = auto()
    PROPOSE = auto()  # report the file as it is, with what a fix would make of it
    PROPOSE_ONCE = auto()  # the same with one pass of fixes, as sed makes
    FIX = auto()  # write the fix, and report what is left
    PREPARE = auto()  # the same, but leave the writing to the caller

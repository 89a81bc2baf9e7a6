"""Expected output, and the files that stand beside it."""

import os
import re
from bisect import bisect_left
from typing import NamedTuple

from hygiene.files.memos import tree_memo
from hygiene.files.roles.place import Place, names_in, word_set

_EXPECTED_WORDS = word_set("expect expected golden approved snap snapshot stdout stderr")
# Below a test folder these end the name of a result too. Elsewhere, builds leave such files behind.
_RESULT_WORDS = word_set("out output gold good result results baseline fixed formatted after answer")
_RESULT_EXTENSIONS = _RESULT_WORDS | word_set("err exp ref ok ans")
# A rendering or a dump of the file with the same stem.
_RENDERINGS = word_set("txt html json xml ast tokens tree diff")
_OUTPUT_FOLDERS = word_set("expect expected _expected golden")
_SHARED_OUTPUT = r"_?(?:expected|expect|golden)(?![a-z])|(?:output|out|after)\."
_MOST_FILES_OF_A_CASE = 8
_LAST_CHARACTER = chr(0x10FFFF)


class _Neighbours(NamedTuple):
    """Each maps what is left of a name without its last part, or parts, to that name."""

    expected: dict[str, str]
    results: dict[str, str]
    renderings: dict[str, str]


def is_named_as_expected(place: Place, is_data_format: bool) -> bool:
    """`snapshot.py` and `expected.hpp` are ordinary source; `a.expected.py` is not."""
    if not is_data_format and place.stem.endswith((".test", ".spec")):
        return False  # `a.snapshot.test.js`
    parts = re.split(r"[-_.]", place.stem) if is_data_format else place.stem.split(".")[1:]
    return not _EXPECTED_WORDS.isdisjoint(parts) or place.stem.endswith((".verified", ".received"))


def expected_output_of(place: Place) -> str | None:
    """A neighbour whose name says that it is what this file should give."""
    return _partner(place, _neighbours(place).expected)


def likely_output_of(place: Place) -> str | None:
    """The same on weaker evidence, which is enough below a test folder."""
    _, results, renderings = _neighbours(place)
    return _partner(place, results) or _partner(place, renderings) or _shared_output(place.directory)


def _partner(place: Place, outputs: dict[str, str]) -> str | None:
    partner = outputs.get(place.base) or outputs.get(place.stem)
    return partner if partner != place.base else None


@tree_memo
def _in_order(directory: str) -> list[str]:
    return sorted(names_in(directory))


def _neighbours(place: Place) -> _Neighbours:
    """Only a name that starts with the file's stem can be its partner."""
    expected, results, renderings = {}, {}, {}
    names = _in_order(place.directory)
    first = bisect_left(names, place.stem)
    for name in names[first : bisect_left(names, place.stem + _LAST_CHARACTER, first)]:
        stem, extension = os.path.splitext(name)
        extension = extension[1:]
        subject, _, last_word = stem.rpartition(max("-_.", key=stem.rfind))
        if extension in _EXPECTED_WORDS:
            expected[stem] = name
        elif last_word in _EXPECTED_WORDS and (extension == "txt" or stem.endswith("." + last_word)):
            expected[subject] = name
        elif extension in _RESULT_EXTENSIONS:
            results[stem] = name
        elif last_word in _RESULT_WORDS or last_word in _EXPECTED_WORDS:
            results[subject] = name
        elif extension in _RENDERINGS:
            renderings[stem] = name
    return _Neighbours(expected, results, renderings)


@tree_memo
def _shared_output(directory: str) -> str | None:
    """A name that stands for the expected output of the whole folder."""
    names = _in_order(directory)
    if "__snapshots__" in names and not any(re.fullmatch(r"test_.*\.py", name) for name in names):
        return "__snapshots__"
    if any(name.startswith("test_") for name in names):
        return None  # a folder of test modules and their helpers, and not one case
    if folders := _OUTPUT_FOLDERS.intersection(names):
        return min(folders)
    if len(names) > _MOST_FILES_OF_A_CASE or "__init__.py" in names:
        return None
    return next((name for name in names if re.match(_SHARED_OUTPUT, name)), None)

"""pre-commit's way to choose files by their type, such as `python` or `executable`."""

import os
from collections.abc import Collection

from hygiene.core.errors import HygieneError, unknown_name
from hygiene.files.paths import locate
from hygiene.settings.table import Table

_TYPE_KEYS = ("types", "types-or", "exclude-types")


class OtherTypes:
    """Matches the files that a file list's `types`, `types-or` and `exclude-types` leave out."""

    def __init__(self, table: Table, folder: str) -> None:
        self._folder = folder
        self._all, self._any, self._none = (frozenset(table.strings(key)) for key in _TYPE_KEYS)
        self._named = self._all | self._any | self._none
        if self._named:
            _require_known(self._named)

    def matches(self, name: str) -> bool:
        if not self._named:
            return False
        tags = _tags(locate(self._folder, name))
        lacks_any = bool(self._any) and self._any.isdisjoint(tags)
        return lacks_any or not self._all <= tags or not self._none.isdisjoint(tags)


def _require_known(types: Collection[str]) -> None:
    from identify.identify import ALL_TAGS

    for name in sorted(types):
        if name not in ALL_TAGS:
            raise HygieneError(unknown_name("file type", name, ALL_TAGS))


def _tags(location: str) -> set[str]:
    from identify.identify import tags_from_filename, tags_from_path

    if os.path.lexists(location):
        return tags_from_path(location)
    return {"file", "text", *tags_from_filename(location)}  # an editor's buffer

"""Other people's packages, as a package manager lays them out.

`third_party/` and a bare `vendor/` are not among them: those are often patched in place.
"""

import os
from functools import cache

from hygiene.files.roles.place import names_in, word_set

_INSTALL_FOLDERS = word_set(
    "node_modules bower_components jspm_packages site-packages dist-packages __pypackages__ .yarn elm-stuff"
)
# What a package manager leaves in a folder that it fills and checks.
_RECORDS = word_set(".cargo-checksum.json pyvenv.cfg conda-meta")
_RECORDS_BY_FOLDER = {
    "vendor": word_set("modules.txt vendor.json autoload.php"),
    "pods": word_set("manifest.lock"),
}


@cache
def why_anothers(directory: str, folders: tuple[str, ...]) -> str | None:
    if not folders:
        return None
    if sign := why_anothers(os.path.dirname(directory), folders[:-1]):
        return sign
    folder = folders[-1]
    if folder.lower() in _INSTALL_FOLDERS:
        return f"below {folder}/"
    if folders[-2:] in (("vendor", "bundle"), ("Carthage", "Checkouts")):
        return f"below {folders[-2]}/{folder}/"
    records = names_in(directory) & _RECORDS.union(_RECORDS_BY_FOLDER.get(folder.lower(), ()))
    return f"{folder}/ holds {min(records)}" if records else None

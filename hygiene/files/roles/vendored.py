"""Other people's code.

What a package manager installed is skipped. A copy in `third_party/` is checked, as it is often patched.
"""

import os

from hygiene.files.memos import tree_memo
from hygiene.files.roles.place import Place, names_in, word_set

_INSTALL_FOLDERS = word_set(
    "node_modules bower_components jspm_packages site-packages dist-packages __pypackages__ .yarn elm-stuff"
)
_INSTALL_PATHS = (("vendor", "bundle"), ("Carthage", "Checkouts"))
# What a package manager leaves in a folder that it fills and checks.
_RECORDS = word_set(".cargo-checksum.json pyvenv.cfg conda-meta")
_RECORDS_BY_FOLDER = {
    "vendor": word_set("modules.txt vendor.json autoload.php"),
    "pods": word_set("manifest.lock"),
}
# In lower case, and without `-` and `_`.
_COPY_FOLDERS = word_set(
    """thirdparty 3rdparty vendor vendors vendored deps extern cextern
    external externals extlib extlibs bundled subprojects"""
)


def vendored_folder(name: str) -> str | None:
    """The outermost folder above a file that is named like a copy of other projects, such as `src/deps/`."""
    folders = name.split("/")[:-1]
    for depth, folder in enumerate(folders, 1):
        if folder.lower().replace("-", "").replace("_", "") in _COPY_FOLDERS:
            return "/".join(folders[:depth]) + "/"
    return None


def why_installed(place: Place) -> str | None:
    return _why_below_install(place.directory, place.folders)


@tree_memo
def _why_below_install(directory: str, folders: tuple[str, ...]) -> str | None:
    for depth in range(len(folders), 0, -1):
        if sign := _why_install_folder(directory, folders[max(depth - 2, 0) : depth]):
            return sign
        directory = os.path.dirname(directory)
    return None


def _why_install_folder(directory: str, last_folders: tuple[str, ...]) -> str | None:
    folder = last_folders[-1]
    if folder.lower() in _INSTALL_FOLDERS:
        return f"below {folder}/"
    if last_folders in _INSTALL_PATHS:
        return f"below {'/'.join(last_folders)}/"
    records = names_in(directory) & _RECORDS.union(_RECORDS_BY_FOLDER.get(folder.lower(), ()))
    return f"{folder}/ holds {min(records)}" if records else None

"""Other people's code.

What a package manager installed is skipped. A copy in `third_party/` is checked, as it is often patched.
"""

import os

from hygiene.core.role import Role, RoleKind
from hygiene.files.memos import tree_memo
from hygiene.files.roles.folders import read_folders
from hygiene.files.roles.place import names_in, word_set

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
    """thirdparty 3rdparty vendor vendors vendored deps extern cextern external externals extlib extlibs
    bundled subprojects"""
)


def vendored_folder(name: str) -> str | None:
    """The outermost folder above a file that is named like a copy of other projects, such as `src/deps/`."""
    folders = name.split("/")[:-1]
    for depth, folder in enumerate(folders, 1):
        if folder.lower().replace("-", "").replace("_", "") in _COPY_FOLDERS:
            return "/".join(folders[:depth]) + "/"
    return None


@tree_memo
def role_if_installed(directory: str, folders: tuple[str, ...]) -> Role | None:
    """For the files of one folder."""
    role = None
    for _ in folders:
        directory = os.path.dirname(directory)
    for depth, folder in enumerate(folders, 1):
        directory = os.path.join(directory, folder)
        found = _role_below(directory, folders[max(depth - 2, 0) : depth])
        if found and (not role or found.is_under_checksum):
            role = found
    return role


@tree_memo
def _role_below(directory: str, folders: tuple[str, ...]) -> Role | None:
    """By the folder's own signs. `folders` are its name, after that of its parent."""
    folder, parent = folders[-1], os.path.dirname(directory)
    if record := _record_in(directory, folder):
        return Role(RoleKind.OTHER_PROJECT, f"{folder}/ holds {record}", is_under_checksum=True)
    if folder.lower() in _INSTALL_FOLDERS:
        return Role(RoleKind.OTHER_PROJECT, f"below {folder}/")
    if folders in _INSTALL_PATHS:
        return Role(RoleKind.OTHER_PROJECT, f"below {'/'.join(folders)}/")
    # The root and a test folder are ours whatever they hold, but for the package that a record names.
    for record in _wheel_records(parent):
        if folder.lower() in (record, record.partition("-")[0]):
            return Role(RoleKind.OTHER_PROJECT, f"installed with {record}", is_under_checksum=True)
    return None


def _record_in(directory: str, folder: str) -> str | None:
    records = names_in(directory) & _RECORDS.union(_RECORDS_BY_FOLDER.get(folder.lower(), ()))
    if not read_folders((folder,)).tests:
        records = records.union(_wheel_records(directory))
    return min(records, default=None)


@tree_memo
def _wheel_records(directory: str) -> list[str]:
    return sorted(name for name in names_in(directory) if name.endswith(".dist-info"))

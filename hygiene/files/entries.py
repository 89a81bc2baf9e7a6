"""What git and the file system say of a path, apart from its text."""

import os
import stat

from hygiene.core.entry import Entry
from hygiene.files.target import Target


def entry_of(target: Target) -> Entry:
    try:
        status = os.lstat(target.location)
    except OSError:
        return Entry()  # text from stdin need have no file
    return Entry(bool(status.st_mode & stat.S_IXUSR), status.st_size)

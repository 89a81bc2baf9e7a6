"""The repository as `init` plans it: the tracked files, the edits so far, and the notes for the user."""

from collections.abc import Iterator, Mapping

from hygiene.core.lazy import lazy
from hygiene.files.discover import Request, discover
from hygiene.files.paths import relative_name
from hygiene.setup.document import Document, text_at

# A file with none of these words says nothing of the checks that we replace.
_TOPICS = (b"lintrunner", b"--take", b"skip", b"commit", b"prek", b"_linter", b"editorconfig")


class Project:
    def __init__(self, root: str) -> None:
        self.root = root
        self.notes: list[str] = []
        self.listing = discover(Request(everything=True))
        self.tracked = list(self.listing)
        self._documents: dict[str, Document] = {}

    def open(self, path: str) -> Document:
        """For editing. The files are written in the order in which they were opened."""
        if path not in self._documents:
            self._documents[path] = Document(path, self.root)
        return self._documents[path]

    @property
    def changed(self) -> list[Document]:
        return [document for document in self._documents.values() if document.is_changed]

    def texts_on_linting(self) -> Iterator[tuple[str, str, bytes]]:
        """The name, location and planned text of each file that may speak of a runner or a check."""
        planned = {document.path: document.new for document in self._documents.values()}
        for location, data in {**self._on_linting, **planned}.items():
            if data:
                yield relative_name(location, self.root), location, data

    @lazy
    def _on_linting(self) -> Mapping[str, bytes]:
        texts = {}
        for target in self.tracked:
            data = text_at(target.location)
            lowered = data.lower()
            if "lint" in target.name or any(word in lowered for word in _TOPICS):
                texts[target.location] = data
        return texts

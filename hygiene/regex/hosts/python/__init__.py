"""Python: `re`, `regex`, the test assertions that take a pattern, and Pygments lexers.

libcst takes seconds a megabyte. So calls and names are read from the text, and libcst is only asked
to confirm the variables through which a faulty pattern was reached.
"""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from hygiene.core.errors import Rejected
from hygiene.core.lazy import lazy
from hygiene.languages.source import Source
from hygiene.regex.hosts.python.calls import CallReader
from hygiene.regex.hosts.python.context import expects_error
from hygiene.regex.hosts.python.evident import evident_sites
from hygiene.regex.hosts.python.file import PythonFile
from hygiene.regex.hosts.python.lexers import lexer_rules, rule_sites
from hygiene.regex.site import Site

if TYPE_CHECKING:
    from hygiene.regex.hosts.python.scopes import Scopes


def sites(source: Source, is_faulty: Callable[[Site], bool]) -> Iterator[Site]:
    file = PythonFile(source)
    confirmation = _Confirmation(source, file)
    reader = CallReader(file)
    for name, opener in reader.calls:
        file.values.followed.clear()
        faulty = list(filter(is_faulty, reader.sites(name, opener)))
        if faulty and file.outline.is_code(opener) and not confirmation.is_shadowed(name.text, name.start):
            yield from confirmation.confirmed(faulty, name.start)
    if source.holds(b"pygments"):
        for pattern, verbose in lexer_rules(file):
            file.values.followed.clear()
            if faulty := list(filter(is_faulty, rule_sites(file, pattern, verbose))):
                yield from confirmation.confirmed(faulty, pattern[0].start)
    file.values.followed.clear()
    for site in filter(is_faulty, evident_sites(source, file)):
        yield from confirmation.confirmed([site], site.pattern.characters[0].start)
    if not file.tokenizer.spend(0):
        source.notes.append("some patterns not read: following them takes too much work")


class _Confirmation:
    """The checks that are too slow to make for every site."""

    def __init__(self, source: Source, file: PythonFile) -> None:
        self._source, self._file = source, file

    def is_shadowed(self, function: bytes, offset: int) -> bool:
        head = function.partition(b".")[0]
        imported = self._file.imports.names
        is_imported = head in imported or (b"*" in imported and head == function)
        return is_imported and self._file.names.is_shadowed(head, offset)

    def confirmed(self, sites: list[Site], call: int) -> Iterator[Site]:
        followed = self._file.values.followed
        if followed and self._scopes and not all(map(self._scopes.confirms, followed)):
            return
        for site in sites:
            # A helper's caller, where the pattern is written, may be the one that expects the error.
            places = [call, *(each.start for each in site.pattern.characters[:1])]
            is_expected = any(expects_error(self._file.text, self._file.outline, at) for at in places)
            yield site._replace(expects_error=True) if is_expected else site

    @lazy
    def _scopes(self) -> "Scopes | None":
        from hygiene.regex.hosts.python.scopes import Scopes

        try:
            return Scopes(self._source)
        except Rejected as reason:
            self._source.notes.append(
                f"the parser rejects this file ({reason}); its patterns were read from the text"
            )
            return None

"""What the editor is told about one text: diagnostics, edits, actions and the rules' own words."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence

from lsprotocol import types

from hygiene.core.finding import Edit, Finding, apply_edits
from hygiene.core.lazy import lazy
from hygiene.core.report import Located
from hygiene.lint.reindenting import keeps_blocks
from hygiene.output.manual import explanation
from hygiene.output.text import printable
from hygiene.server.document import Document
from hygiene.server.positions import Positions
from hygiene.server.suppressing import suppression

FIX_ALL = "source.fixAll.hygiene"
_QUICK_FIX = types.CodeActionKind.QuickFix.value
_MAX_ACTED_ON = 10  # each suppression is tried before it is offered


class Answers:
    def __init__(self, uri: str, document: Document, width: Callable[[str], int], client: str) -> None:
        self._uri, self._document = uri, document
        self._positions = Positions(document.data, document.codec, width, client)

    @lazy
    def _found(self) -> list[tuple[Finding, types.Diagnostic]]:
        findings = self._document.findings()
        return [(each.finding, self._diagnostic(each, each.finding)) for each in findings if each.finding]

    def diagnostics(self) -> list[types.Diagnostic]:
        return [diagnostic for _, diagnostic in self._found]

    def formatting(self) -> list[types.TextEdit]:
        return self._positions.edits_to(self._document.fixed())

    def hover(self, position: types.Position) -> types.Hover | None:
        here = [each for _, each in self._found if each.range.start <= position <= each.range.end]
        rules = dict.fromkeys(str(diagnostic.code) for diagnostic in here)
        text = "\n".join(explanation(self._document.rule(name)) for name in rules)
        return (
            types.Hover(types.MarkupContent(types.MarkupKind.Markdown, text), here[0].range) if here else None
        )

    def actions(self, lines: types.Range, kinds: Sequence[str] | None) -> Iterator[types.CodeAction]:
        def is_wanted(kind: str) -> bool:
            return not kinds or any(f"{kind}.".startswith(f"{wanted}.") for wanted in kinds)

        if is_wanted(_QUICK_FIX):
            near = [
                (finding, diagnostic)
                for finding, diagnostic in self._found
                if diagnostic.range.start.line <= lines.end.line
                and lines.start.line <= diagnostic.range.end.line
            ]
            for finding, diagnostic in near[:_MAX_ACTED_ON]:
                yield from self._quick_fixes(finding, diagnostic)
        if is_wanted(FIX_ALL) and (edits := self.formatting()):
            yield types.CodeAction("hygiene: apply the safe fixes", FIX_ALL, edit=self._change(edits))

    def _quick_fixes(self, finding: Finding, diagnostic: types.Diagnostic) -> Iterator[types.CodeAction]:
        def action(title: str, edits: Iterable[Edit], is_preferred: bool = False) -> types.CodeAction:
            change = self._change(list(map(self._positions.edit, sorted(edits))))
            return types.CodeAction(title, _QUICK_FIX, [diagnostic], is_preferred, edit=change)

        source, rule = self._document.source, finding.rule
        if finding.edits:
            # In Python, edits to indentation that are safe together need not be so alone.
            is_safe = finding.safe and (source.language.name != "python" or keeps_blocks(source, [[finding]]))
            yield action(f"hygiene: fix {rule}{'' if is_safe else ' (unsafe)'}", finding.edits, is_safe)
        for_the_file = finding.whole_file or self._document.rule(rule).once_a_file
        if (edits := suppression(source, finding, for_the_file)) and self._silences(edits, rule):
            yield action(f"hygiene: ignore {rule} {'in this file' if for_the_file else 'here'}", edits)

    def _silences(self, edits: Sequence[Edit], rule: str) -> bool:
        before = Counter(finding.rule for finding, _ in self._found)
        after = Counter(
            each.rule for each in self._document.findings(apply_edits(self._document.data, edits))
        )
        return after[rule] < before[rule] and after <= before

    def _change(self, edits: list[types.TextEdit]) -> types.WorkspaceEdit:
        return types.WorkspaceEdit({self._uri: edits})

    def _diagnostic(self, located: Located, finding: Finding) -> types.Diagnostic:
        return types.Diagnostic(
            self._positions.range(finding.start, finding.end),
            printable(finding.message),
            types.DiagnosticSeverity.Warning if located.is_warning else types.DiagnosticSeverity.Error,
            code=finding.rule,
            source="hygiene",
        )

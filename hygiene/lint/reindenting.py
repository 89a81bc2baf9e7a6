"""In Python, edits to indentation are safe only together, and only if the blocks stay the same."""

from collections.abc import Iterable, Sequence

from hygiene.core.finding import Finding, apply_edits, merge_fixes
from hygiene.languages.source import Source


def keeps_blocks(source: Source, found: Iterable[Sequence[Finding]]) -> bool:
    suspects = (finding for findings in found for finding in findings if reindents(source, finding))
    edits = merge_fixes(suspects)[1]
    if not edits:
        return True
    from hygiene.languages.python_layout import same_blocks

    edited = source.with_data(apply_edits(source.data, edits))
    return same_blocks((source.text, source.regions), (edited.text, edited.regions))


def reindents(source: Source, finding: Finding) -> bool:
    """Whether a safe fix moves a tab, or a blank in the indentation of a line that has one."""
    if not finding.safe or finding.rule == "trailing-whitespace":
        return False
    data = source.data
    for start, end, text in finding.edits:
        if b"\t" in data[start:end] or b"\t" in text:
            return True
        line = data.rfind(b"\n", 0, start) + 1
        if not data[line:start].strip(b" \t") and b"\t" in data[line : end + 1]:
            return True
    return False

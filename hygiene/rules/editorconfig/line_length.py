"""A line with more characters than `max_line_length` allows.

A tab counts as one. A line that lies wholly inside a literal, such as a heredoc or a Markdown code block,
cannot be broken without changing a value, and is no finding.

There is no fix: where to break a line is a formatter's business.
"""

from collections.abc import Iterator

from hygiene.core.encoding import decode, encode
from hygiene.core.finding import Finding
from hygiene.languages.lines import line_end
from hygiene.languages.regions import Kind
from hygiene.languages.source import Source
from hygiene.rules.long_lines import lines_over
from hygiene.rules.rule import Example, LookAlike

EXAMPLES = (
    Example("a.py", "total = first + second\n", "total = (\n    first + second\n)\n", "max_line_length = 20"),
    LookAlike("a.sh", "cat <<END\nthe text of a heredoc is data\nEND\n", "max_line_length = 20"),
)


def check(source: Source) -> Iterator[Finding]:
    limit = source.style.max_line_length
    if not limit:
        return
    codec = "latin-1" if source.style.charset == "latin1" else source.codec or "utf-8"
    for start, line in lines_over(source.text, limit):
        if len(text := decode(line, codec)) > limit and not _is_data(source, start):
            excess = len(encode(text[limit:], codec))
            message = f"Line of {len(text):,} characters; `max_line_length` is {limit}"
            yield Finding(start + len(line) - excess, start + len(line), message)


def _is_data(source: Source, start: int) -> bool:
    """With its ending: a string that only fills the line can be split."""
    return min(source.regions.kinds[start : line_end(source.text, start) + 1]) >= Kind.FOREIGN_LITERAL

"""Ignore files: git drops a pattern's trailing spaces, but neither escaped ones nor tabs."""

from hygiene.languages.lines import ends_in_escape, lines
from hygiene.languages.regions import Kind, Regions


def scan(text: bytes) -> Regions:
    regions = Regions(len(text))
    for start, line in lines(text):
        if line.startswith(b"#"):
            regions.mark(start, start + len(line), Kind.COMMENT)
        else:
            pattern = line.rstrip(b" ")
            escaped_space = 1 if ends_in_escape(pattern) else 0
            regions.mark(start, start + len(pattern) + escaped_space)
    return regions

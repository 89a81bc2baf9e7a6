"""Files that are of one kind throughout: plain text, data, and formats that we do not know."""

from hygiene.languages.regions import Kind, Regions

_KINDS = {"text": Kind.CODE, "unknown": Kind.UNKNOWN, "data": Kind.DATA}


def scan(text: bytes, family: str) -> Regions:
    return Regions(len(text), _KINDS[family])

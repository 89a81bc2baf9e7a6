"""What the first lines of a plain text show: sentences, or the shape of data."""

import re

from hygiene.languages.sniffing import looks_like_code

_FEW_LINES = 3  # fewer show no pattern
_LETTER = rb"[A-Za-z\x80-\xff]"
_TEMPLATE_MARK = (
    rb"\{\{.{0,200}?\}\}|\{%|<%|\$\{\w++\}|@[A-Z][A-Z_0-9]++@|%\(\w++\)[sd]|(?<![\w\\])\{[a-z_]++\}"
)
_SENTENCE = rb"""(?x)
      (?<!\S) (?: %(letter)b++ [,;]? [ ] ){3} %(letter)b
    | (?<!\S) %(letter)b++ [ ] %(letter)b++ [.!?] (?!\S)
    | \xe3\x80\x82 | \xef\xbc\x8c  # the full stop and the comma of Chinese and Japanese
""" % {b"letter": _LETTER}


def reads_as_sentences(sample: bytes) -> bool:
    lines = _filled_lines(sample)
    sentences = sum(bool(re.search(_SENTENCE, line)) for line in lines if not line.startswith(b"#"))
    return 4 * sentences >= len(lines) > 0 and not has_tab_columns(sample) and not looks_like_code(sample)


def why_data(sample: bytes) -> str | None:
    lines = _filled_lines(sample)
    if not lines:
        return None
    if has_tab_columns(sample):
        return "columns parted by tabs"
    if _is_padded_to_one_width(lines):
        return "lines padded to one width"
    if looks_like_code(sample):
        return "it looks like code"
    if re.search(_TEMPLATE_MARK, sample):
        return "template marks"
    if len(sample.splitlines()) == 1 and not sample.endswith((b"\n", b"\r")) and not _is_sentence(sample):
        return "a lone value with no newline"
    if len(re.findall(rb"[^\r\n]\r?\n", sample)) < _FEW_LINES or reads_as_sentences(sample):
        return None
    if all(len(line.split()) == 1 for line in lines):
        return "one token a line"
    if 2 * len(re.findall(_LETTER, sample)) < len(b"".join(sample.split())):
        return "more digits and symbols than letters"
    return None


def _filled_lines(sample: bytes) -> list[bytes]:
    return [line for line in sample.splitlines() if line.strip()]


def _is_padded_to_one_width(lines: list[bytes]) -> bool:
    whole = lines[:-1] if len(lines) > _FEW_LINES else lines  # the sample may end within a line
    is_padded = any(line.endswith(b"  ") for line in whole)
    return len(whole) >= _FEW_LINES and is_padded and len(set(map(len, whole))) == 1


def _is_sentence(line: bytes) -> bool:
    return line.rstrip().endswith((b".", b"!", b"?", "。".encode())) and bool(re.search(_SENTENCE, line))


def has_tab_columns(sample: bytes) -> bool:
    """A tab that only indents or only trails parts nothing."""
    lines = _filled_lines(sample)
    rows = sum(b"\t" in line.lstrip() for line in lines)
    return 2 * rows >= len(lines) and any(b"\t" in line.strip() for line in lines)

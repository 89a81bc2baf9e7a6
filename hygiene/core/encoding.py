"""Legacy encodings, as far as scanning bytes needs them."""

import codecs
import re

BOM = codecs.BOM_UTF8
WIDE_BOMS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)

_SHIFT_JIS_PAIR = rb"[\x81-\x9f\xe0-\xfc][\x40-\xfc]"
_DOUBLE_BYTE_PAIR = rb"[\x81-\xfe][\x30-\xfe]"
_PAIRS_BY_CODEC = {
    ("shift_jis", "cp932"): _SHIFT_JIS_PAIR,
    ("gbk", "gb18030", "big5", "cp950", "cp949", "johab"): _DOUBLE_BYTE_PAIR,
}
_ASCII_TRANSPARENT = (
    *("utf-8", "ascii", "iso8859", "cp125", "cp437", "cp85", "cp86", "cp874", "cp7"),
    *("koi8", "mac-", "euc_", "gb2312", "tis-620", "kz1048", "ptcp154", "hp-roman8"),
)


def is_utf8(data: bytes) -> bool:
    try:
        return data.isascii() or bool(data.decode())
    except UnicodeDecodeError:
        return False


def decode(data: bytes, encoding: str = "utf-8") -> str:
    """Decode without loss: a byte that does not fit becomes one character."""
    try:
        return data.decode(encoding, "surrogateescape")
    except UnicodeError:
        return data.decode("utf-8", "surrogateescape")


def encode(text: str, encoding: str = "utf-8") -> bytes:
    return text.encode(encoding, "surrogateescape")


def scannable_codec(name: str) -> str | None:
    """The codec's own name, unless it is unknown or spells quotes and backslashes in other ways."""
    # Python and Emacs allow a line-ending suffix.
    name = re.sub(r"-(unix|dos|mac|sig)$", "", name.lower().replace("_", "-"))
    try:
        codec = codecs.lookup(name).name
    except LookupError:
        return None
    known = codec.startswith(_ASCII_TRANSPARENT) or any(map(codec.startswith, _PAIRS_BY_CODEC))
    return codec if known else None


def _hide(pair: bytes, data: bytes) -> bytes:
    return re.sub(pair, b"\x80\x80", data)


def hide_trail_bytes(data: bytes, codec: str) -> bytes:
    """The same length of text, in which no half of a character looks like punctuation."""
    for prefixes, pair in _PAIRS_BY_CODEC.items():
        if codec.startswith(prefixes):
            return _hide(pair, data)
    return data


def other_readings(data: bytes) -> list[bytes]:
    """How Shift-JIS and GBK would read a file of unknown encoding, where it matters."""
    if data.isascii() or is_utf8(data) or not re.search(rb"[\x81-\xfe][\\`|{}\[\]]", data):
        return []
    return [_hide(pair, data) for pair in _PAIRS_BY_CODEC.values()]

"""Which files need their UTF-8 byte order mark, and which read the same with and without it."""

from hygiene.core.encoding import BOM
from hygiene.languages.source import Source

_POWERSHELL = (".ps1", ".psm1", ".psd1")


def needs_bom(source: Source) -> bool:
    """Without it, Windows PowerShell reads a script in the machine's legacy code page."""
    return source.name.lower().endswith(_POWERSHELL)


def bom_is_idle(source: Source) -> bool:
    text = source.data.removeprefix(BOM)
    if text.startswith((b"#!", BOM)):
        return False
    if source.language.name == "cpp":
        return text.isascii()  # MSVC, too, falls back on the code page
    return source.language.name in ("python", "cmake") and source.codec == "utf-8"

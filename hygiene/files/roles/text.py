"""Tells prose from the text that a program may read byte for byte."""

from hygiene.core.encoding import BOM
from hygiene.core.role import SOURCE, Role, RoleKind
from hygiene.files.roles.folders import read_folders
from hygiene.files.roles.place import Place, word_set
from hygiene.files.roles.text_signs import has_tab_columns, reads_as_sentences, why_data
from hygiene.languages.names import DOCUMENT_WORDS, OPEN_EXTENSIONS

_SAMPLE_SIZE = 16384
_MARKUP_EXTENSIONS = ("adoc",)
_DATA_WORDS = word_set(
    """vocab vocabulary dict dictionary words wordlist stopwords token tokens merges labels classes charset
    chars characters alphabet glyphs symbols keys key prompt prompts secret secrets password passwords
    template data dataset corpus input output banner version"""
)


def role_of_ours(place: Place, data: bytes, language: str) -> Role:
    """Source, prose or possibly data."""
    if language in ("markdown", "rst") or place.extension in _MARKUP_EXTENSIONS:
        return _role_of_markup(place)
    is_plain = place.extension in ("txt", "text") or (not place.extension and _is_named_as_document(place))
    if language == "text" and is_plain:
        return _role_of_plain_text(place, data[:_SAMPLE_SIZE].removeprefix(BOM))
    if language == "html" and "templates" in place.folders:
        return Role(RoleKind.POSSIBLY_DATA, "below templates/")
    # A prompt or a template may well open like a program.
    is_read_as_code = is_plain and language != "requirements" and place.stem != "cmakelists"
    if is_read_as_code and (sign := _why_named_as_data(place)):
        return Role(RoleKind.POSSIBLY_DATA, sign)
    if language == "unknown" and place.extension in OPEN_EXTENSIONS:
        return Role(RoleKind.POSSIBLY_DATA, f"a .{place.extension} file whose syntax is not evident")
    return SOURCE


def _role_of_markup(place: Place) -> Role:
    folders = read_folders(place.folders)
    if place.stem not in DOCUMENT_WORDS and not folders.documentation:
        if "prompt" in place.words[-1:]:
            return Role(RoleKind.POSSIBLY_DATA, "`prompt` in its name")
        if "prompts" in map(str.lower, place.folders):
            return Role(RoleKind.POSSIBLY_DATA, "below prompts/")
    return Role(RoleKind.PROSE, "documentation")


def _role_of_plain_text(place: Place, sample: bytes) -> Role:
    folders = read_folders(place.folders)
    if place.stem in ("readme", "license", "licence", "copying"):
        return Role(RoleKind.PROSE, "by its name")
    has_sentences = reads_as_sentences(sample)
    if folders.documentation and has_sentences and not folders.data:
        return Role(RoleKind.PROSE, f"below {folders.documentation}/")
    if sign := _why_named_as_data(place):
        return Role(RoleKind.POSSIBLY_DATA, sign)
    # `AUTHORS` and `todo.txt` are lists for people. `license_plates.txt` is none.
    is_only_a_document = place.stem in DOCUMENT_WORDS or not place.extension
    if _is_named_as_document(place) and (has_sentences or is_only_a_document) and not has_tab_columns(sample):
        return Role(RoleKind.PROSE, "by its name")
    if sign := why_data(sample):
        return Role(RoleKind.POSSIBLY_DATA, sign)
    return Role(RoleKind.PROSE, "it reads as sentences") if has_sentences else SOURCE


def _is_named_as_document(place: Place) -> bool:
    return not DOCUMENT_WORDS.isdisjoint(place.words)


def _why_named_as_data(place: Place) -> str | None:
    if folder := read_folders(place.folders).data:
        return f"below {folder}/"
    words = _DATA_WORDS.intersection(place.words)
    return f"`{min(words)}` in its name" if words else None

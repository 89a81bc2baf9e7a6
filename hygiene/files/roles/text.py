"""Tells prose from the text that a program may read byte for byte. Prose needs evidence."""

import re

from hygiene.core.encoding import BOM
from hygiene.core.role import SOURCE, Role, RoleKind
from hygiene.files.roles.folders import read_folders
from hygiene.files.roles.place import Place, word_set
from hygiene.languages.names import DOCUMENT_WORDS, OPEN_EXTENSIONS
from hygiene.languages.sniffing import looks_like_code

_SAMPLE_SIZE = 16384
_FEW_LINES = 3  # fewer show no pattern
_KNOWN_FORMATS = word_set("robots.txt security.txt humans.txt bindep.txt apt.txt conanfile.txt")
_DATA_WORDS = word_set(
    """vocab vocabulary dict dictionary words wordlist stopwords token tokens merges labels classes charset
    chars characters alphabet glyphs symbols keys key prompt prompts secret secrets password passwords
    template data dataset corpus input output banner version
    motd sentences train sample fixture fixtures gold"""
)

_PARTS = {
    b"word": rb"[A-Za-z\x80-\xff]++",
    b"cjk_mark": rb"\xe3\x80\x82 | \xef\xbc\x8c",  # the full stop and the comma of Chinese and Japanese
}
_PART_OF_SENTENCE = (
    rb"""(?x)
      (?<!\S) (?: %(word)b [,;]? [ ] ){3} %(word)b
    | (?<!\S) %(word)b [ ] %(word)b [.!?] (?!\S)
    | %(cjk_mark)b
"""
    % _PARTS
)
# A list of phrases and a log have neither.
_START_OR_END_OF_SENTENCE = (
    rb"""(?xm)
      ^ [-*\d. \t]*+ [A-Z][a-z]*+ (?: ,?[ ] [a-z]++ ){3}
    | [ ] %(word)b [.!?] (?!\S)
    | %(cjk_mark)b
"""
    % _PARTS
)
_TEMPLATE_MARK = rb"""(?x)
      \{\{.{0,200}?\}\} | \{% | <% | \$\{\w++\} | @[A-Z][A-Z_0-9]++@ | %\(\w++\)[sd]
    | (?<![\w\\]) (?: \{ (?: [a-z_]\w*+ | \d ) \} | %(?:\d\$)?[sd]\b | \$[a-z][a-z_]++\b )
"""
# A field and its delimiter, the time in a log, fastText's label, or JSON.
_RECORD = rb"""(?x) [^\s|,;]*+ [|,;] \S | \[? [-/\d]{8,10} [ T] \d\d:\d\d | __label__ | [{\[]" """
_DOCTEST = rb"(?m)^[ \t]*+>>> .*+(?:\n[ \t]*+\S.*+)*+"
_HEADING = rb"(?m)^(?:\#{1,6} \S|\S.*\n(?:={3}|-{3}|\*{3}|\#{3}))"


def role_of_ours(place: Place, data: bytes, language: str) -> Role:
    """Source, prose or possibly data."""
    if language in ("markdown", "rst") or place.extension == "adoc":
        return _role_of_markup(place)
    is_plain = place.extension in ("txt", "text") or (not place.extension and _is_named_as_document(place))
    if language == "text" and place.base in _KNOWN_FORMATS:
        return Role(RoleKind.SOURCE, "a format known by its name")
    if language == "text" and is_plain:
        return _role_of_plain_text(place, _sample(data))
    if language == "html" and "templates" in place.folders:
        return Role(RoleKind.POSSIBLY_DATA, "below templates/")
    # A prompt or a template may well open like a program.
    is_read_as_code = is_plain and language != "requirements" and place.stem != "cmakelists"
    if is_read_as_code and (sign := _why_named_as_data(place)):
        return Role(RoleKind.POSSIBLY_DATA, sign)
    if language == "unknown" and place.extension in OPEN_EXTENSIONS:
        return Role(RoleKind.POSSIBLY_DATA, f"a .{place.extension} file whose syntax is not evident")
    return SOURCE


def reads_as_guide(data: bytes) -> bool:
    sample = _sample(data)
    return bool(re.search(_HEADING, sample)) and _reads_as_sentences(sample)


def _sample(data: bytes) -> bytes:
    return data[:_SAMPLE_SIZE].removeprefix(BOM)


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
    has_sentences = _reads_as_sentences(sample)
    if folders.documentation and has_sentences and not folders.data:
        return Role(RoleKind.PROSE, f"below {folders.documentation}/")
    if sign := _why_named_as_data(place):
        return Role(RoleKind.POSSIBLY_DATA, sign)
    if _has_tab_columns(sample):
        return Role(RoleKind.POSSIBLY_DATA, "columns parted by tabs")
    # `AUTHORS` and `todo.txt` are lists for people. `license_plates.txt` is none.
    is_only_a_document = place.stem in DOCUMENT_WORDS or not place.extension
    if _is_named_as_document(place) and (has_sentences or is_only_a_document):
        return Role(RoleKind.PROSE, "by its name")
    if sign := _why_data_despite_sentences(sample) if has_sentences else "it does not read as prose":
        return Role(RoleKind.POSSIBLY_DATA, sign)
    return Role(RoleKind.PROSE, "it reads as sentences")


def _is_named_as_document(place: Place) -> bool:
    return not DOCUMENT_WORDS.isdisjoint((*place.words, *re.split(r"[-_]", place.stem)))


def _why_named_as_data(place: Place) -> str | None:
    if folder := read_folders(place.folders).data:
        return f"below {folder}/"
    words = _DATA_WORDS.intersection(place.words)
    return f"`{min(words)}` in its name" if words else None


def _reads_as_sentences(sample: bytes) -> bool:
    lines = _filled_lines(re.sub(_DOCTEST, b"", sample))
    sentences = sum(bool(re.search(_PART_OF_SENTENCE, line)) for line in lines if not line.startswith(b"#"))
    if not sentences or 4 * sentences < len(lines) or not re.search(_START_OR_END_OF_SENTENCE, sample):
        return False
    return not _has_tab_columns(sample) and not looks_like_code(sample)


def _why_data_despite_sentences(sample: bytes) -> str | None:
    lines = _filled_lines(sample)
    if _is_padded_to_one_width(lines):
        return "lines padded to one width"
    if len(lines) > 1 and all(re.match(_RECORD, line) for line in lines):
        return "a record on each line"
    if b"format=flowed" in sample:
        return "mail, in which a blank joins two lines"
    if sample.endswith((b": ", b"> ")):
        return "it ends in a prompt"
    if re.search(_TEMPLATE_MARK, sample):
        return "template marks"
    is_lone_line = len(sample.splitlines()) == 1 and not sample.endswith((b"\n", b"\r"))
    if is_lone_line and not sample.rstrip().endswith((b".", b"!", b"?", "。".encode())):
        return "a lone value with no newline"
    return None


def _filled_lines(sample: bytes) -> list[bytes]:
    return [line for line in sample.splitlines() if line.strip()]


def _is_padded_to_one_width(lines: list[bytes]) -> bool:
    whole = lines[:-1] if len(lines) > _FEW_LINES else lines  # the sample may end within a line
    is_padded = any(line.endswith(b"  ") for line in whole)
    return len(whole) >= _FEW_LINES and is_padded and len(set(map(len, whole))) == 1


def _has_tab_columns(sample: bytes) -> bool:
    """A tab that only indents or only trails parts nothing."""
    lines = _filled_lines(sample)
    rows = sum(b"\t" in line.lstrip() for line in lines)
    return 2 * rows >= len(lines) and any(b"\t" in line.strip() for line in lines)

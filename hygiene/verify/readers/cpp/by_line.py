"""The parts of a C file whose layout means something: assembly, linker scripts, templates, modules."""

import re
from collections.abc import Iterator
from itertools import groupby

from hygiene.verify.readers.cpp.lexer import Piece
from hygiene.verify.readers.cpp.macros import directives
from hygiene.verify.tokens import Token, numbered_lines, unsure

_FOREIGN_NAME = re.compile(r"(?i)\.(?:lds?|s|asm)\.\w+(?:\.in)?$")
_FOR_THE_ASSEMBLER = re.compile(r"_*(?:ASSEMBLER|ASSEMBLY|LINKER(?:_SCRIPT)?|LANGUAGE_ASSEMBLY|ASM)_*")
_ASM = ("asm", "_asm", "__asm")
_LINKER_COMMAND = re.compile(r"(?m)^[ \t]*(?:(?:SECTIONS|MEMORY|PHDRS)\s*\{|OUTPUT_(?:ARCH|FORMAT)\s*\()")
_SIGNS_OF_A_TAG = {"%", "<", "<%", "?", "`", "@"}
_LABELS_OF_C = ("public", "private", "protected", "default")
_ASM_QUALIFIERS = ("volatile", "__volatile__", "__volatile", "inline", "goto")
_BEFORE_A_MEMBER = (")", "]", "}", ">", ">>", "...")
_AFTER_A_DESIGNATOR = ("=", ".", "[", "{")
_AFTER_A_MEMBER = ("template", "operator", "and", "or")


def is_named_as_foreign(name: str) -> bool:
    return bool(_FOREIGN_NAME.search(name))


def lines_that_count(code: list[Piece], text: str, is_foreign: bool, for_assembler: bool) -> Iterator[Token]:
    """`for_assembler` says that assembly or a linker script includes the file."""
    guarded = list(_assemblers_branches(code))
    has_guard = any(_FOR_THE_ASSEMBLER.fullmatch(piece.text) for piece in code) if for_assembler else False
    numbers = {number for span in (*guarded, *_inline_assembly(code)) for number in span}
    is_foreign = is_foreign or "EXEC SQL" in text or bool(_LINKER_COMMAND.search(text))
    is_whole = is_foreign or (for_assembler and not has_guard) or _cannot_be_c(code, numbers)
    for number, line in numbered_lines(text) if is_whole or numbers else ():
        if is_whole or number in numbers:
            yield unsure(
                line, number, "the layout differs in what may be assembly, a linker script or a template"
            )
    if "module" in text or "import" in text:
        yield from _module_lines(code)


def _cannot_be_c(code: list[Piece], known_lines: set[int]) -> bool:
    free_text = {index for span in directives(code) if _is_free_text(code, span) for index in span}
    signs = {index for index, piece in enumerate(code[:-1]) if piece.text in _SIGNS_OF_A_TAG}
    if any(_is_stray(code, index) for index in signs - free_text):
        return True
    for index in range(1, len(code) - 2):
        previous, piece, following = code[index - 1 : index + 2]
        if piece.kind != "punctuation" or piece.line in known_lines or index in free_text:
            continue
        if piece.text == "%" and previous.text == "," and following.kind == "word":  # a register
            return True
        if piece.text == "." and _is_no_member(previous, piece, following, code[index + 2]):
            return True
    starts_with_a_dot = len(code) > 2 and code[0].text == "." and code[2].text not in _AFTER_A_DESIGNATOR
    return starts_with_a_dot or _has_no_statement(code)


def _is_stray(code: list[Piece], index: int) -> bool:
    """A sign that C has no use for there, as the tags of most templates are."""
    piece, following = code[index : index + 2]
    if piece.text == "@":  # but for Objective-C's
        return following.kind not in ("word", "string", "number") or following.is_spaced
    return piece.text == "`" or not index or code[index - 1].text == ";"


def _is_free_text(code: list[Piece], directive: range) -> bool:
    return len(directive) > 1 and code[directive[1]].text in ("error", "warning", "pragma")


def _is_no_member(previous: Piece, dot: Piece, name: Piece, following: Piece) -> bool:
    if name.kind != "word":
        return name.text == "="  # the linker's place
    is_one_of_a_list = following.text == "." and following.is_spaced and following.line == name.line
    if following.text in _AFTER_A_DESIGNATOR and not is_one_of_a_list:
        return False
    if previous.kind not in ("word", "string") and previous.text not in _BEFORE_A_MEMBER:
        return True
    has_operand = following.kind in ("word", "number", "string") and following.line == name.line
    return dot.is_spaced and has_operand and not {name.text, following.text}.intersection(_AFTER_A_MEMBER)


def _has_no_statement(code: list[Piece]) -> bool:
    """Instructions alone: `mov r0, r1`. After a label, a `;` may start their comments."""
    if any(piece.text == "{" for piece in code):
        return False
    in_directives = {index for span in directives(code) for index in range(span.start, span.stop + 1)}
    rest = (piece for index, piece in enumerate(code) if index not in in_directives)
    lines = [list(on_it) for _, on_it in groupby(rest, lambda piece: piece.line)]
    if any(piece.text == ";" for piece in code):
        return any(
            len(line) == 2 and line[1].text == ":" and line[0].text not in _LABELS_OF_C for line in lines
        )
    return any(len(line) > 1 and line[0].text.isalpha() and line[1].kind == "word" for line in lines)


def _assemblers_branches(code: list[Piece]) -> Iterator[range]:
    """The lines under `#ifdef __ASSEMBLER__`, or under the `#else` of its opposite."""
    open_branches: list[tuple[int, bool | None]] = []  # the first line, and whether it is the assembler's
    for span in directives(code):
        words, line = [code[index].text for index in span[1:]] or [""], code[span[0]].line
        is_for_it = None
        if words[0] in ("else", "elif", "endif") and open_branches:
            start, was_for_it = open_branches.pop()
            if was_for_it:
                yield range(start, line + 1)
            is_for_it = True if was_for_it is False else None
        if words in (["asm"], ["pragma", "asm"]):
            open_branches.append((line, True))
        elif words[0].startswith(("if", "el")):
            if any(map(_FOR_THE_ASSEMBLER.fullmatch, words)):
                is_for_it = words[0] != "ifndef" and "!" not in words
            open_branches.append((line, is_for_it))
        elif words[-1] == "endasm" and open_branches:
            yield range(open_branches.pop()[0], line + 1)


def _inline_assembly(code: list[Piece]) -> Iterator[range]:
    """All but GNU's `asm(...)`, which is made of C's tokens. It takes the rest of its line, or a block."""
    last_line = 0
    for index, piece in enumerate(code):
        if piece.text not in _ASM or piece.line <= last_line:
            continue
        position = index + 1
        while position < len(code) and code[position].text in _ASM_QUALIFIERS:
            position += 1
        if position < len(code) and code[position].text != "(":
            last_line = _end_of_block(code, position, piece.line)
            yield range(piece.line, last_line + 1)


def _end_of_block(code: list[Piece], start: int, line: int) -> int:
    depth = 0
    for index in range(start, len(code)):
        piece = code[index]
        if not depth and piece.line > line and piece.text != "{":
            break
        depth += {"{": 1, "}": -1}.get(piece.text, 0)
        line = piece.line
    return line


def _module_lines(code: list[Piece]) -> Iterator[Token]:
    """`module` and `import` are directives only on a line of their own."""
    for number, on_it in groupby(code, lambda piece: piece.line):
        line = list(on_it)
        words = [piece.text for piece in line]
        if re.match(r'(?:export )?(?:module|import)(?: [\w;:<"](?!:)|$)', " ".join(words[:3])):
            if "<" in words:  # a header's name
                words = [f"{piece.is_spaced}{piece.text}" for piece in line]
            yield unsure(" ".join(words), number, "a line differs that declares or imports a module")

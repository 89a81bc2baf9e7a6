"""sh and bash: the command grammar, as far as it decides what is quoted."""

import re

from hygiene.languages.lines import line_end, match_end, text_start
from hygiene.languages.regions import Kind, Regions
from hygiene.languages.scanners.shell.heredocs import Heredoc
from hygiene.languages.scanners.shell.payload import PAYLOAD_MARKER, leaves_script, possible_payload
from hygiene.languages.scanners.shell.state import BRANCH, IN, PATTERN, PATTERN_START, SUBJECT, Commands
from hygiene.languages.scanners.shell.words import GLOB_FLAGS, Unreadable, WordReader

_GAP = re.compile(rb"[ \t]*+(?:\\\n[ \t]*+)*")
_OPERATOR = re.compile(
    rb"""
    ;;&? | ;&                  # the end of a branch of `case`
    | && | \|[|&]?
    | <<< | <<-?
    | [<>]\(                   # a process substitution
    | &>>? | [<>][&>|]?        # a redirection
    | [;&()\n]
    """,
    re.VERBOSE,
)
_NAME = re.compile(rb"[A-Za-z_]\w*+")
_ASSIGNMENT = re.compile(rb"[A-Za-z_]\w*+(?:\[.*\])?\+?=", re.DOTALL)
_VISIBLE = re.compile(rb"\S")
_OPENERS = (b"if", b"do", b"{")
_CLOSERS = (b"fi", b"done", b"}")
_BEFORE_COMMAND = (*_OPENERS, b"then", b"else", b"elif", b"while", b"until", b"!", b"time", b"coproc")


def scan(text: bytes) -> Regions:
    reader = _Reader(text)
    regions = reader.read()
    if reader.has_disputed_comment:
        regions.include(_Reader(text, hash_repeats=True).read())
    if (payload := possible_payload(text, reader.lines_after_exits)) is not None:
        regions.raise_to(Kind.UNKNOWN, payload)
    # CR is a word character, so a blank before it separates two words.
    for blank in re.finditer(rb"\r(?<=[ \t]\r)", text):
        regions.mark(blank.start() - 1, blank.start())
    return regions


def regex_word_length(text: bytes) -> int:
    """Of the right side of `=~` that starts the text; 0 if it does not end there."""
    try:
        length = _Reader(text).word(0, regex=True)
    except Unreadable:
        return 0
    return length if length < len(text) or not text.endswith(b"\\") else 0


class _Reader(WordReader):
    def __init__(self, text: bytes, depth: int = 0, *, hash_repeats: bool = False) -> None:
        """With `hash_repeats`, the `#` of `(a|b)#` is part of a pattern, as in zsh, and no comment."""
        super().__init__(text, depth)
        self._hash_repeats = hash_repeats
        self._read_to = 0
        self._saw_exit = False
        self.has_disputed_comment = False
        self.lines_after_exits: list[int] = []
        """The first line at the top level after each `exit` that may or may not run."""

    def read(self) -> Regions:
        try:
            self._commands(text_start(self.text), Commands(nested=False))
        except Unreadable:
            self.regions.mark_rest(self._read_to)
        return self.regions

    def script(self, text: bytes, depth: int) -> Regions:
        return _Reader(text, depth).read()

    def substitution(self, position: int) -> int:
        self.descend()
        end = self._commands(position, Commands(nested=True))
        self.ascend()
        return end

    def _commands(self, position: int, state: Commands) -> int:
        text = self.text
        while (position := match_end(_GAP, text, position)) < len(text):
            if not state.nested:
                self._read_to = position
            if text.startswith(b"#", position):
                position = self._comment(position, state)
            elif state.previous == b"=~" and state.in_test:
                position, state.previous = self.word(position, regex=True), b""
            elif not (operator := _OPERATOR.match(text, position)):
                position = self._word(position, state)
            elif operator[0] == b")" and state.nested and not state.blocks:
                if state.heredocs:
                    raise Unreadable
                return operator.end()
            else:
                position = self._operator(operator, state)
        if state.nested or state.heredocs:
            raise Unreadable
        return position

    def _comment(self, start: int, state: Commands) -> int:
        if self.text.endswith((b"(", b")", b">"), 0, start):
            if self._hash_repeats:
                return self._word(start, state)
            self.has_disputed_comment = True
        end = line_end(self.text, start)
        self.regions.mark(start, end, Kind.COMMENT)
        return end

    def _operator(self, match: re.Match[bytes], state: Commands) -> int:
        operator, end = match[0], match.end()
        previous, state.previous = state.previous, operator
        if operator == b"\n":
            return self._next_line(end, state, previous)
        if operator in (b"<(", b">("):
            return self._word_rest(self.substitution(end))
        if operator in (b"<<", b"<<-"):
            start = match_end(_GAP, self.text, end)
            end = self.word(start)
            if end > start:
                state.heredocs.append(Heredoc(self.text[start:end], operator == b"<<-"))
        elif operator == b"(":
            return self._parenthesis(match.start(), state, previous)
        elif operator == b")":
            if state.block in (PATTERN, PATTERN_START):
                state.blocks[-1] = BRANCH
            while state.block == "keyword":
                state.blocks.pop()
            was_array = state.block == "array"
            state.close("(", "array")
            state.at_command = True
            return self._word_rest(end) if was_array else end
        elif b"<" in operator or b">" in operator:
            # The target is no command name, and the command may still follow.
            start = match_end(_GAP, self.text, end)
            return end if self.text.startswith(b"#", start) else self.word(start)
        else:
            if operator.startswith((b";;", b";&")) and state.block == BRANCH:
                state.blocks[-1] = PATTERN_START
            state.at_command = True
            state.conditional = operator in (b"&&", b"||", b"|", b"|&")
        return end

    def _word_rest(self, position: int) -> int:
        """A `#` right after a closing parenthesis that is part of a word starts no comment."""
        return self.word(position) if self.text.startswith(b"#", position) else position

    def _parenthesis(self, start: int, state: Commands, previous: bytes) -> int:
        if GLOB_FLAGS.match(self.text, start):
            return self._word(start, state)
        if state.block == PATTERN_START:
            state.blocks[-1] = PATTERN
            return start + 1
        may_be_arithmetic = (state.at_command or previous == b"for") and not state.in_test
        if may_be_arithmetic and self.text.startswith(b"((", start) and (end := self.arithmetic(start)):
            state.at_command = True
            return end
        state.blocks.append("array" if self.text.endswith(b"=", 0, start) else "(")
        state.at_command = True
        return start + 1

    def _next_line(self, position: int, state: Commands, previous: bytes) -> int:
        newline = position - 1
        for heredoc in state.heredocs:
            if not state.nested:
                self._read_to = position - 1
            position = heredoc.end(self.text, newline + 1, state.nested)
            self.regions.mark(newline, position)
            newline = position
        state.heredocs.clear()
        state.at_command = True
        state.conditional &= previous in (b"&&", b"||", b"|", b"\n")
        if state.exits and _VISIBLE.search(self.text, position):
            self.regions.mark_rest(position)
            return len(self.text)
        state.exits = False
        if self._saw_exit and not (state.nested or state.blocks or state.conditional):
            self._saw_exit = False
            self.lines_after_exits.append(position)
        return position

    def _word(self, start: int, state: Commands) -> int:
        text, block = self.text, state.block
        at_command = state.at_command and not state.in_test and block not in (PATTERN, PATTERN_START)
        subscript = start if block == "array" else match_end(_NAME, text, start)
        if (block == "array" or (at_command and subscript > start)) and text.startswith(b"[", subscript):
            end = self.word(self.group(subscript, b"]"))
        elif at_command and text.startswith(b"!(", start):
            end = start + 1
        else:
            end = self.word(start)
        word = text[start:end].replace(b"\\\n", b"")
        previous, state.previous = state.previous, word
        if block == SUBJECT:
            state.blocks[-1] = IN
        elif block == IN:
            state.blocks[-1] = PATTERN_START
        elif block == PATTERN_START:
            state.blocks[-1:] = [] if word == b"esac" else [PATTERN]
        elif state.in_test:
            state.in_test = word != b"]]"
            state.at_command = True
        elif at_command and block != "array":
            self._command_name(word, end, state)
        elif previous == b"function":
            state.at_command = True
        return end

    def _command_name(self, word: bytes, end: int, state: Commands) -> None:
        state.at_command = word in (*_BEFORE_COMMAND, *_CLOSERS, b"esac") or bool(_ASSIGNMENT.match(word))
        if word in _OPENERS:
            state.blocks.append("keyword")
        elif word in _CLOSERS:
            state.close("keyword")
        elif word == b"case":
            state.blocks.append(SUBJECT)
        elif word == b"esac":
            state.close(BRANCH)
        elif word == b"[[":
            state.in_test = True
        elif state.nested:
            return
        elif leaves_script(word, self.text, end):
            self._saw_exit = True
            state.exits |= not (state.blocks or state.conditional)
        elif not state.blocks and PAYLOAD_MARKER.fullmatch(word):
            state.exits = True

"""Finds the commands and tests of a script, and the functions that pass an argument on to them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from tree_sitter import Node

from hygiene.core.finding import Edit
from hygiene.languages.lines import match_end
from hygiene.languages.regions import Kind, Regions
from hygiene.languages.scanners.shell import regex_word_length, scan
from hygiene.languages.source import Source
from hygiene.regex.dialects import BASH, SHORTHANDS
from hygiene.regex.hosts.parsed import syntax_tree, text_of
from hygiene.regex.hosts.shell.commands import Command, WordReader, word_spans
from hygiene.regex.hosts.shell.options import command_sites
from hygiene.regex.hosts.shell.programs import Invocation, Programs
from hygiene.regex.hosts.shell.script import Script, Word
from hygiene.regex.hosts.shell.variables import Scope
from hygiene.regex.hosts.shell.words import decode_word
from hygiene.regex.site import Site
from hygiene.regex.text import Text, plain, unspellable

_ZSH = re.compile(rb"#!.*zsh|#compdef")
# Within a name, `mac` is as often an address, as in `get_mac.sh`.
_NAMES_MACOS = re.compile(
    r"""(?<![a-z]) (?:mac[-_]?osx?|osx|darwin) (?![a-z])
    | (?:^|/) mac (?:/|\.\w+$)
    | (?:build|install|setup|package|deploy|release|ci) [-_] mac (?![a-z])
    | (?<![a-z]) mac [-_] (?:build|install|setup|package|deploy|release|ci)""",
    re.VERBOSE | re.IGNORECASE,
)
_RUNS_ON_MACOS = re.compile(
    rb"/Applications\b|\.app/Contents|hdiutil |osascript |xcodebuild |defaults write "
)
_LITERAL_NAME = re.compile(rb"[\w/]*(?:grep|sed)")
_FIXED_STRINGS = re.compile(rb"fgrep|grep -\w*F|--fixed-strings")
_BLANKS = re.compile(rb"[ \t]*")
_WHOLLY_QUOTED = re.compile(rb"""'[^']*'|"(?:[^"\\]|\\.)*\"""")
_VARIABLE = re.compile(rb"\$(?:\w+|\{\w+\})")
_INLINE = BASH._replace(shorthands="")  # their backslash does not get past the shell
_MAX_WORD = 4096
_MAX_WRAPPED = 4
_MAX_WRAPPED_BYTES = 2000


def sites(source: Source) -> Iterator[Site]:
    # zsh reads a quoted right side of `=~` as a regex, and may use PCRE for it.
    is_zsh = "zsh" in source.name.rpartition("/")[2] or bool(_ZSH.match(source.text))
    is_gnu = not (_NAMES_MACOS.search(source.name) or _RUNS_ON_MACOS.search(source.text))
    reader = ScriptReader(Script(source.text, is_gnu), source.regions, Programs(source.text))
    return reader.sites(source, reads_tests=not is_zsh)


def embedded_sites(source: Source, scripts: Sequence[Script]) -> Iterator[Site]:
    programs = Programs(source.text)
    for script in scripts:
        yield from ScriptReader(script, scan(script.text), programs).sites(source)


class ScriptReader:
    """The grammar takes some heredocs for code, so the scanner's `regions` have a say."""

    def __init__(self, script: Script, regions: Regions, programs: Programs) -> None:
        self._script, self._text, self._regions, self._programs = script, script.text, regions, programs
        self._words = WordReader(script)
        self._commands: list[Command] = []
        self._tests: list[tuple[Node, Scope]] = []
        self._functions: defaultdict[bytes, int] = defaultdict(int)
        self._wrapped: defaultdict[bytes, list[tuple[Command, Invocation]]] = defaultdict(list)

    def sites(self, source: Source, reads_tests: bool = True) -> Iterator[Site]:
        if root := syntax_tree(source, "shell", self._text):
            self._collect(root)
        for command in self._commands:
            yield from self._direct(command)
        for command in self._commands if self._wrapped else ():
            yield from self._through_function(command)
        reads_groups = b"BASH_REMATCH" in self._text
        for operator, scope in self._tests if reads_tests else ():
            if site := self._right_of_match(operator, scope):
                yield site._replace(extent_matters=reads_groups, whole=False)

    def _collect(self, root: Node) -> None:
        pending: list[tuple[Node, Node | None, Scope, bool]] = [(root, None, Scope(self._text, root), False)]
        while pending:
            node, parent, scope, in_backticks = pending.pop()
            match node.type:
                case "function_definition":
                    scope = Scope(self._text, node, scope.outer or scope)
                    self._functions[scope.name] += 1
                case "variable_assignment":
                    scope.add(node)
                case "command_substitution":
                    in_backticks = self._text.startswith(b"`", node.end_byte - 1)
                case "command" if not node.has_error:
                    spans = word_spans(self._text, node, parent)
                    if len(spans) > 1 and self._is_code(spans[0][1]):  # the name itself may be quoted
                        self._commands.append(Command(node, scope, spans, in_backticks))
                case "=~" if self._is_code(node.start_byte):
                    self._tests.append((node, scope))
            pending += [
                (child, node, scope, in_backticks)
                for child in reversed(node.children)
                if child.child_count or child.type == "=~"
            ]

    def _is_code(self, offset: int) -> bool:
        return self._regions.at(offset) is Kind.CODE

    def _right_of_match(self, operator: Node, scope: Scope) -> Site | None:
        """Of bash's `[[ text =~ pattern ]]`."""
        script, text, test = self._script, self._text, operator.parent or operator
        start = match_end(_BLANKS, text, operator.end_byte)
        end = start + regex_word_length(text[start : start + _MAX_WORD].partition(b"\n")[0])
        word = text[start:end]
        if _VARIABLE.fullmatch(word):
            value = self._words.word((start, end), test, scope, splits=False)
            return Site(BASH, Text(value, script.data), in_shell=True)
        if not word or b"$(" in word or b"`" in word:
            return None
        if _WHOLLY_QUOTED.fullmatch(word):
            quoted = Text(script.located(decode_word(text, start, end, test)), script.data)
            return Site(BASH, quoted, only_text=True) if quoted.is_constant and quoted.value else None
        inline = script.located(decode_word(text, start, end, test, as_regex=True))
        return Site(_INLINE, Text(inline, script.data), in_shell=True)

    def _direct(self, command: Command) -> list[Site]:
        invocation = self._programs.invocation([self._script.spelling(*span) for span in command.spans[:8]])
        if not invocation or not self._words.is_readable(command):
            return []
        scope, size = command.scope, command.node.end_byte - command.node.start_byte
        if (
            scope.outer
            and size < _MAX_WRAPPED_BYTES
            and not scope.shifts
            and self._words.uses_parameter(command)
        ):
            is_fixed = scope.name not in self._wrapped and _FIXED_STRINGS.search(
                text_of(self._text, scope.node)
            )
            if is_fixed:
                self._functions[scope.name] = 0  # its argument may be plain text
            self._wrapped[scope.name].append((command, invocation))
        return self._sites(command, invocation, ())

    def _through_function(self, call: Command) -> list[Site]:
        """The patterns that the call's own words are part of, if the function reads them in one dialect."""
        name = self._text[slice(*call.spans[0])]
        if name not in self._wrapped or self._functions[name] != 1 or not self._words.is_readable(call):
            return []
        arguments = [self._words.word(span, call.node, call.scope) for span in call.spans[1:]]
        passed = {each.start for word in arguments for each in word}
        found = [
            site
            for command, invocation in self._wrapped[name][:_MAX_WRAPPED]
            for site in self._sites(command, invocation, arguments)
            if any(each.start in passed for each in site.pattern.characters)
        ]
        return found if len({site.dialect.basic for site in found}) == 1 else []

    def _sites(self, command: Command, invocation: Invocation, arguments: Sequence[Word]) -> list[Site]:
        words = self._words.words(command, invocation.first_argument, arguments)
        if words is None:
            return []
        options = [plain(option, 0, len(option), unspellable) for option in invocation.options]
        # A variable that names the program may end in `-e`, and a function may be given other patterns.
        name = command.spans[invocation.first_argument - 1]
        takes_option = not arguments and bool(_LITERAL_NAME.fullmatch(self._text, *name))
        after_name = self._script.offset_after(name[1])
        to_extended = Edit(after_name, after_name, b" -E") if takes_option else None
        found = command_sites(invocation.program, options + words, self._script.data, to_extended)
        return [self._on_this_system(site) for site in found]

    def _on_this_system(self, site: Site) -> Site:
        dialect = site.dialect if self._script.is_gnu else site.dialect._replace(shorthands=SHORTHANDS)
        return site._replace(dialect=dialect, in_shell=True)

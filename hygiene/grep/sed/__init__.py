"""Runs the `s` commands of a `sed -r` script."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hygiene.core.errors import MAX_FILE_BYTES, HygieneError
from hygiene.grep.matcher import Matcher
from hygiene.grep.scope import LineScope, Scope
from hygiene.grep.sed.addresses import Address, Line, Selector
from hygiene.grep.sed.replacement import Replacement
from hygiene.languages.lines import line_end
from hygiene.regex import sed_syntax
from hygiene.regex.dialects import SED_EXTENDED

_FLAGS = re.compile(r"[0-9]+|\S")


class _Substitution(NamedTuple):
    addresses: tuple[Address, ...]
    negated: bool
    matcher: Matcher
    replacement: Replacement
    occurrence: int
    every: bool


class Rewritten(NamedTuple):
    start: int
    end: int
    text: bytes
    scope: LineScope


class Script:
    def __init__(self, script: str) -> None:
        self._script = script
        self._matchers: list[Matcher] = []
        self._names_cr = bool(re.search(r"\r|\\(?:r|x0[dD]|o015|d013|c[mM])|\[:cntrl:\]", script))
        try:
            self._commands = [self._substitution(command) for command in sed_syntax.commands(script)]
        except HygieneError as error:
            raise HygieneError(f"bad sed script `{script}`: {error}") from None

    def run(self, data: bytes, scope: Scope) -> Iterator[Rewritten]:
        """Each line that a substitution matched, in order."""
        for matcher in self._matchers:
            matcher.start_file(len(data))
        selectors = [Selector(command.addresses, command.negated) for command in self._commands]
        number, counted_to, growth = 1, 0, 0
        for start, end in self._lines(data):
            number, counted_to = number + data.count(b"\n", counted_to, start), start
            text, line_scope = data[start:end], scope.line(start, end)
            for command, selector in zip(self._commands, selectors, strict=True):
                if selector.selects(Line(number, text, end + 1 >= len(data))):
                    text = self._substitute(command, text, line_scope, MAX_FILE_BYTES - growth)
            growth += len(text) - (end - start)
            yield Rewritten(start, end, text, line_scope)

    def _lines(self, data: bytes) -> Iterator[tuple[int, int]]:
        if all(len(command.addresses) < 2 for command in self._commands):
            yield from sorted(
                {line for each in self._commands for line in each.matcher.candidate_lines(data)}
            )
            return
        start = 0  # a range has to see every line
        while start < len(data):
            yield start, (end := line_end(data, start))
            start = end + 1

    def _substitute(self, command: _Substitution, text: bytes, scope: LineScope, room: int) -> bytes:
        pieces: list[bytes] = []
        splices = []
        position = seen = 0
        for spans in command.matcher.matches(text, scope.next_start):
            start, end = spans[0]
            old = text[start:end]
            wanted = command.replacement.expand(text, spans)
            new = scope.permitted(start, old, wanted, keeps_cr=end == len(text) and not self._names_cr)
            # What must stay does not count, or `s/\t/    /` would never get past a tab in a string.
            if new == old != wanted or (seen := seen + 1) < command.occurrence:
                continue
            if (room := room - len(new)) < 0:
                raise HygieneError(f"the sed script `{self._script}` makes the file too large")
            pieces += (text[position:start], new)
            splices.append((start, old, new))
            position = end
            if not command.every:
                break
        if command is not self._commands[-1]:
            scope.splice(splices)
        return b"".join(pieces) + text[position:]

    def _substitution(self, command: sed_syntax.Command) -> _Substitution:
        if not command.regex or not command.replacement:
            raise HygieneError(f"the command `{command.name}` is refused; only `s` is supported")
        flags = _FLAGS.findall(command.flags.partition("w")[0] + "w" * ("w" in command.flags))
        numbers = [int(flag[:18]) for flag in flags if flag[0] in "0123456789"]
        for flag in flags:
            if flag[0] not in "0123456789gIi":
                raise HygieneError(f"the flag `{flag}` is refused; only `g`, `I` and a number are supported")
        if len(numbers) > 1 or numbers == [0] or flags.count("g") > 1:
            raise HygieneError("`s` takes one `g` at most, and one number, from 1")
        addresses = tuple(map(self._address, command.addresses))
        first, *last = addresses or ("",)
        if isinstance(first, str) and first.startswith(("+", "~")):
            raise HygieneError(f"`{first}` can only end a range")
        if first == "0" and not (last and isinstance(last[0], Matcher)):
            raise HygieneError("line 0 can only start a range that ends in a regex")
        matcher = self._matcher(command.regex, "I" in flags or "i" in flags)
        start, end, delimiter = command.replacement
        replacement = Replacement(self._script[start:end], delimiter)
        replacement.check_groups(matcher.groups)
        return _Substitution(
            addresses, command.negated, matcher, replacement, max(numbers, default=1), "g" in flags
        )

    def _address(self, address: sed_syntax.Address) -> Address:
        if "M" in address.text:
            raise HygieneError("the flag `M` is refused")
        return self._matcher(address.regex, "I" in address.text) if address.regex else address.text

    def _matcher(self, regex: sed_syntax.Delimited, ignore_case: bool) -> Matcher:
        pattern = "".join(self._script[offset] for offset in regex.kept_offsets(self._script))
        if pattern:
            self._matchers.append(Matcher(pattern, SED_EXTENDED, ignore_case, replaces=True))
        elif not self._matchers or ignore_case:
            raise HygieneError("an empty regex needs an earlier one, and takes no flags")
        return self._matchers[-1]

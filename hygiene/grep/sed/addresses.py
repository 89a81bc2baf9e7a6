"""Which lines a sed command applies to."""

from typing import NamedTuple

from hygiene.grep.matcher import Matcher


class Line(NamedTuple):
    number: int
    text: bytes
    is_last: bool


Address = Matcher | str


def _selects(address: Address, line: Line) -> bool:
    if isinstance(address, Matcher):
        return any(address.matches(line.text))
    if address == "$":
        return line.is_last
    first, _, step = address.partition("~")
    distance = line.number - int(first)
    return distance == 0 or (distance > 0 and bool(int(step or 0)) and distance % int(step) == 0)


class Selector:
    """Is shown each line of one file in turn."""

    def __init__(self, addresses: tuple[Address, ...], negated: bool) -> None:
        self._addresses, self._negated = addresses, negated
        self._in_range = addresses[:1] == ("0",)
        self._last_line: int | None = None

    def selects(self, line: Line) -> bool:
        if len(self._addresses) < 2:
            return all(_selects(address, line) for address in self._addresses) != self._negated
        return self._range_selects(line) != self._negated

    def _range_selects(self, line: Line) -> bool:
        first, last = self._addresses
        if not self._in_range:
            if not _selects(first, line):
                return False
            self._in_range, self._last_line = True, _last_line(last, line.number)
            if isinstance(last, Matcher):
                return True  # a regex is only tried from the next line on
        self._in_range = (
            not _selects(last, line) if self._last_line is None else line.number < self._last_line
        )
        return True


def _last_line(address: Address, first: int) -> int | None:
    if isinstance(address, Matcher) or (not address[1:].isdigit() and not address.isdigit()):
        return None
    number = int(address.lstrip("+~"))
    if address.startswith("~"):
        return first + -first % (number or 1)
    return first + number if address.startswith("+") else number

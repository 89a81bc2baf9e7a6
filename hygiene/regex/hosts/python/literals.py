"""Takes Python's list, tuple, set and dict literals apart."""

from hygiene.regex.hosts.python.tokens import Expression, Token, split

_COMMA = Token("operator", 0, 0, b",", [])


def elements(expression: Expression) -> list[Expression]:
    """Of a list, a tuple or a set; empty for anything else."""
    if len(split(expression, b",")) > 1:
        return _parts(expression)
    match expression:
        case [Token("[" | "{", inside=inside)] if all(token.text != b":" for token in inside):
            return _parts(inside)
        case [Token("(", inside=inside)] if len(split(inside, b",")) > 1:
            return _parts(inside)
    return []


def entries(expression: Expression) -> list[tuple[Expression, Expression]]:
    """The keys and values of a dict; empty for anything else."""
    match expression:
        case [Token("{", inside=inside)]:
            halves = (split(part, b":") for part in _parts(inside))
            return [(each[0], each[1]) for each in halves if len(each) == 2 and all(each)]
    return []


def pair(first: Expression, second: Expression) -> Expression:
    return [Token("(", first[0].start, second[-1].end, b"", [*first, _COMMA, *second])]


def unpacked(target: Expression, value: Expression, name: int) -> Expression:
    """The part of the value that goes to the name at this offset; empty if that is not known."""
    if len(target) == 1 and target[0].start == name:
        return value
    targets, values = elements(target), elements(value)
    for index, each in enumerate(targets[: len(values)]):
        if each[0].text == b"*" or values[index][0].text == b"*":
            break
        if each[0].start <= name < each[-1].end:
            return unpacked(each, values[index], name)
    return []


def _parts(tokens: Expression) -> list[Expression]:
    is_comprehension = any(token.text == b"for" for token in tokens)
    return [] if is_comprehension else [part for part in split(tokens, b",") if part]

"""The output of `hygiene verify`."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import takewhile

from hygiene.output.json import array
from hygiene.output.text import plural, printable, printable_path, valid_unicode
from hygiene.verify.diff import Verified

_MEANINGS = {
    "same": "the parser reads the same program",
    "documentation": "only documentation differs",
    "changed": "a value or the structure differs",
    "unproven": "no proof either way",
}
_CONTEXT = 30


def as_json(results: Iterable[Verified]) -> Iterator[str]:
    fields = ({"path": each.change.path, **each.outcome._asdict()} for each in results)
    return array(
        {key: valid_unicode(value) if isinstance(value, str) else value for key, value in each.items()}
        for each in fields
    )


def as_text(results: Iterable[Verified], command: str, verbose: bool) -> Iterator[str]:
    counts: Counter[str] = Counter()
    for change, outcome, _ in results:
        counts[outcome.verdict] += 1
        if verbose or outcome.verdict != "same":
            place = printable_path(change.path) + (f":{outcome.line}" if outcome.line else "")
            yield f"{place}: {outcome.verdict}{printable(f' ({outcome.reason})') if outcome.reason else ''}\n"
        if outcome.before is not None and outcome.after is not None:
            pairs = zip(outcome.before, outcome.after, strict=False)
            start = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
            yield f"    before: {_around(outcome.before, start)}\n"
            yield f"    after:  {_around(outcome.after, start)}\n"
    yield f"\n`{printable(command)}` compared {plural(counts.total(), 'file')}:\n\n"
    yield "| Verdict | Files | Meaning |\n|---|--:|---|\n"
    yield from (
        f"| {verdict} | {counts[verdict]:,} | {meaning} |\n" for verdict, meaning in _MEANINGS.items()
    )


def _around(value: str, offset: int) -> str:
    start, end = max(offset - _CONTEXT, 0), offset + _CONTEXT
    return f"{'…' * (start > 0)}{printable(repr(value[start:end]))}{'…' * (end < len(value))}"

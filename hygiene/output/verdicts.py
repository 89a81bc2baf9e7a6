"""The output of `hygiene verify`."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import takewhile

from hygiene.output.formats.json import array
from hygiene.output.text import plural, printable, printable_path, valid_unicode
from hygiene.verify.verifier import Verified

_MEANINGS = {
    "same": "the same program, or the same prose",
    "documentation": "only documentation differs",
    "changed": "a value or the structure differs",
    "unproven": "no proof either way",
}
_FIELDS = ("verdict", "reason", "line", "before", "after")
_CONTEXT = 50


def as_json(results: Iterable[Verified]) -> Iterator[str]:
    fields = (
        {"path": each.change.path, **{name: getattr(each.outcome, name) for name in _FIELDS}}
        for each in results
    )
    return array(
        {key: valid_unicode(value) if isinstance(value, str) else value for key, value in each.items()}
        for each in fields
    )


def as_text(results: Iterable[Verified], command: str, verbose: bool) -> Iterator[str]:
    counts: Counter[str] = Counter()
    unproven: dict[str, list[Verified]] = defaultdict(list)
    for result in results:
        verdict, reason = result.outcome.verdict, result.outcome.reason or ""
        counts[verdict] += 1
        if verdict == "unproven":
            unproven[reason.partition(": ")[0]].append(result)
        elif verbose or verdict != "same":
            yield from _described(result)
    if unproven:
        yield f"\nUnproven, by reason{'' if verbose else ' (-v lists the files)'}:\n\n"
    for reason, group in sorted(unproven.items(), key=lambda entry: -len(entry[1])):
        yield f"- {plural(len(group), 'file')}: {printable(reason)}\n"
        for result in group if verbose else ():
            yield from _described(result)
    yield f"\n`{printable(command)}` compared {plural(counts.total(), 'file')}:\n\n"
    yield "| Verdict | Files | Meaning |\n|---|--:|---|\n"
    for verdict, meaning in _MEANINGS.items():
        yield f"| {verdict} | {counts[verdict]:,} | {meaning} |\n"


def _described(result: Verified) -> Iterator[str]:
    verdict, reason, line, before, after, _ = result.outcome
    place = printable_path(result.change.path) + (f":{line}" if line else "")
    yield f"{place}: {verdict}{printable(f' ({reason})') if reason else ''}\n"
    if before is not None and after is not None:
        shared = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(before, after, strict=False))))
        yield f"    before: {_around(before, shared)}\n"
        yield f"    after:  {_around(after, shared)}\n"


def _around(value: str, offset: int) -> str:
    start, end = max(offset - _CONTEXT, 0), offset + _CONTEXT
    shown = printable(repr(value[start:end]))
    return f"{'…' if start else ''}{shown}{'…' if end < len(value) else ''}"

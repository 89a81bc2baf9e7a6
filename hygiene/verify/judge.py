"""The verdict on two versions of one file."""

from collections.abc import Callable
from importlib import import_module

from hygiene.core.encoding import decode, other_readings
from hygiene.core.errors import Rejected
from hygiene.languages.detect import why_not_text
from hygiene.languages.language import Language
from hygiene.verify.tokens import SAME, Meaning, Outcome, Token, compare

# For each language, the readers to try in turn: a module here, and a function in it.
_READERS = {
    "python": ("python.read", "python_newer.read"),
    **{name: (f"{name}.read",) for name in ("cpp", "cmake", "shell")},
    **{name: (f"formats.read_{name}",) for name in ("yaml", "toml", "json", "markdown", "text")},
}


def judge(name: str, language: Language, old: bytes, new: bytes) -> Outcome:
    if old == new:
        return SAME
    if kind := why_not_text(old) or why_not_text(new):
        return Outcome("changed", f"the bytes differ ({kind})")
    if language.verbatim:
        outcome = compare(_lines(old), _lines(new), old, new)
        return outcome._replace(reason=f"every byte is data ({language.verbatim})")
    is_json = language.name == "text" and name.lower().endswith((".json", ".ipynb"))
    readers = _READERS.get("json" if is_json else language.name)
    if not readers:
        return Outcome(
            "unproven", f"no parser for {'this format' if language.name == 'unknown' else language.name}"
        )
    outcomes = []
    for reader in readers:
        module, _, function = reader.partition(".")
        outcome, parsed = _with(getattr(import_module(f"hygiene.verify.{module}"), function), old, new)
        if parsed:
            ambiguous = language.name != "python" and outcome.verdict == "same" and other_readings(old)
            return Outcome("unproven", "its encoding is unknown, and matters") if ambiguous else outcome
        outcomes.append(outcome)
    return min(outcomes, key=lambda outcome: outcome.verdict)  # changed comes before unproven


def _with(read: Callable[[bytes], Meaning], old: bytes, new: bytes) -> tuple[Outcome, bool]:
    """The outcome, and whether the reader took both versions."""
    try:
        before = read(old)
    except Rejected as reason:
        return Outcome("unproven", f"the old version does not parse: {reason}"), False
    try:
        return compare(before, read(new), old, new), True
    except Rejected as reason:
        first = compare(_lines(old), _lines(new), old, new)
        return first._replace(reason=f"it no longer parses: {reason}"), False


def _lines(data: bytes) -> Meaning:
    return Meaning([Token(decode(line), number) for number, line in enumerate(data.split(b"\n"), 1)])

"""The hooks that our rules replace: published ones, and any in the language `pygrep`."""

import re
from argparse import Namespace
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from hygiene.languages.detect import detect
from hygiene.setup import old_checks
from hygiene.setup.carried import FINAL_NEWLINE, TRAILING_BLANKS, Carried, OldCheck, Stays

Carry = Callable[[Namespace, Mapping[str, Any]], Carried]
SWITCH = {"action": "store_true"}


class Known(NamedTuple):
    carry: Carry
    flags: Mapping[str, Mapping[str, Any]] = {}
    """Those that we can honour, for argparse."""
    defaults: Mapping[str, Any] = {}
    """What its manifest says, where that matters to us."""
    program: str | None = None
    """Its command, if that is not its id."""
    project: str = "pre-commit-hooks"
    rewrites: bool = False


def _always(*rules: str, fails: OldCheck | None = None, settings: Mapping[str, str] = {}) -> Carry:
    return lambda arguments, hook: Carried("", rules, fails, settings=settings)


def _trailing_whitespace(arguments: Namespace, hook: object) -> Carried:
    extensions = [each for value in arguments.markdown_linebreak_ext for each in value.split(",")]
    for extension in extensions:
        if detect(f"a.{extension.lstrip('.')}", b"").name != "markdown":
            raise Stays(f"it keeps line breaks in `{extension}` files, and hygiene only in Markdown")
    fails = old_checks.trailing_whitespace_but_breaks if extensions else old_checks.trailing_whitespace
    return Carried("", TRAILING_BLANKS, fails)


def _line_endings(arguments: Namespace, hook: object) -> Carried:
    if arguments.fix in ("auto", "no"):
        return Carried("", ("mixed-line-ending",), old_checks.mixed_endings, rewrites=arguments.fix == "auto")
    fails = {"lf": old_checks.has_cr, "crlf": old_checks.has_other_than_crlf}.get(arguments.fix)
    if not fails:
        raise Stays(f"hygiene has nothing like its `--fix={arguments.fix}`")
    return Carried("", ("line-ending",), fails, settings={"line-ending": arguments.fix}, rewrites=True)


def _conflict_markers(arguments: Namespace, hook: object) -> Carried:
    fails = old_checks.has_conflict_marker if arguments.assume_in_merge else old_checks.never
    return Carried("", ("conflict-marker",), fails)


def _large_files(arguments: Namespace, hook: object) -> Carried:
    if arguments.maxkb < 0:
        raise Stays("its `--maxkb` is negative")
    fails = None if arguments.enforce_all else old_checks.never
    return Carried("", ("large-file",), fails, settings={"max-file-kb": arguments.maxkb})


def _tabs(arguments: Namespace, hook: object) -> Carried:
    width = arguments.whitespaces_count
    return Carried("", ("tab",), old_checks.has_tab, settings={"tab-width": width} if width else {})


def _pygrep(arguments: Namespace, hook: Mapping[str, Any]) -> Carried:
    pattern = hook.get("entry")
    if not isinstance(pattern, str) or not pattern:
        raise Stays("it has no pattern")
    try:
        re.compile(pattern.encode())
    except (re.error, RecursionError, OverflowError) as error:
        raise Stays(f"its pattern is malformed: {error}") from None
    rule = {
        "pattern": pattern,
        "message": " ".join(str(hook.get("name") or "").split()),
        "syntax": "python",
        "ignore-case": arguments.ignore_case,
        "multiline": arguments.multiline,
        "negate": arguments.negate,
    }
    return Carried("", grep={key: value for key, value in rule.items() if value})


PYGREP = Known(_pygrep, dict.fromkeys(("-i --ignore-case", "--multiline", "--negate"), SWITCH))
_STAGES = {"stages": ["pre-commit", "pre-push", "manual"]}
_LUCAS_STAGES = {"stages": ["pre-commit", "pre-push", "pre-merge-commit"]}
_LF = Known(
    _always("line-ending", fails=old_checks.has_crlf, settings={"line-ending": "lf"}), defaults=_LUCAS_STAGES
)
_BOM = Known(_always("byte-order-mark", fails=old_checks.has_bom))
_TABS = Known(
    _tabs,
    {"--whitespaces-count": {"type": int, "choices": range(1, 17)}},
    {"exclude": r"(Makefile|debian/rules|.gitmodules)(\.in)?$", **_LUCAS_STAGES},
)

KNOWN_HOOKS = {
    "trailing-whitespace": Known(
        _trailing_whitespace,
        {
            "--markdown-linebreak-ext": {"action": "append", "default": []},
            "--no-markdown-linebreak-ext": SWITCH,
        },
        _STAGES,
        program="trailing-whitespace-fixer",
        rewrites=True,
    ),
    "end-of-file-fixer": Known(
        _always(*FINAL_NEWLINE, fails=old_checks.end_of_file), defaults=_STAGES, rewrites=True
    ),
    "mixed-line-ending": Known(_line_endings, {"-f --fix": {"default": "auto"}}),
    "check-merge-conflict": Known(_conflict_markers, {"--assume-in-merge": SWITCH}),
    "check-added-large-files": Known(
        _large_files, {"--maxkb": {"type": int, "default": 500}, "--enforce-all": SWITCH}, _STAGES
    ),
    "check-case-conflict": Known(_always("case-conflict")),
    "check-symlinks": Known(_always("broken-symlink")),
    "check-executables-have-shebangs": Known(_always("executable-without-shebang"), defaults=_STAGES),
    "check-shebang-scripts-are-executable": Known(_always("shebang-not-executable"), defaults=_STAGES),
    "check-illegal-windows-names": Known(_always("windows-name")),
    "fix-byte-order-marker": _BOM._replace(rewrites=True),
    "check-byte-order-marker": _BOM,
    "forbid-crlf": _LF._replace(program="forbid_crlf"),
    "remove-crlf": _LF._replace(program="remove_crlf", rewrites=True),
    "forbid-tabs": _TABS._replace(program="forbid_tabs"),
    "remove-tabs": _TABS._replace(program="remove_tabs", rewrites=True),
    "fix-smartquotes": Known(
        _always("smart-quote", fails=old_checks.has_smart_quote), project="texthooks", rewrites=True
    ),
}

NOT_COVERED = dict.fromkeys(
    ("deny-pattern", "require-pattern"), "its pattern is in Rust's syntax; a grep rule may serve in its place"
)
"""Near misses, each with the reason why it stays."""

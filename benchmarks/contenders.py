"""The tools that the benchmark runs, and how each is called."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

PEERS = ("pre-commit-hooks", "ruff", "prek")
_NAMES_A_COMMAND = 5000  # keeps a command line within the system's limit
_SPACES_ENTRY = (
    *("--pattern=[[:blank:]]$", "--replace-pattern=s/[[:blank:]]+$//", "--linter-name=SPACES"),
    *("--error-name=trailing spaces", "--error-description=This line has trailing spaces."),
)
_PREK_CONFIG = {
    "repos": [{"repo": "builtin", "hooks": [{"id": "trailing-whitespace"}, {"id": "end-of-file-fixer"}]}]
}


class Contender(NamedTuple):
    name: str
    commands: list[list[str]]
    statuses: tuple[int, ...] = (0, 1)
    finish: Callable[[Path, Path], None] | None = None
    """Untimed: makes the edits that the tool only proposed, given the tree and the tool's output."""
    on_clean_file: bool = False


def _apply_replacements(tree: Path, output: Path) -> None:
    with output.open("rb") as lines:
        for message in map(json.loads, lines):
            if message["replacement"] is not None:
                (tree / message["path"]).write_bytes(message["replacement"].encode())


def contenders(
    tools: Path, scratch: Path, names: list[str], clean: str, grep_linter: Path | None
) -> dict[str, Contender]:
    """`names` are the text files, as pre-commit would pass them, and `clean` is one without faults."""
    hygiene, paths, prek_config = str(tools / "hygiene"), scratch / "paths", scratch / "prek.yaml"
    paths.write_text("\n".join(names), errors="surrogateescape")
    prek_config.write_text(json.dumps(_PREK_CONFIG))

    def hooks(files: list[str]) -> list[list[str]]:
        return [
            [str(tools / hook), "--", *files[start : start + _NAMES_A_COMMAND]]
            for hook in ("trailing-whitespace-fixer", "end-of-file-fixer")
            for start in range(0, len(files), _NAMES_A_COMMAND)
        ]

    ruff = [str(tools / "ruff"), "check", "--fix", "--no-cache", "--isolated", "--preview", "--quiet"]
    spaces = [*_SPACES_ENTRY, "--", f"@{paths}"]
    found = {
        "whitespace": Contender(
            "`hygiene fix --all --select whitespace`", [[hygiene, "fix", "--all", "--select=whitespace"]]
        ),
        "default": Contender("`hygiene fix --all`", [[hygiene, "fix", "--all"]]),
        "adapter": Contender(
            "`hygiene grep`, SPACES entry", [[hygiene, "grep", *spaces]], (0,), _apply_replacements
        ),
        "hooks": Contender("pre-commit-hooks, two fixers", hooks(names)),
        "ruff": Contender(
            "ruff, W291 W292 W293 W391 (Python only)", [[*ruff, "--select=W291,W292,W293,W391"]]
        ),
        "prek": Contender(
            "prek, two built-in hooks", [[str(tools / "prek"), "run", "--all-files", "-c", str(prek_config)]]
        ),
        "one": Contender(
            "`hygiene fix`, one clean file", [[hygiene, "fix", "--", clean]], (0,), on_clean_file=True
        ),
        "hooks-one": Contender("pre-commit-hooks, one clean file", hooks([clean]), (0,), on_clean_file=True),
    }
    if grep_linter:
        command = [str(tools / "python"), str(grep_linter), *spaces]
        found["grep"] = Contender("`grep_linter.py`, SPACES entry", [command], (0,), _apply_replacements)
    return found


RATIOS = (
    ("whitespace", "grep", 1 / 7),
    ("whitespace", "hooks", 0.6),
    ("whitespace", "ruff", 0.8),
    ("whitespace", "prek", 6),
    ("default", "grep", 0.4),
    ("adapter", "grep", 0.2),
    ("one", "hooks-one", 1.5),
)
"""Ours, a peer, and the most that our time may be of the peer's."""

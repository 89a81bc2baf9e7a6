"""The commands of our own lintrunner entries."""

import argparse
from collections.abc import Sequence
from importlib import resources

from hygiene.core.errors import HygieneError
from hygiene.rules.registry import GROUPS
from hygiene.rules.selection import Selection, split_names
from hygiene.setup.origin import Origin

DEFAULT_CODE = "HYGIENE"
# Without `.py`, so that the project's Python linters do not hold it to their style.
LAUNCHER = ".lintrunner-hygiene"
ON_PATH = ("hygiene", "lintrunner", "--", "@{{PATHSFILE}}")
_ADAPTER = "hygiene_linter.py"
_RULE_FLAGS = ("select", "extend-select", "ignore", "only", "leave")


def is_ours(command: Sequence[str]) -> bool:
    runs_us = "lintrunner" in command and any(word.endswith("hygiene") for word in command)
    return runs_us or any(word.endswith(_ADAPTER) for word in command)


def launcher_text() -> str:
    return resources.files(__package__).joinpath("launcher.py").read_text("utf-8")


def launcher(python: str) -> list[str]:
    return [python, "-I", LAUNCHER]  # -I keeps the repository's files from posing as modules


def init_command(python: str, origin: Origin) -> list[str]:
    return [*launcher(python), "install", "--dry-run={{DRYRUN}}", origin.requirement]


def is_our_installer(command: Sequence[str]) -> bool:
    """The launcher, or the inline program that earlier versions wrote."""
    return LAUNCHER in command or ("{{DRYRUN}}" in command and command[-1].startswith("git+"))


class Command:
    """A command line, with the flags that choose its rules taken apart."""

    def __init__(self, words: Sequence[str]) -> None:
        parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False, exit_on_error=False)
        for flag in (*_RULE_FLAGS, "linter-name"):
            parser.add_argument(f"--{flag}", dest=flag, action="append", default=[])
        parser.add_argument("--rest", action="store_true")
        end = words.index("--") if "--" in words else len(words)
        try:
            flags, self._start = parser.parse_known_args(list(words[:end]))
        except argparse.ArgumentError as error:
            raise HygieneError(str(error)) from None
        self._end = words[end:]
        self.names = {flag: list(split_names(vars(flags)[flag])) for flag in _RULE_FLAGS}
        self.is_rest: bool = flags.rest

    @property
    def selection(self) -> Selection:
        return Selection.from_flags(*(tuple(self.names[flag]) for flag in _RULE_FLAGS[:3]))

    def admit(self, rules: Sequence[str]) -> None:
        """Keep this command's own selection from dropping these rules."""
        self.names["ignore"] = [name for name in self.names["ignore"] if name not in rules]
        if self.names["select"] or "whitespace" in self.names["ignore"]:
            self.names["extend-select"] += [rule for rule in rules if rule not in self.names["extend-select"]]

    def share(self, only: Sequence[str]) -> None:
        """Run just these rules, or with none what the other entries leave."""
        if set(GROUPS["regex"]) <= set(only):
            only = [*(rule for rule in only if rule not in GROUPS["regex"]), "regex"]
        self.names |= {"only": list(dict.fromkeys(only)), "leave": []}
        self.is_rest = not only

    def start_with(self, program: Sequence[str]) -> None:
        last = next(
            at for at, word in enumerate(self._start) if word == "lintrunner" or word.endswith(_ADAPTER)
        )
        self._start[: last + 1] = [*program, "lintrunner"]

    def words(self, code: str) -> list[str]:
        flags = [f"--{flag}={','.join(rules)}" for flag, rules in self.names.items() if rules]
        if code != DEFAULT_CODE:
            flags.insert(0, f"--linter-name={code}")
        if self.is_rest:
            flags.append("--rest")
        return [*self._start, *flags, *self._end]

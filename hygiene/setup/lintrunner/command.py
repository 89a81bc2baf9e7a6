"""The commands of our own lintrunner entries."""

import argparse
import shutil
import subprocess
from collections.abc import Sequence

from hygiene.core.errors import HygieneError
from hygiene.rules.registry import GROUPS
from hygiene.rules.selection import Selection, split_names
from hygiene.setup.origin import Origin

DEFAULT_CODE = "HYGIENE"
_RULE_FLAGS = ("select", "extend-select", "ignore", "only", "leave")
# pip keeps an installed copy that has the same version number, whatever its commit: hence the second run.
_INSTALLER = """\
import subprocess, sys
dry_run, requirement = sys.argv[1:]
for flags in [], ["--force-reinstall", "--no-deps"]:
    command = [sys.executable, "-m", "pip", "install", *flags, requirement]
    if dry_run == "1":
        print("Would run:", *command)
    elif subprocess.call(command):
        sys.exit(1)
"""


def is_ours(command: Sequence[str]) -> bool:
    runs_us = "lintrunner" in command and any(word.endswith("hygiene") for word in command)
    return runs_us or any(word.endswith("hygiene_linter.py") for word in command)


def init_command(python: str, origin: Origin) -> list[str]:
    return [python, "-c", _INSTALLER, "{{DRYRUN}}", origin.requirement]


def is_our_installer(command: Sequence[str]) -> bool:
    return "{{DRYRUN}}" in command and command[-1].startswith("git+")


def new_command(python: str | None) -> list[str]:
    """`python` is the one that `lintrunner init` installs us for. Its scripts need not be on PATH."""
    # -P keeps the repository's files from posing as modules.
    program = [python, "-P", "-m", "hygiene"] if python and not _is_installed_apart(python) else ["hygiene"]
    return [*program, "lintrunner", "--", "@{{PATHSFILE}}"]


def _is_installed_apart(python: str) -> bool:
    """Whether the team reaches us through PATH alone, as after `pipx install`."""
    if not shutil.which("hygiene"):
        return False
    probe = [python, "-P", "-c", "import hygiene"]
    return not shutil.which(python) or subprocess.run(probe, capture_output=True).returncode != 0


class Command:
    """A command line, with the flags that choose its rules taken apart."""

    def __init__(self, words: Sequence[str]) -> None:
        parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False, exit_on_error=False)
        for flag in (*_RULE_FLAGS, "linter-name"):
            parser.add_argument(f"--{flag}", dest=flag, action="append", default=[])
        end = words.index("--") if "--" in words else len(words)
        try:
            flags, self._start = parser.parse_known_args(list(words[:end]))
        except argparse.ArgumentError as error:
            raise HygieneError(str(error)) from None
        self._end = words[end:]
        self.names = {flag: list(split_names(vars(flags)[flag])) for flag in _RULE_FLAGS}

    @property
    def selection(self) -> Selection:
        return Selection.from_flags(*(tuple(self.names[flag]) for flag in _RULE_FLAGS[:3]))

    def admit(self, rules: Sequence[str]) -> None:
        """Keep this command's own selection from dropping these rules."""
        self.names["ignore"] = [name for name in self.names["ignore"] if name not in rules]
        if self.names["select"] or "whitespace" in self.names["ignore"]:
            self.names["extend-select"] += rules

    def words(self, code: str, **share: Sequence[str]) -> list[str]:
        """`share` is `only` or `leave`, for an entry that is one of a pair."""
        names = {**self.names, "only": (), "leave": (), **{flag: _grouped(share[flag]) for flag in share}}
        flags = [f"--{flag}={','.join(rules)}" for flag, rules in names.items() if rules]
        if code != DEFAULT_CODE:
            flags.insert(0, f"--linter-name={code}")
        return [*self._start, *flags, *self._end]


def _grouped(rules: Sequence[str]) -> Sequence[str]:
    if not set(GROUPS["regex"]) <= set(rules):
        return rules
    return [*(rule for rule in rules if rule not in GROUPS["regex"]), "regex"]

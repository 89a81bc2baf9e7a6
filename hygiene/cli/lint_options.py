"""The options of `check` and `fix` as data, and a reader for their plain forms.

Importing click takes longer than checking a commit. So a command line that holds nothing but exact
option names and paths is read here, and click gets the rest: help, errors and completion.
"""

import os
import re
from itertools import takewhile
from typing import Any, NamedTuple

from hygiene.core.errors import HygieneError
from hygiene.core.option import JOBS_OPTION, Option
from hygiene.output.formats import FORMATS


class LintOptions(NamedTuple):
    paths: tuple[str, ...] = ()
    diff: bool = False
    unsafe_fixes: bool = False
    everything: bool = False
    since: str | None = None
    changed_lines: bool = False
    force_exclude: bool = False
    stdin_filename: str | None = None
    select: tuple[str, ...] = ()
    extend_select: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    output_format: str = "full"
    statistics: bool = False
    jobs: int | None = None
    verbose: bool = False
    hook: bool = False
    exit_zero: bool = False
    staged: bool = False
    guard: str | None = None
    no_cache: bool = False
    no_baseline: bool = False
    strict: bool = False

    @property
    def reads_stdin(self) -> bool:
        return "-" in self.paths or bool(self.stdin_filename and not self.paths)


RULE_OPTIONS = (
    Option("select", ("--select",), "RULES", "Run only these rules or groups, separated by commas."),
    Option("extend_select", ("--extend-select",), "RULES", "Add these rules."),
    Option("ignore", ("--ignore",), "RULES", "Leave these rules out."),
)
NO_CACHE_OPTION = Option("no_cache", ("--no-cache",), None, "Neither read nor write the cache.")
GATE_OPTIONS = (
    Option("strict", ("--strict",), None, "Fail on warnings too."),
    Option("no_baseline", ("--no-baseline",), None, "Take the findings that the baseline records for new."),
)
CHECK_OPTIONS = (
    Option("everything", ("--all",), None, "Every tracked file."),
    Option("since", ("--since",), "REV", "The files that differ from the merge base with REV."),
    Option("staged", ("--staged",), None, "The staged files, as they stand in git's index."),
    Option("changed_lines", ("--changed-lines",), None, "Only the lines that differ."),
    Option("force_exclude", ("--force-exclude",), None, "Apply `exclude` to named files too."),
    Option("stdin_filename", ("--stdin-filename",), "NAME", "The name of the text that `-` reads."),
    *RULE_OPTIONS,
    *GATE_OPTIONS,
    Option("output_format", ("--output-format",), "FORMAT", f"One of {', '.join(FORMATS)} [default: full]."),
    Option("statistics", ("--statistics",), None, "Count findings by rule and by top-level folder."),
    Option("exit_zero", ("--exit-zero",), None, "Exit with 0 even if findings are left."),
    JOBS_OPTION,
    NO_CACHE_OPTION,
    Option("verbose", ("-v", "--verbose"), None, "Say what was skipped, and why."),
    Option("hook", ("--hook",), None, "As a commit hook: the changed lines are the staged ones."),
)
FIX_OPTIONS = (
    Option("diff", ("--diff",), None, "Print a patch for `git apply`, and write nothing."),
    Option("unsafe_fixes", ("--unsafe-fixes",), None, "Also apply the fixes that can change a program."),
    Option("guard", ("--guard",), "COMMAND", "Keep only the fixes with which this command still passes."),
    *CHECK_OPTIONS,
)
_BY_NAME = {
    command: {name: option for option in options for name in option.names}
    for command, options in (("check", CHECK_OPTIONS), ("fix", FIX_OPTIONS))
}


def is_under_pre_commit() -> bool:
    return os.environ.get("PRE_COMMIT") == "1"  # prek sets it too


def refuse_conflicts(options: LintOptions) -> None:
    guarded = options.guard is not None
    if options.reads_stdin:
        if len(options.paths) > 1 or options.everything or options.since or options.changed_lines:
            raise HygieneError("`-` takes no other paths, and none of --all, --since and --changed-lines")
        if options.staged or guarded:
            raise HygieneError("`-` takes neither --staged nor --guard")
    elif options.stdin_filename:
        raise HygieneError("--stdin-filename goes with the path `-`")
    if options.everything and (options.paths or options.since):
        raise HygieneError("--all takes neither paths nor --since")
    if options.diff and options.output_format != "full":
        raise HygieneError(
            f"--diff prints a patch, so it cannot print --output-format {options.output_format}"
        )
    if options.staged and options.since is not None:
        raise HygieneError("--staged compares the index with HEAD, so it takes no --since")
    if guarded and (options.diff or options.staged):
        raise HygieneError(
            "--guard tests the working tree as it fixes it, so it takes neither --diff nor --staged"
        )
    if options.guard is not None and not options.guard.strip():
        raise HygieneError("--guard needs a command")


def protect_file_names(command: str, words: list[str]) -> list[str]:
    """Take `-x.txt` for a file if there is one: pre-commit passes names without a `--`."""
    options = {*_BY_NAME[command], "-", "--", "-h", "--help"}
    # In the hook, a file must not even pass for an option that we have, such as `--unsafe-fixes`.
    files_from = words.index("--hook") + 1 if "--hook" in words else len(words)

    for word in takewhile("--".__ne__, words[:files_from]):
        if word.partition("=")[0] == "--guard" and os.path.lexists(word):  # as `hygiene fix *` would pass it
            raise HygieneError(
                f"`{word}` is also a file here, so it is not run; write `./{word}` for the file"
            )

    def is_file(index: int, word: str) -> bool:
        is_option = index < files_from and word.partition("=")[0] in options
        return word.startswith("-") and not is_option and os.path.lexists(word)

    return [
        os.path.join(os.curdir, word) if is_file(index, word) else word for index, word in enumerate(words)
    ]


def read_plain_options(command: str, words: list[str]) -> LintOptions | None:
    """None for whatever click has to read."""
    values: dict[str, Any] = {}
    paths: list[str] = []
    remaining = iter(words)
    for word in remaining:
        name, equals, attached = word.partition("=")
        option = _BY_NAME[command].get(name)
        if word == "--":
            paths += remaining
        elif not word.startswith("-") or word == "-":
            paths.append(word)
        elif not option or (equals and (not option.value or len(name) == 2)):
            return None
        elif not option.value:
            values[option.field] = True
        elif (value := attached if equals else next(remaining, None)) is None:
            return None
        elif option.value == "RULES":
            values[option.field] = (*values.get(option.field, ()), value)
        elif option.value == "N" and re.fullmatch("[1-9][0-9]{0,5}", value):
            values[option.field] = int(value)
        elif option.value == "N" or (option.value == "FORMAT" and value not in FORMATS):
            return None
        else:
            values[option.field] = value
    return LintOptions(tuple(paths), **values)

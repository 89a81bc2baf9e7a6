"""The run behind `fix --guard`."""

from hygiene.cli.lint_options import LintOptions
from hygiene.cli.presenting import present
from hygiene.lint.guard import Guard
from hygiene.lint.run import Run
from hygiene.output.advice import exclusions
from hygiene.output.console import Console
from hygiene.output.text import plural


def fix_under_guard(run: Run, command: str, options: LintOptions, console: Console) -> int:
    guard = Guard(command, console.say)
    guard.require_a_pass()
    reports = guard.fix(run, options.jobs)
    status = present(reports, run, options, console, set(guard.held_back))
    if guard.held_back:
        console.say(
            f"Held back, as the guard command fails with their fixes: {plural(len(guard.held_back), 'file')}."
        )
        for location in guard.held_back:
            console.say(f"  {run.listing.target(location).path}")
        for line in exclusions(guard.held_back, run.linters.settings_of):
            console.say(line)
    return status

"""The first steps of every command that lints files."""

from hygiene.cli.head_start import begin_survey
from hygiene.cli.lint_options import LintOptions
from hygiene.files.discover import Request, discover
from hygiene.files.listing import Listing
from hygiene.lint.job import Job
from hygiene.lint.mode import Mode
from hygiene.lint.run import Run
from hygiene.output.console import Console
from hygiene.rules.selection import Selection

# Reading so few files takes less time than asking git about the whole tree.
_FEW_FILES = 200
_SMALL_SHARE = 0.25


def job_of(command: str, options: LintOptions) -> Job:
    selection = Selection.from_flags(options.select, options.extend_select, options.ignore)
    excerpts = options.output_format == "full"
    return Job(
        _mode(command, options),
        selection,
        options.unsafe_fixes,
        excerpts,
        options.verbose,
        uses_baseline=not options.no_baseline,
        strict=options.strict,
    )


def _mode(command: str, options: LintOptions) -> Mode:
    if command == "check":
        return Mode.CHECK
    if options.diff:
        return Mode.PROPOSE
    return Mode.PREPARE if options.staged or options.guard is not None else Mode.FIX


def start(job: Job, request: Request, console: Console, use_cache: bool) -> Run:
    uses_cache = use_cache and not (request.changed_lines or request.staged)
    survey = begin_survey() if uses_cache and request.everything else None
    listing = discover(request)
    if uses_cache and not survey and _is_much_of_the_tree(listing):
        survey = begin_survey()
    run = Run(job, listing)
    if survey:
        from hygiene.lint.cache import Cache

        run.cache = Cache.open(listing.root, survey)
    for warning in run.linters.check_before_starting().warnings:
        console.warn(warning)
    for notice in listing.notices:
        console.say(notice)
    _leave_to_the_system(run)
    return run


def _is_much_of_the_tree(listing: Listing) -> bool:
    index = listing.index(listing.root) if len(listing) > _FEW_FILES else None
    return index is not None and len(listing) > _SMALL_SHARE * index.file_count


def _leave_to_the_system(run: Run) -> None:
    """A cycle outlives `main`, which skips the last collection. Freeing each name would delay our exit."""
    cycle: list[object] = [run]
    cycle.append(cycle)

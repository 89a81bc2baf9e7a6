"""The first steps of every command that lints files."""

from hygiene.files.discover import Request, discover
from hygiene.lint.cache import Cache
from hygiene.lint.job import Job
from hygiene.lint.run import Run
from hygiene.output.console import Console


def start(job: Job, request: Request, console: Console, use_cache: bool) -> Run:
    is_whole_files = not (request.changed_lines or request.staged)
    cache = Cache.open() if use_cache and is_whole_files else None
    listing = discover(request)
    run = Run(job, listing, cache)
    for warning in run.linters.check_before_starting().settings.warnings:
        console.warn(warning)
    for notice in listing.notices:
        console.say(notice)
    if cache:
        cache.start(job, listing, run.linters.entries)
    return run

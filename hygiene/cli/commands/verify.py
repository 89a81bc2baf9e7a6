from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import chain

import click

from hygiene.cli.options import with_options
from hygiene.core.option import JOBS_OPTION
from hygiene.files.git import require_repository
from hygiene.files.git.blobs import Objects
from hygiene.lint.parallel import spread
from hygiene.output.console import Console
from hygiene.output.verdicts import as_json, as_text
from hygiene.verify.diff import changes, span_of
from hygiene.verify.verifier import Verified, Verifier, batches, failures, fetch_texts


@click.command("verify")
@click.argument("revisions", metavar="[REV | A..B]", required=False)
@click.option("--strict", is_flag=True, help="Also fail on files that are unproven.")
@click.option("--output-format", type=click.Choice(("full", "json")), default="full", show_default=True)
@with_options(JOBS_OPTION)
@click.option("-v", "--verbose", is_flag=True, help="Also list the files that are the same or unproven.")
def command(revisions: str | None, strict: bool, output_format: str, jobs: int | None, verbose: bool) -> int:
    """Show that a diff kept the meaning, or where it did not.

    Compares the working tree with HEAD or REV, or two commits. Each file is same, documentation,
    changed or unproven. Exits 1 if any is changed.
    """
    root = require_repository("there is no diff to verify")
    span, objects = span_of(root, revisions or ""), Objects(root)
    verifier = Verifier(objects, span)
    verifier.check_settings()
    files, console = changes(root, span), Console()
    fetch_texts(root, files)
    statuses = {0}

    def watched(results: Iterable[Verified]) -> Iterator[Verified]:
        for done, result in enumerate(results, 1):
            if result.failed:
                console.say(f"error: {result.change.path}: {result.outcome.reason}")
            fails = result.outcome.verdict in (("changed", "unproven") if strict else ("changed",))
            statuses.add(2 if result.failed else int(fails))
            console.progress(done, len(files))
            yield result

    with (
        closing(objects),
        closing(spread(verifier.verify_all, batches(files), jobs, 1, failures)) as verified,
    ):
        results = watched(chain.from_iterable(verified))
        title = f"hygiene verify {revisions or ''}".strip()
        console.write(as_json(results) if output_format == "json" else as_text(results, title, verbose))
    console.clear()
    return max(statuses)

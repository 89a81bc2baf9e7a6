"""`--staged`: judges the text in git's index, and fixes it there and in the working tree."""

from collections.abc import Generator

from hygiene.core.alignment import changes_by_fix, same_lines, split_lines
from hygiene.core.errors import MAX_FILE_BYTES, TOO_LARGE, HygieneError, describe_failure
from hygiene.core.report import Report
from hygiene.files.reading import Skip, read_file
from hygiene.files.target import Target
from hygiene.files.writing import replace_file
from hygiene.lint.mode import Mode
from hygiene.lint.run import Run


def staged_reports(run: Run) -> Generator[Report, None, None]:
    listing = run.listing
    index = listing.index(listing.root)
    assert index  # `discover` has asked for a repository
    targets = list(listing)
    plain = {each.location for each in targets if each.name in index and each.name not in index.skips}
    texts = index.read([each.name for each in targets if each.location in plain])
    reports = []
    for target in targets:
        data = next(texts) if target.location in plain else None
        if data is not None and len(data) > MAX_FILE_BYTES and b"\0" not in data:
            listing.errors[target.location] = TOO_LARGE
        reports.append(run.lint(target, data) or Report(target.path))
    fixes = {each.name: report.change for each, report in zip(targets, reports, strict=True) if report.change}
    if run.job.mode is not Mode.PREPARE or not fixes:
        yield from reports
        return
    index.stage({name: new for name, (_, new) in fixes.items()})
    reports = [_followed(run, target, report) for target, report in zip(targets, reports, strict=True)]
    index.refresh()
    yield from reports


def _followed(run: Run, target: Target, report: Report) -> Report:
    try:
        if report.change and not target.folder.skip:
            _fix_working_file(run, target, *report.change)
    except Skip:
        pass  # it is no longer there, or no longer a file
    except (OSError, HygieneError) as error:
        return report._replace(error=f"fixed in the index, but in the working tree {describe_failure(error)}")
    return report


def _fix_working_file(run: Run, target: Target, old: bytes, new: bytes) -> None:
    data, status = read_file(target.location)
    if data != old:
        # Unstaged edits can have made data of the same blanks, so those lines are judged again here.
        working = Target(target.folder, target.base, target.location, _lines_to_fix(old, new, data))
        report = run.lint(working, data)
        if report and report.error:
            raise HygieneError(report.error)
        if not report or not report.change:
            return
        new = report.change[1]
    replace_file(target.location, data, new, status)


def _lines_to_fix(old: bytes, new: bytes, working: bytes) -> set[int]:
    """The working file's lines, from 1, that were fixed in the index."""
    before = split_lines(old)
    # git may have converted the line endings.
    bare = ([line.rstrip(b"\r\n") for line in lines] for lines in (before, split_lines(working)))
    moved = same_lines(*bare)
    changed = (
        line for start, end, _, _ in changes_by_fix(before, split_lines(new)) for line in range(start, end)
    )
    return {moved[line] + 1 for line in changed if line in moved}

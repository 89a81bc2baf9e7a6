"""`--staged`: judges the text in git's index, and fixes it there and in the working tree."""

import re
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import takewhile

from hygiene.core.errors import TOO_LARGE, HygieneError, describe_failure
from hygiene.core.report import Report
from hygiene.files import git
from hygiene.files.git.blobs import Objects, fetch_missing
from hygiene.files.git.filters import text_filters_of, untouched
from hygiene.files.git.index import ask_ahead
from hygiene.files.git.trees import IndexTree
from hygiene.files.paths import folders_above
from hygiene.files.reading import Skip, is_oversized_text, read_file
from hygiene.files.target import Target
from hygiene.files.tree import DISK, judging
from hygiene.files.writing import replace_file
from hygiene.lint.mode import Mode
from hygiene.lint.run import Run
from hygiene.settings.policy import policy_for

_HIDDEN_EDITS = (
    "not fixed: lefthook has put its unstaged edits aside, and may fail to bring them back over a fix; "
    "run `hygiene fix --staged` yourself, and commit again"
)
_NOT_STAGED = "fixed, but not staged, as pre-commit could lose unstaged edits; `git add` it, and commit again"


@contextmanager
def judging_index() -> Iterator[IndexTree]:
    root = git.require_repository("nothing is staged")
    ask_ahead(root)
    with closing(Objects(root)) as objects, judging(tree := IndexTree(objects)):
        yield tree


def staged_reports(run: Run, tree: IndexTree, under_pre_commit: bool) -> list[Report]:
    root, index, targets = tree.root, tree.index, list(run.listing)
    plain = {each.name for each in targets if each.name in index and each.name not in index.skips}
    fetch_missing(root, [index.entry(name).hash for name in plain & index.flagged])  # outside a sparse cone
    filters = text_filters_of(root, plain)
    unedited = untouched(root, filters)
    reports = []
    for target in targets:
        data = tree.blob(target.name) if target.name in plain else None
        if data is not None and target.name in filters:
            reports.append(_lint_filtered(run, target, data, filters[target.name], target.name in unedited))
            continue
        if data is not None and is_oversized_text(data):
            run.listing.errors[target.location] = TOO_LARGE
        reports.append(run.lint(target, data) or Report(target.path))
    if run.job.mode is not Mode.PREPARE or not any(report.change for report in reports):
        return reports
    if under_pre_commit:
        # It restores unstaged edits over the index as it then is, and drops them all if they no longer fit.
        reports = [_followed(run, target, report) for target, report in zip(targets, reports, strict=True)]
        return _stopping_the_commit(reports, _NOT_STAGED)
    return _apply_fixes(run, targets, reports)


def _lint_filtered(run: Run, target: Target, stored: bytes, filter_name: str, is_untouched: bool) -> Report:
    """The working file stands in for the staged text. Only git can filter a fix to it."""
    cause = f"git stores it through the filter `{filter_name}`, which hygiene does not run"
    # Without the old text there is no telling which lines are new.
    working = Target(target.folder, target.base, target.location)
    try:
        _refuse_links(target)
        data, status = read_file(target.location)
        report = run.lint(working, data) or Report(target.path)
        if report.error or report.skipped:
            return report
        if not is_untouched and data != stored:
            if reason := policy_for(working, run.linters.settings_of(target.location)).binary:
                return Report(target.path, skipped=reason)
            advice = "`git add` all of it, or put the edits aside with `git stash --keep-index`"
            raise HygieneError(f"not checked: {cause}, and it may have unstaged edits; {advice}")
        if report.change and run.job.mode is Mode.PREPARE:
            replace_file(target.location, *report.change, status)
            error = f"fixed, but not staged: {cause}; `git add` it, and commit again"
            return report._replace(change=None, error=error)
        return report
    except Skip as reason:
        warning = f"{target.path}: not checked: {cause}, and there is no working file to read"
        return Report(target.path, skipped=str(reason), warnings=[warning] if str(reason) != "binary" else [])
    except (OSError, HygieneError) as error:
        return Report(target.path, error=describe_failure(error))


def _apply_fixes(run: Run, targets: Sequence[Target], reports: list[Report]) -> list[Report]:
    from hygiene.files.git.staging import Staging, command_blind_to_fixes, hidden_by_lefthook

    hidden = hidden_by_lefthook(run.listing.root)
    reports = [
        Report(each.path, error=_HIDDEN_EDITS) if report.change and each.name in hidden else report
        for each, report in zip(targets, reports, strict=True)
    ]
    texts = {
        each.name: report.change[1] for each, report in zip(targets, reports, strict=True) if report.change
    }
    staging = Staging(run.listing.root, texts)
    staging.stage()
    reports = [_followed(run, target, report) for target, report in zip(targets, reports, strict=True)]
    staging.refresh()
    if command := command_blind_to_fixes(run.listing.root):
        error = f"fixed and staged, but `{command}` would commit the old text; run `{command} --continue`"
        return _stopping_the_commit(reports, error)
    return reports


def _stopping_the_commit(reports: list[Report], error: str) -> list[Report]:
    """Each fixed file gets the error, unless it has its own."""
    return [each._replace(error=each.error or error) if each.change else each for each in reports]


def _followed(run: Run, target: Target, report: Report) -> Report:
    try:
        if report.change:
            _fix_working_file(run, target, *report.change)
    except Skip:
        pass  # it is no longer there, or no longer a file
    except (OSError, HygieneError) as error:
        return report._replace(error=f"fixed in the index, but in the working tree {describe_failure(error)}")
    return report


def _fix_working_file(run: Run, target: Target, old: bytes, new: bytes) -> None:
    _refuse_links(target)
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


def _refuse_links(target: Target) -> None:
    """A folder in the index can be a link on the disk."""
    if any(map(DISK.is_link, takewhile(target.root.__ne__, folders_above(target.location)))):
        raise Skip("symlink")


def _lines_to_fix(old: bytes, new: bytes, working: bytes) -> set[int]:
    """The working file's lines, from 1, that were fixed in the index."""
    from hygiene.core.alignment import changes_by_fix, same_lines, split_lines

    before = split_lines(old)
    moved = same_lines(_as_stored(before), _as_stored(split_lines(working)))
    changed = (
        line for start, end, _, _ in changes_by_fix(before, split_lines(new)) for line in range(start, end)
    )
    return {moved[line] + 1 for line in changed if line in moved}


def _as_stored(lines: list[bytes]) -> list[bytes]:
    """Without what a checkout may have written: line endings, and the hash of the `ident` attribute."""
    bare = (line.rstrip(b"\r\n") for line in lines)
    return [re.sub(rb"\$Id: [0-9a-f]+ \$", b"$Id$", line) if b"$Id: " in line else line for line in bare]

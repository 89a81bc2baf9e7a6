"""The output of `hygiene catch-up` and `hygiene blame-ignore`."""

from collections.abc import Iterator, Sequence

from hygiene.history.catch_up import Outcome
from hygiene.history.ignore_file import NAME
from hygiene.history.layout_commits import LayoutCommit
from hygiene.output.text import plural, printable, printable_path


def caught_up(outcome: Outcome, upstream: str, is_merge: bool) -> Iterator[str]:
    branch, upstream = printable(outcome.branch), printable(upstream)
    for commit in outcome.dropped:
        yield f"Dropped, as nothing is left of it: {printable(commit.title)}\n"
    if outcome.new_tip == outcome.old_tip:
        yield f"{branch} is up to date with {upstream}.\n"
    elif outcome.new_tip:
        done = f"Rebased {plural(outcome.commits, 'commit')} of {branch} onto {upstream}"
        done = f"Merged {upstream} into {branch}" if is_merge else done
        yield f"{done}. The old tip was {outcome.old_tip[:10]}.\n"
    else:
        command = "git merge" if is_merge else "git rebase"
        what = f"apply {printable(outcome.stopped_at.title)}" if outcome.stopped_at else f"merge {upstream}"
        yield f"Could not {what}\n"
        if outcome.conflicts:
            yield from (f"{printable_path(name)}: conflict\n" for name in outcome.conflicts)
        else:
            yield from (f"{printable(each)}\n" for each in outcome.remarks)
        yield f"Resolve each conflict, `git add` the files, and run `{command} --continue`.\n"
        yield f"`{command} --abort` returns to {outcome.old_tip[:10]}.\n"


def layout_commit(commit: LayoutCommit, is_listed: bool) -> Iterator[str]:
    files = plural(commit.files, "file")
    facts = f"{len(commit.faults):,} of {files} at fault" if commit.faults else files
    facts += ", already listed" if is_listed else ""
    verdict = "not clean" if commit.faults else "clean"
    yield f"{verdict}: {commit.hash} {printable(commit.subject)} ({facts})\n"
    for change, outcome, _ in commit.faults:
        place = printable_path(change.path) + (f":{outcome.line}" if outcome.line else "")
        if outcome.passes:
            why = "the words of a comment or of the documentation differ"
        else:
            why = outcome.verdict + (f" ({outcome.reason})" if outcome.reason else "")
        yield f"    {place}: {printable(why)}\n"


def lost_entries(entries: Sequence[str]) -> Iterator[str]:
    return (f"not in the history: {printable(each)} (listed in {NAME})\n" for each in entries)


def blame_summary(searched: int, new: int, is_written: bool) -> str:
    start = f"Searched {plural(searched, 'commit')}."
    if not new:
        return f"{start} There is nothing to add to {NAME}."
    return f"{start} Added {new:,} to {NAME}." if is_written else f"{start} --write adds {new:,} to {NAME}."

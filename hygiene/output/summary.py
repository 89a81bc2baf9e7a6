"""The closing lines of a run: what it did, what is left, and how to settle that."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from hygiene.files.paths import locate, relative_name
from hygiene.output.tally import Tally
from hygiene.output.text import plural, printable_path
from hygiene.settings.model import Settings

_MAX_NAMED = 10
# Nobody wants one of these kept, so the only advice is to mend it.
_ONLY_AN_EDIT_MENDS = {"conflict-marker", "unknown-suppression", "unused-suppression"}
_ABOUT_THE_PATH = {"case-conflict", "windows-name", "broken-symlink", "large-file"}

_NO_LINE_TO_MARK = {
    *("line-ending", "mixed-line-ending", "charset", "byte-order-mark"),
    *("broken-shebang", "executable-without-shebang", "shebang-not-executable"),
}


class Summary(NamedTuple):
    tally: Tally
    settings_of: Callable[[str], Settings]
    verb: str | None
    """What happened to the fixable findings; None if the run only checked."""
    files: str
    """The arguments that name the run's files, for the commands that we advise. Each follows a space."""
    rules: str
    paths: str
    verbose: bool

    def lines(self) -> Iterator[str]:
        if self.verb == "fixed":
            yield from self._changed_files()
        yield self._counts()
        yield from (f"  {line}" for line in (*self._not_reported(), *self._remedies()))
        if self.verb and self.files == " --all":
            yield from self._copies()

    def _changed_files(self) -> Iterator[str]:
        paths = self.tally.changed.values()
        yield from (
            f"Fixed {printable_path(path)}" for path in islice(paths, None if self.verbose else _MAX_NAMED)
        )
        if len(paths) > _MAX_NAMED and not self.verbose:
            yield f"and {len(paths) - _MAX_NAMED:,} more; `-v` names all."

    def _counts(self) -> str:
        tally = self.tally
        found = plural(tally.left.total(), "finding")
        if self.verb:
            fixed = f"{tally.by_rule['fixed'].total():,} {self.verb} in {plural(len(tally.changed), 'file')}"
            found = f"{fixed}, {tally.left.total():,} left"
        if tally.warnings:
            found += f" ({plural(tally.warnings, 'warning')})"
        failed = f", {tally.failed:,} failed" if tally.failed else ""
        counts = f"{found}, {tally.kept:,} kept as data, {tally.skipped.total():,} skipped{failed}"
        return f"Checked {plural(tally.checked, 'file')}: {counts}."

    def _not_reported(self) -> Iterator[str]:
        tally = self.tally
        if tally.recorded or tally.stale:
            stale = (
                f", and {tally.stale:,} stale, which `hygiene baseline --prune` drops" if tally.stale else ""
            )
            yield f"In the baseline: {tally.recorded:,} recorded{stale}."
        if tally.kept and "literal-trailing-whitespace" not in tally.by_rule["left"]:
            command = f"hygiene check --select literal-trailing-whitespace{self.files}"
            yield f"`{command}` lists the blanks that are data."
        if tally.skipped:
            commonest = sorted(tally.skipped.items(), key=lambda item: (-item[1], item[0]))
            reasons = ", ".join(f"{reason} ({count:,})" for reason, count in commonest)
            yield f"Skipped: {reasons}. `-v` lists them."

    def _remedies(self) -> Iterator[str]:
        tally, same = self.tally, self.rules + self.files
        if tally.left["safe"]:
            yield f"`hygiene fix{same}` fixes {tally.left['safe']:,}."
        if unsafe := tally.left["unsafe"]:
            yield f"`hygiene fix --diff --unsafe-fixes{same}` shows unsafe fixes for {unsafe:,}."
        may_stay = [rule for rule, _ in tally.for_a_person.most_common() if rule not in _ONLY_AN_EDIT_MENDS]
        if may_stay:
            yield f"Mend by hand what has no safe fix ({tally.for_a_person.total():,}). Failing that:"
            if rule := next((rule for rule in may_stay if rule not in _ABOUT_THE_PATH), None):
                verb, kept = ("ignore-file", "a file") if rule in _NO_LINE_TO_MARK else ("ignore", "a line")
                yield f"  a comment such as `hygiene: {verb}[{rule}]` keeps {kept} that is meant"
            if "--no-baseline" not in self.files.split():
                command = f"hygiene baseline{self.rules}{self.paths}"
                yield f"  `{command}` records the old ones, and only new ones fail"
        if tally.in_unknown_formats:
            from hygiene.output.advice import languages_for

            yield from languages_for(tally.in_unknown_formats, self.settings_of)

    def _copies(self) -> Iterator[str]:
        """The folders with fixes that look like other projects' code, where a fix hampers the next update."""
        if not self.tally.changed or self.tally.held_back:  # the guard gives an `exclude` of its own
            return
        from hygiene.files.roles.vendored import vendored_folder

        root = self.tally.root
        folders = [vendored_folder(relative_name(location, root)) for location in self.tally.changed]
        if copies := sorted({folder for folder in folders if folder}):
            from hygiene.output.advice import exclusions

            count = plural(len(folders) - folders.count(None), "file")
            yield f"  Fixes to {count} are in what may be copies of other projects: {', '.join(copies)}."
            yield from (
                f"  {line}" for line in exclusions([locate(root, each) for each in copies], self.settings_of)
            )

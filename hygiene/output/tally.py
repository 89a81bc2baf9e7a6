"""The counts of a run, and `--statistics`."""

from collections import Counter
from collections.abc import Container, Iterator

from hygiene.core.report import Report
from hygiene.files.paths import relative_name
from hygiene.output.text import printable_path

_ABOUT_BLANKS = frozenset(("trailing-whitespace", "missing-final-newline", "extra-final-newlines", "tab"))


class Tally:
    def __init__(self, root: str, held_back: Container[str]) -> None:
        """The files that the guard has held back get advice of their own."""
        self.root, self.held_back = root, held_back
        self.checked = self.kept = self.failed = self.warnings = self.failing = 0
        self.recorded = self.stale = 0
        """In the baseline."""
        self.changed: dict[str, str] = {}
        """From a location to the path that is shown."""
        self.left: Counter[str | None] = Counter()
        """By the kind of fix that they have."""
        self.skipped: Counter[str] = Counter()
        self.for_a_person: Counter[str] = Counter()
        """The findings that fail the run and have no safe fix, by rule."""
        self.in_unknown_formats: list[str] = []
        self.by_rule: dict[str, Counter[str]] = {"left": Counter(), "fixed": Counter()}
        self.by_folder: dict[str, Counter[str]] = {"left": Counter(), "fixed": Counter()}

    def add(self, report: Report) -> None:
        if report.error:
            self.failed += 1
        elif report.skipped:
            self.skipped[report.skipped] += report.files
        else:
            self.checked += report.files
            self.kept += report.kept
        if report.findings or report.fixed:
            top, slash, _ = relative_name(report.location, self.root).partition("/")
            folder = top + slash if slash else "./"
            if report.fixed:
                self.changed[report.location] = report.path
                for rule, count in report.fixed.items():
                    self._count("fixed", rule, folder, count)
            self._add_left(report, folder)

    def _add_left(self, report: Report, folder: str) -> None:
        kinds = Counter((each.rule, each.fix, each.is_warning, each.fails) for each in report.findings)
        for (rule, fix, is_warning, fails), count in kinds.items():
            self.left[fix] += count
            self._count("left", rule, folder, count)
            if is_warning:
                self.warnings += count
            if fails:
                self.failing += count
            if fails and fix != "safe" and report.location not in self.held_back:
                self.for_a_person[rule] += count
        if report.is_unknown_format and any(rule in _ABOUT_BLANKS for rule, *_ in kinds):
            self.in_unknown_formats.append(report.location)

    def _count(self, column: str, rule: str, folder: str, count: int) -> None:
        self.by_rule[column][rule] += count
        self.by_folder[column][folder] += count

    def statistics(self, columns: tuple[str, ...]) -> Iterator[str]:
        for title, counts in (("rule", self.by_rule), ("folder", self.by_folder)):
            totals = counts["left"] + counts["fixed"]
            if totals:
                yield (
                    "".join(f"{column if len(columns) > 1 else 'count':>8}" for column in columns)
                    + f"  {title}\n"
                )
            for key in sorted(totals, key=lambda key: (-totals[key], key)):
                yield (
                    "".join(f"{counts[column][key]:>8}" for column in columns) + f"  {printable_path(key)}\n"
                )

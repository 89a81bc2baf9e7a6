"""The counts of a run: its closing lines, and `--statistics`."""

from collections import Counter
from collections.abc import Callable, Container, Iterator

from hygiene.core.report import Report
from hygiene.files.paths import relative_name
from hygiene.output.text import plural, printable_path
from hygiene.settings.model import Settings

_ONLY_AN_EDIT_MENDS = ("conflict-marker", "case-conflict", "unknown-suppression", "unused-suppression")


class Tally:
    def __init__(self, root: str, settings_of: Callable[[str], Settings], held_back: Container[str]) -> None:
        """The files that the guard has held back get advice of their own."""
        self._root, self._held_back = root, held_back
        self._settings_of = settings_of
        self._unfixable: list[tuple[Report, Counter[str]]] = []
        self.checked = self.changed = self.kept = self.failed = 0
        self.left: Counter[str | None] = Counter()
        """By the kind of fix that they have."""
        self.skipped: Counter[str] = Counter()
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
            top, slash, _ = relative_name(report.location, self._root).partition("/")
            folder = top + slash if slash else "./"
            self.changed += bool(report.fixed)
            for rule, count in (report.fixed or {}).items():
                self._count("fixed", rule, folder, count)
            if report.findings:
                self._add_left(report, folder)

    def _add_left(self, report: Report, folder: str) -> None:
        unfixable: Counter[str] = Counter()
        for (rule, fix), count in Counter((each.rule, each.fix) for each in report.findings).items():
            self.left[fix] += count
            self._count("left", rule, folder, count)
            if fix != "safe" and rule not in _ONLY_AN_EDIT_MENDS:
                unfixable[rule] += count
        if unfixable and report.location not in self._held_back:
            self._unfixable.append((report._replace(findings=(), change=None), unfixable))

    def _count(self, column: str, rule: str, folder: str, count: int) -> None:
        self.by_rule[column][rule] += count
        self.by_folder[column][folder] += count

    def summary(self, verb: str | None) -> Iterator[str]:
        """`verb` is what happened to the fixable findings; None if the run only checked."""
        left = self.left.total()
        found = f"{plural(left, 'finding')}"
        if verb:
            fixed = self.by_rule["fixed"].total()
            found = f"{fixed:,} {verb} in {plural(self.changed, 'file')}, {left:,} left"
        failed = f", {self.failed:,} failed" if self.failed else ""
        counts = f"{found}, {self.kept:,} kept as data, {self.skipped.total():,} skipped{failed}"
        yield f"Checked {plural(self.checked, 'file')}: {counts}."
        if self.left["safe"]:
            yield f"  `hygiene fix` fixes {self.left['safe']:,}."
        if self.left["unsafe"]:
            yield f"  `hygiene fix --diff --unsafe-fixes` shows unsafe fixes for {self.left['unsafe']:,}."
        if self.kept and "literal-trailing-whitespace" not in self.by_rule["left"]:
            yield "  `hygiene check --select literal-trailing-whitespace` lists the blanks that are data."
        if self.skipped:
            commonest = sorted(self.skipped.items(), key=lambda item: (-item[1], item[0]))
            reasons = ", ".join(f"{reason} ({count:,})" for reason, count in commonest)
            yield f"  Skipped: {reasons}. `-v` lists them."
        if self._unfixable:
            from hygiene.output.advice import advice

            yield from advice(self._unfixable, self._settings_of)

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

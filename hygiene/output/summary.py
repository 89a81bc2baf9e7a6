"""The counts of a run: its closing lines, and `--statistics`."""

from collections import Counter
from collections.abc import Iterator

from hygiene.core.report import Report
from hygiene.output.text import plural, printable_path


class Tally:
    def __init__(self) -> None:
        self.checked = self.changed = self.kept = self.failed = 0
        self.left: Counter[str | None] = Counter()
        """By the kind of fix that they have."""
        self.skipped: Counter[str] = Counter()
        self.by_rule: dict[str, Counter[str]] = {"left": Counter(), "fixed": Counter()}
        self.by_folder: dict[str, Counter[str]] = {"left": Counter(), "fixed": Counter()}

    def add(self, report: Report, name: str) -> None:
        if report.error:
            self.failed += 1
        elif report.skipped:
            self.skipped[report.skipped] += 1
        else:
            self.checked += 1
            self.kept += report.kept
        if report.findings or report.fixed:
            folder = name.partition("/")[0] + "/" if "/" in name else "./"
            self.changed += bool(report.fixed)
            for finding in report.findings:
                self.left[finding.fix] += 1
                self._count("left", finding.rule, folder, 1)
            for rule, count in (report.fixed or {}).items():
                self._count("fixed", rule, folder, count)

    def _count(self, column: str, rule: str, folder: str, count: int) -> None:
        self.by_rule[column][rule] += count
        self.by_folder[column][folder] += count

    def summary(self, verb: str | None, kept_are_listed: bool) -> Iterator[str]:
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
        if self.kept and not kept_are_listed:
            yield "  `hygiene check --select literal-trailing-whitespace` lists the blanks that are data."
        if self.skipped:
            reasons = ", ".join(f"{reason} ({count:,})" for reason, count in self.skipped.most_common())
            yield f"  Skipped: {reasons}. `-v` lists them."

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

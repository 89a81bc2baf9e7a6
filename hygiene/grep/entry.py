"""One `grep_linter.py` entry: what it finds in a file, and its messages."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hygiene.engine import keeps_blocks
from hygiene.files.reading import read_file
from hygiene.files.target import Target
from hygiene.finding import WHITESPACE, apply_edits, merge_edits
from hygiene.grep.rule import GrepRule
from hygiene.languages import LANGUAGES
from hygiene.languages.detect import why_not_text
from hygiene.output.lintrunner import can_travel, message
from hygiene.report import Report, locate
from hygiene.settings import Settings
from hygiene.settings.policy import language_of, policy_for, skip_reason
from hygiene.source import Source

MAX_MESSAGES = 100
_TAB_INDENT = rb"(?m)^ *+\t[ \t]*+(?=[^\s#])"


class Entry(NamedTuple):
    rule: GrepRule
    scope: str
    code: str
    description: str
    settings: Settings

    def lint_file(self, target: Target) -> Report:
        data = read_file(target.location)[0]
        if b"\0" in data:
            return Report(target.path, skipped="binary")
        return self._lint(target, data) if self.rule.may_match(data) else Report(target.path)

    def _lint(self, target: Target, data: bytes) -> Report:
        policy = policy_for(target, self.settings)
        language = language_of(target.location, target.name, data, self.settings)
        hands_off = (
            skip_reason(target.attributes, self.settings) or target.attributes.get("whitespace") == "unset"
        )
        if why_not_text(data) or hands_off or self.scope == "all":
            language = LANGUAGES["data"]
        source = Source(data, target.name, language, policy.style)
        findings = self.rule.check(source)
        report = Report(target.path, list(locate(source, findings, excerpts=False)))
        if not findings or not self.rule.fix:
            return report
        edits = merge_edits(findings)
        new = apply_edits(data, edits)
        reindents = (
            language.name == "python"
            and (b"\t" in data or b"\t" in new)
            and re.findall(_TAB_INDENT, data) != re.findall(_TAB_INDENT, new)
        )
        only_whitespace = reindents and data.translate(None, WHITESPACE) == new.translate(None, WHITESPACE)
        withheld = (only_whitespace and not keeps_blocks(source, new)) or (not edits and self.scope != "all")
        return report if withheld else report._replace(change=(data, new))

    def messages(self, report: Report, path: str) -> Iterator[str]:
        if report.error:
            yield message(self.code, "file-access-error", f"{report.path}: {report.error}", path)
        description = self.description
        if report.findings and self.rule.fix:
            if not report.change or can_travel(report.change):
                yield message(self.code, self.rule.name, description, path, report.findings[0], report.change)
                return
            description += (
                "\nlintrunner cannot patch a file that is not UTF-8: edit it, or use `hygiene fix`."
            )
        for finding in report.findings[:MAX_MESSAGES]:
            yield message(self.code, self.rule.name, description, path, finding)
        if len(report.findings) > MAX_MESSAGES:
            text = f"File has {len(report.findings)} matches, only showing first {MAX_MESSAGES}"
            yield message(self.code, "too-many-matches", text, path, report.findings[MAX_MESSAGES])

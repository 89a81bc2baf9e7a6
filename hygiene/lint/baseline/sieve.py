"""Tells one file's new findings from those that the baseline records."""

from collections import Counter, defaultdict
from collections.abc import Collection, Container, Iterable, Iterator, Sequence

from hygiene.core.finding import Finding
from hygiene.core.report import AgainstBaseline
from hygiene.files.paths import relative_name
from hygiene.files.target import Target
from hygiene.languages.lines import line_end, line_start
from hygiene.languages.source import Source
from hygiene.lint.baseline.file import Baseline, Entries, key_of, rule_of


class Sieve:
    def __init__(self, baseline: Baseline, target: Target, once_a_file: Container[str]) -> None:
        """The rules in `once_a_file` report one line for all, so which line that is does not count."""
        self._baseline, self._target, self._once_a_file = baseline, target, once_a_file
        self._name = relative_name(target.location, baseline.folder)
        self._entries = baseline.entries(self._name)
        self._found: Entries = Counter()
        self.is_repeatable = True
        """False once the answer rests on more than the file and the baseline."""

    def new_among(self, source: Source, findings: Sequence[Finding]) -> Iterator[Finding]:
        keys = self._keys(source, findings)
        self._found = found = Counter(keys)
        if found and not self._entries and self._baseline.names:
            self._follow_rename(source.text)
        allowed = self._entries.copy()
        copies = {key for key, count in found.items() if 0 < allowed[key] < count}
        newest = self._newest_copies(source, findings, keys, copies) if copies else ()
        texts = None
        for index, (finding, key) in enumerate(zip(findings, keys, strict=True)):
            if key not in allowed:
                texts = {key.partition(" ")[2] for key in allowed} if texts is None else texts
                yield _sparing(texts, source, finding) if texts else finding
            elif index in newest:
                yield finding

    def outcome(self, rules: Container[str], is_recording: bool) -> AgainstBaseline | None:
        """For the findings that came last. `rules` are those whose silence shows that an entry is stale."""
        if not self._entries and not (is_recording and self._found):
            return None
        unused = self._entries - self._found
        return AgainstBaseline(
            self._name,
            (self._entries & self._found).total(),
            {key: count for key, count in unused.items() if rule_of(key) in rules},
            dict(self._found - self._entries) if is_recording else {},
        )

    def _keys(self, source: Source, findings: Iterable[Finding]) -> list[str]:
        text, keys = source.text, []
        start = end = content_end = -1
        of_this_line: dict[tuple[str, int], str] = {}
        for finding in findings:
            if finding.whole_file or finding.rule in self._once_a_file:
                keys.append(key_of(finding.rule, None))
                continue
            if not start <= finding.start <= end:
                start, end, content_end = _line_at(text, finding.start)
                of_this_line = {}
            # Trailing blanks count only for a finding in them, so a clean-up keeps the other entries.
            stop = max(content_end, min(finding.end, end - text.endswith(b"\r", start, end)))
            if (finding.rule, stop) not in of_this_line:
                of_this_line[finding.rule, stop] = key_of(finding.rule, text[start:stop])
            keys.append(of_this_line[finding.rule, stop])
        return keys

    def _follow_rename(self, text: bytes) -> None:
        from hygiene.lint.baseline.origins import former_name

        self.is_repeatable = False
        if name := former_name(self._baseline, self._target, text, self._found):
            self._name, self._entries = name, self._baseline.entries(name)

    def _newest_copies(
        self, source: Source, findings: Sequence[Finding], keys: Sequence[str], copies: Collection[str]
    ) -> set[int]:
        """Of findings that look alike, those that are too many. Without evidence they are the last."""
        from hygiene.lint.baseline.origins import lines_added_since

        self.is_repeatable = False
        candidates: dict[str, list[int]] = defaultdict(list)
        for index, key in enumerate(keys):
            if key in copies:
                candidates[key].append(index)
        excess = {key: len(indexes) - self._entries[key] for key, indexes in candidates.items()}
        newest: set[int] = set()

        def take(lines: Container[int] | None) -> bool:
            for key, indexes in candidates.items():
                for index in reversed(indexes):
                    is_among = lines is None or source.line_number(findings[index].start) in lines
                    if excess[key] and is_among and index not in newest:
                        newest.add(index)
                        excess[key] -= 1
            return not any(excess.values())

        if source.focus is None or not take(source.focus):
            added = lines_added_since(self._baseline, self._target, self._name, source.text)
            if not any(map(take, added)):
                take(None)
        return newest


def _line_at(text: bytes, offset: int) -> tuple[int, int, int]:
    """Where the line starts and ends, and where its trailing blanks start."""
    start, end = line_start(text, offset), line_end(text, offset)
    return start, end, start + len(text[start:end].rstrip(b" \t\r"))


def _sparing(recorded_texts: Container[str], source: Source, finding: Finding) -> Finding:
    """An edit of a line that is recorded for another rule would make that finding a new one."""
    for edit in finding.edits:
        start, _, content_end = _line_at(source.text, edit.start)
        if edit.start < content_end and key_of("", source.text[start:content_end])[1:] in recorded_texts:
            message = f"{finding.message} (the baseline records this line; `--no-baseline` fixes it)"
            return finding._replace(edits=(), message=message)
    return finding

"""Checks the tree before anything is written, keeps it green with a baseline, and says what changes."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence

from hygiene.files.target import Target
from hygiene.lint.baseline.file import Baseline, render, rule_of
from hygiene.rules.registry import GROUPS
from hygiene.setup.comparison import Comparison, Outcome
from hygiene.setup.layout import some_of
from hygiene.setup.project import Project
from hygiene.setup.settings_file import SettingsFile

_MAX_FOLDERS = 12
_MAX_ENTRIES = 100


def rehearse(
    project: Project,
    settings: SettingsFile,
    rules: Collection[str],
    targets: Iterable[Target],
    runners: Collection[str],
    was_checked: bool,
) -> Iterator[str]:
    """`rules` are new to the runners. Yields the notes."""
    comparison = Comparison(settings.text.parsed(), project.listing, rules, settings.carried, runners)
    planned = {document.path: document for document in project.changed}
    outcomes = []
    for target in targets:
        if target.location not in planned:
            outcomes.append(comparison.of_unchanged(target))
        elif data := planned[target.location].new:
            outcomes.append(comparison.of_planned(target, data))
    # Where nothing ran before, nothing was green, and the first fix mends the whitespace.
    recorded = rules if was_checked else GROUPS["regex"]
    yield from _newly_reported(outcomes, recorded)
    yield from _record(project, settings, outcomes, recorded)
    yield from _let_through(outcomes)
    if still := [each.name for each in outcomes if each.fails_still]:
        yield f"Failed before, and still does: {some_of(still)}."
    yield from (
        f"{each.name} cannot be checked, which fails the run: {each.error}" for each in outcomes if each.error
    )


def _newly_reported(outcomes: Iterable[Outcome], recorded: Collection[str]) -> Iterator[str]:
    names: dict[str, list[str]] = defaultdict(list)
    for outcome in outcomes:
        for rule in set(map(rule_of, outcome.newly)):
            names[rule].append(outcome.name)
    for rule in sorted(names):
        advice = "" if rule in recorded else " See `hygiene fix --all --diff`."
        yield f"Newly reported by `{rule}`: {some_of(names[rule])}.{advice}"


def _record(
    project: Project, settings: SettingsFile, outcomes: Iterable[Outcome], rules: Collection[str]
) -> Iterator[str]:
    baseline = Baseline.load(settings.folder)
    files = defaultdict(Counter, {name: baseline.entries(name) for name in baseline.names})
    added = 0
    for outcome in outcomes:
        entries = Counter({key: count for key, count in outcome.newly.items() if rule_of(key) in rules})
        if outcome.name.isprintable() and (crowded := _crowded_rules(entries)):  # TOML holds only text
            settings.text.ignore_in(outcome.name, crowded)
            entries = Counter({key: count for key, count in entries.items() if rule_of(key) not in crowded})
            yield f"{outcome.name} has too many findings to record, so `per-file-ignores` names it."
        files[outcome.name] += entries
        added += entries.total()
    if added:
        document = project.open(baseline.path)
        document.text = render(files)
        yield (
            f"{document.name} records {added:,} of these findings, so that the tree stays green. "
            "`hygiene check --all --no-baseline` shows them."
        )


def _crowded_rules(entries: Iterable[str]) -> list[str]:
    """Nobody reviews so many lines, and they show a file's form. Each regex finding is a fault of its own."""
    counts = Counter(rule for rule in map(rule_of, entries) if rule not in GROUPS["regex"])
    return [rule for rule, count in counts.items() if count > _MAX_ENTRIES]


def _let_through(outcomes: Iterable[Outcome]) -> Iterator[str]:
    labels: dict[str, dict[str, None]] = defaultdict(dict)
    names: dict[str, dict[str, None]] = defaultdict(dict)
    for outcome in outcomes:
        for label, reason in outcome.let_through:
            labels[reason][label] = names[reason][outcome.name] = None
    for reason in labels:
        yield f"Newly let through by {', '.join(labels[reason])} ({reason}):"
        yield from (f"  {line}" for line in _by_folder(list(names[reason])))
    if labels:
        yield "`hygiene files` lists each file with its role and the rules that read it."


def _by_folder(names: Sequence[str]) -> Iterator[str]:
    """Every file is counted, in the deepest folders that keep the list short."""
    for depth in range(max(1, *(name.count("/") for name in names)), 0, -1):
        folders: dict[str, list[str]] = defaultdict(list)
        for name in names:
            folders["/".join(name.split("/")[:-1][:depth]) or "."].append(name)
        if len(folders) <= _MAX_FOLDERS:
            break
    for folder, inside in sorted(folders.items()):
        yield f"{folder}/: {len(inside):,} files" if inside[1:] else inside[0]

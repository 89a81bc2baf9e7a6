"""The two kinds of run that users wait for: the one clean-up, and the everyday check."""

import json
import os
import subprocess
import sys
from collections import defaultdict
from itertools import product
from pathlib import Path
from statistics import median

import trees
from contenders import Bench
from timing import Contender, Measurement, measure

# Replacing a file costs more once it is on the disk, as its blocks must then be freed.
_STATES = ("fresh", "flushed")
_PROBE = "probe.c"


def clean_up(bench: Bench, master: Path, runs: int, only: list[str] | None) -> None:
    """Each tool fixes a new copy of the tree as it is."""
    tree, output = bench.scratch / "tree", bench.scratch / "output"
    entries = _chosen(bench.on_a_dirty_tree(trees.text_files(master)), only)
    samples: dict[tuple[str, str], list[Measurement]] = defaultdict(list)
    effects: dict[str, str] = {}
    for run, state, (key, contender) in product(range(runs), _STATES, entries.items()):
        print(f"run {run + 1}, {state}: {contender.name}", file=sys.stderr)
        trees.restore(master, tree, flush=state == "flushed")
        samples[key, state].append(measure(contender, tree, output))
        if not (edited := trees.count_edited(tree)):
            sys.exit(f"{contender.name} edited no file, so its time would say nothing.")
        if key not in effects:
            effects[key] = f"{edited} | {_count_damaged(bench, tree)}"
    times = {key: median(each.seconds for each in measured) for key, measured in samples.items()}
    print(
        "| Tool | Fresh | Flushed | Peak memory | Files edited | Files damaged |\n|---|--:|--:|--:|--:|--:|"
    )
    for key, contender in entries.items():
        medians = " | ".join(f"{times[key, state]:.3f} s" for state in _STATES)
        peak = max(each.megabytes for state in _STATES for each in samples[key, state])
        print(f"| {contender.name} | {medians} | {peak:.0f} MB | {effects[key]} |")


def everyday(
    bench: Bench, tree: Path, runs: int, only: list[str] | None, parts: list[str], commit: list[str] | None
) -> None:
    """Each tool checks the tree, which prek has cleaned. Each table is in multiples of its first row."""
    (tree / _PROBE).write_text("int probe;\n")
    trees.commit(tree)
    measure(bench.prek(), tree, bench.scratch / "output")
    trees.commit(tree)
    os.sync()
    if "check" in parts:
        _compare(bench, tree, runs, _chosen(bench.on_a_clean_tree(), only), _PROBE)
    if "commit" in parts:
        names = commit or trees.typical_commit(tree, trees.text_files(tree))
        print(f"The commit: {', '.join(names)}\n")
        for name in names:
            (tree / name).write_bytes((tree / name).read_bytes() + b"\nedited\n")
        _compare(bench, tree, runs, bench.on_a_commit(names), names[0])
        trees.commit(tree)
    if "runners" in parts:
        # These hooks fix, and each finds a little in what prek has left.
        for contender in bench.through_pre_commit().values():
            measure(contender, tree, bench.scratch / "output")
        trees.commit(tree)
        _compare(bench, tree, runs, _chosen(bench.through_pre_commit(), only), _PROBE)
        _compare(bench, tree, runs, _chosen(bench.through_lintrunner(), only), _PROBE)


def _compare(bench: Bench, tree: Path, runs: int, entries: dict[str, Contender], probe: str) -> None:
    output = bench.scratch / "output"
    for contender in entries.values():
        _require_that_it_works(contender, tree, output, probe)
    samples: dict[str, list[Measurement]] = defaultdict(list)
    for run, (key, contender) in product(range(runs + 1), entries.items()):
        print(f"run {run}: {contender.name}", file=sys.stderr)
        measured = measure(contender, tree, output)
        if run:  # the run before the first fills the caches
            samples[key].append(measured)
    if trees.count_edited(tree):
        sys.exit("A tool edited the clean tree, so the tools were not timed on the same files.")
    times = {key: median(each.seconds for each in measured) for key, measured in samples.items()}
    first = next(iter(times.values()))
    print("| Run | Time | Times the first row | Peak memory |\n|---|--:|--:|--:|")
    for key, contender in entries.items():
        peak = max(each.megabytes for each in samples[key])
        print(f"| {contender.name} | {times[key]:.3f} s | {times[key] / first:.2f} | {peak:.0f} MB |")
    print(flush=True)


def _require_that_it_works(contender: Contender, tree: Path, output: Path, probe: str) -> None:
    """On a clean tree a tool that does nothing looks the best, so each must first find a planted blank."""
    measure(contender, tree, output)
    clean = (tree / probe).read_bytes()
    faulty = clean[:-1] + b" \n"
    (tree / probe).write_bytes(faulty)
    measure(contender, tree, output)
    if (tree / probe).read_bytes() == faulty and probe.encode() not in output.read_bytes():
        sys.exit(f"{contender.name} missed the blank in {probe}, so its time would say nothing.")
    (tree / probe).write_bytes(clean)


def _chosen(entries: dict[str, Contender], only: list[str] | None) -> dict[str, Contender]:
    return {key: each for key, each in entries.items() if not only or key in only}


def _count_damaged(bench: Bench, tree: Path) -> int:
    command = [str(bench.tools / "hygiene"), "verify", "--output-format=json"]
    done = subprocess.run(command, cwd=tree, capture_output=True)
    return sum(file["verdict"] == "changed" for file in json.loads(done.stdout))

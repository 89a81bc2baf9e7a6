"""Times hygiene beside its peers on a git tree, and counts the files that each tool damages."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from itertools import product
from pathlib import Path
from statistics import median
from typing import NamedTuple

from contenders import PEERS, RATIOS, Contender, contenders

PROJECT = Path(__file__).resolve().parent.parent
# Replacing a file costs more once it is on the disk, as its blocks must then be freed.
STATES = ("fresh", "flushed")


class Measurement(NamedTuple):
    seconds: float
    megabytes: float


def git(tree: Path, *arguments: str) -> str:
    identity = ("-c", "user.name=benchmark", "-c", "user.email=benchmark@example.com", "-c", "gc.auto=0")
    return os.fsdecode(subprocess.check_output(["git", *identity, *arguments], cwd=tree))


def install() -> Path:
    """hygiene as a user has it, with compiled modules, beside the peers."""
    environment = PROJECT / ".venv-benchmark"
    if not environment.exists():
        subprocess.run([sys.executable, "-m", "venv", environment], check=True)
    subprocess.run([environment / "bin/pip", "install", "--quiet", PROJECT, *PEERS], check=True)
    return environment / "bin"


def export(tree: Path, target: Path, copies: int) -> None:
    """The tracked files, in a repository without history."""
    for copy in range(copies):
        git(tree, "checkout-index", "--all", f"--prefix={target}/{f'copy{copy}/' if copies > 1 else ''}")
    for arguments in (("init", "-q"), ("add", "-Af"), ("commit", "-qm", "Export")):
        git(target, *arguments)


def text_files(tree: Path) -> list[str]:
    entries = (entry.partition("\t") for entry in git(tree, "ls-files", "--eol", "-z").split("\0")[:-1])
    return [name for facts, _, name in entries if "i/-text" not in facts and not (tree / name).is_symlink()]


def typical_clean_file(tree: Path, names: list[str]) -> str:
    def is_clean(data: bytes) -> bool:
        return data == data.rstrip() + b"\n" and not any(fault in data for fault in (b" \n", b"\t\n", b"\r"))

    clean = sorted(
        (name for name in names if is_clean((tree / name).read_bytes())),
        key=lambda name: (tree / name).stat().st_size,
    )
    if not clean:
        sys.exit("The tree has no clean file to time.")
    return clean[len(clean) // 2]


def measure(contender: Contender, tree: Path, output: Path) -> Measurement:
    seconds = peak = 0.0
    errors, result = output.with_suffix(".errors"), output.with_suffix(".result")
    stopwatch = [sys.executable, "-IS", str(PROJECT / "benchmarks/stopwatch.py"), str(result)]
    for command in contender.commands:
        with output.open("wb") as stdout, errors.open("wb") as stderr:
            subprocess.run(
                [*stopwatch, *command],
                cwd=tree,
                stdin=subprocess.DEVNULL,
                stdout=stdout,
                stderr=stderr,
                check=True,
            )
        status, elapsed, megabytes = map(float, result.read_text().split())
        if status not in contender.statuses:
            sys.exit(f"{contender.name} failed:\n{errors.read_text(errors='replace')[-2000:]}")
        seconds, peak = seconds + elapsed, max(peak, megabytes)
    if contender.finish:
        contender.finish(tree, output)
    return Measurement(seconds, peak)


def restore(master: Path, tree: Path, state: str) -> None:
    shutil.rmtree(tree, ignore_errors=True)
    subprocess.run(["cp", "-RPp", master, tree], check=True)
    git(tree, "update-index", "-q", "--refresh")
    if state == "flushed":
        os.sync()


def count_damaged(tools: Path, tree: Path) -> int:
    done = subprocess.run(
        [tools / "hygiene", "verify", "--output-format=json"], cwd=tree, capture_output=True
    )
    return sum(file["verdict"] == "changed" for file in json.loads(done.stdout))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tree", type=Path, help="a git repository; it is only read")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--copies", type=int, default=1, help="multiply the tree")
    parser.add_argument("--only", help="keys from contenders.py, separated by commas")
    parser.add_argument(
        "--grep-linter", type=Path, help="PyTorch's script [default: the tree's own, which is run]"
    )
    options = parser.parse_args()
    grep_linter = (options.grep_linter or options.tree / "tools/linter/adapters/grep_linter.py").resolve()
    tools = install()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        master, tree = scratch / "master", scratch / "tree"
        os.environ["PREK_HOME"] = str(scratch / "prek")
        export(options.tree, master, options.copies)
        names = text_files(master)
        entries = contenders(
            tools,
            scratch,
            names,
            typical_clean_file(master, names),
            grep_linter if grep_linter.exists() else None,
        )
        entries = {
            key: each for key, each in entries.items() if not options.only or key in options.only.split(",")
        }
        samples: dict[tuple[str, str], list[Measurement]] = defaultdict(list)
        effects: dict[str, tuple[int, int]] = {}
        for run, state, (key, contender) in product(range(options.runs), STATES, entries.items()):
            print(f"run {run + 1}, {state}: {contender.name}", file=sys.stderr)
            restore(master, tree, state)
            samples[key, state].append(measure(contender, tree, scratch / "output"))
            edited = git(tree, "diff", "--name-only", "-z").count("\0")
            if bool(edited) == contender.on_clean_file:
                sys.exit(f"{contender.name} edited {edited} files, so its time would say nothing.")
            if key not in effects:
                effects[key] = edited, count_damaged(tools, tree)
    report(entries, samples, effects, len(names))


def report(
    entries: dict[str, Contender],
    samples: dict[tuple[str, str], list[Measurement]],
    effects: dict[str, tuple[int, int]],
    files: int,
) -> None:
    times = {key: median(each.seconds for each in runs) for key, runs in samples.items()}
    print(f"{files:,} text files, {os.cpu_count()} cores, Python {sys.version.split()[0]}\n")
    print("| Tool | Fresh | Flushed | Peak memory | Files edited | Files damaged |")
    print("|---|--:|--:|--:|--:|--:|")
    for key, contender in entries.items():
        medians = " | ".join(f"{times[key, state]:.3f} s" for state in STATES)
        peak = max(each.megabytes for state in STATES for each in samples[key, state])
        edited, damaged = effects[key]
        print(f"| {contender.name} | {medians} | {peak:.0f} MB | {edited} | {damaged} |")
    print("\n| Ours | Against | Target | Fresh | Flushed |\n|---|---|--:|--:|--:|")
    for ours, peer, target in RATIOS:
        if ours in entries and peer in entries:
            ratios = [times[ours, state] / times[peer, state] for state in STATES]
            verdicts = " | ".join(f"{ratio:.3f}{' (missed)' * (ratio > target)}" for ratio in ratios)
            print(f"| {entries[ours].name} | {entries[peer].name} | {target:.3f} | {verdicts} |")


if __name__ == "__main__":
    main()

"""Times hygiene beside its peers on a git tree."""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import suites
import trees
from contenders import PEERS, Bench

PROJECT = Path(__file__).resolve().parent.parent
PARTS = ("fix", "check", "commit", "runners")


def install() -> Path:
    """hygiene as a user has it, with compiled modules, beside the peers."""
    environment = PROJECT / ".venv-benchmark"
    if not environment.exists():
        subprocess.run([sys.executable, "-m", "venv", environment], check=True)
    subprocess.run([environment / "bin/pip", "install", "--quiet", PROJECT, *PEERS], check=True)
    return environment / "bin"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tree", type=Path, help="a git repository; it is only read")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--copies", type=int, default=1, help="multiply the tree")
    parser.add_argument("--commit", nargs="+", help="the files of the commit [default: typical ones]")
    parser.add_argument("--only", nargs="+", help="keys from contenders.py")
    parser.add_argument(
        "--adapters", type=Path, help="PyTorch's linters [default: the tree's own, which are run]"
    )
    options = parser.parse_args()
    adapters = (options.adapters or options.tree / "tools/linter/adapters").resolve()
    tools = install()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        bench = Bench(tools, scratch, adapters if (adapters / "grep_linter.py").exists() else None)
        os.environ.update(PREK_HOME=str(scratch / "prek"), PRE_COMMIT_HOME=str(scratch / "pre-commit"))
        os.environ.pop("HYGIENE_NO_CACHE", None)
        master = scratch / "master"
        trees.export(options.tree, master, options.copies)
        files = trees.git(master, "ls-files", "-z").count("\0")
        print(f"{files:,} files, {os.cpu_count()} cores, Python {sys.version.split()[0]}\n", flush=True)
        if "fix" in options.parts:
            suites.clean_up(bench, master, options.runs, options.only)
            print(flush=True)
        if set(options.parts) != {"fix"}:
            suites.everyday(bench, master, options.runs, options.only, options.parts, options.commit)


if __name__ == "__main__":
    main()

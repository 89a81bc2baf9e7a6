"""Makes the copies of a tree that the tools run on."""

import os
import shutil
import subprocess
from pathlib import Path


def git(tree: Path, *arguments: str) -> str:
    identity = ("-c", "user.name=benchmark", "-c", "user.email=benchmark@example.com", "-c", "gc.auto=0")
    return os.fsdecode(subprocess.check_output(["git", *identity, *arguments], cwd=tree))


def export(tree: Path, target: Path, copies: int) -> None:
    """The tracked files, in a repository without history."""
    for copy in range(copies):
        git(tree, "checkout-index", "--all", f"--prefix={target}/{f'copy{copy}/' if copies > 1 else ''}")
    git(target, "init", "-q")
    commit(target)


def commit(tree: Path) -> None:
    git(tree, "-c", "core.safecrlf=false", "add", "-Af")
    git(tree, "commit", "-qm", "Export", "--allow-empty")


def restore(master: Path, tree: Path, flush: bool) -> None:
    shutil.rmtree(tree, ignore_errors=True)
    subprocess.run(["cp", "-RPp", master, tree], check=True)
    git(tree, "update-index", "-q", "--refresh")
    if flush:
        os.sync()


def count_edited(tree: Path) -> int:
    return git(tree, "diff", "--name-only", "-z").count("\0")


def text_files(tree: Path) -> list[str]:
    entries = (entry.partition("\t") for entry in git(tree, "ls-files", "--eol", "-z").split("\0")[:-1])
    return [name for facts, _, name in entries if "i/-text" not in facts and not (tree / name).is_symlink()]


def typical_clean_file(tree: Path, names: list[str]) -> str:
    def is_clean(data: bytes) -> bool:
        return data == data.rstrip() + b"\n" and not any(fault in data for fault in (b" \n", b"\t\n", b"\r"))

    sources = (name for name in names if name.endswith((".py", ".c", ".cpp")) and "test" not in name.lower())
    clean = [name for name in sources if is_clean((tree / name).read_bytes())]
    if not clean:
        raise SystemExit("The tree has no clean source file to time.")
    return sorted(clean, key=lambda name: (tree / name).stat().st_size)[len(clean) // 2]

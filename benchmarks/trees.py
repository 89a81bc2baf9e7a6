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


def clone_with_cache(tree: Path, clone: Path) -> None:
    shutil.rmtree(clone, ignore_errors=True)
    git(tree, "clone", "-q", ".", str(clone))
    for name in (".git/hygiene-cache", *git(tree, "diff", "--name-only", "-z").split("\0")[:-1]):
        shutil.copyfile(tree / name, clone / name)
    os.sync()


def save_and_stage(tree: Path, names: list[str]) -> None:
    for name in names:
        (tree / name).write_bytes((tree / name).read_bytes())
    git(tree, "add", "--", *names)


def typical_commit(tree: Path, names: list[str]) -> list[str]:
    """Of each kind that the tree has, the file of median size outside the tests and exempt code."""
    exempt = set(git(tree, "ls-files", "-z", ":(attr:-whitespace)").split("\0"))
    names = [name for name in names if name not in exempt and "test" not in name.lower()]
    chosen = []
    for kind in ((".cxx", ".cpp", ".c"), (".h",), (".cmake",), (".py",), (".rst", ".md")):
        files = [name for name in names if name.endswith(kind)]
        files.sort(key=lambda name: (tree / name).stat().st_size)
        chosen += files[len(files) // 2 :][:1]
    if not chosen:
        raise SystemExit("The tree has no source file to time.")
    return chosen

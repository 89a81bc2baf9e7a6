"""The hook, in random mixes of the states that repositories live in.

Each commit is also made without the hook, in a copy. The two may differ only by the fixes.
"""

import os
import random
import re
import shutil

import pytest
from support import Repository

SEEDS = range(int(os.environ.get("FUZZ_EXAMPLES", 0)) // 25 or 3)
COMMITS = 4
FILTERED = "in/secret.py"
# None sorts after `out`: git fails to expand a sparse folder that ends its index.
EDITED = ["main.py", "-a b,é.py", "in/a.py", "in/crlf.py", "in/auto.py", "in/deep/b.py", FILTERED]
MERGED = ["in/theirs.py", "out/b.py", "out/deep/c.py"]
KEPT = ["out/kept/k.py", "out/loose/e.py"]  # by settings that a sparse checkout leaves out
FILES = {
    **dict.fromkeys(EDITED + MERGED + KEPT, "first = 1\nlast = 1\n"),
    ".gitattributes": "crlf.py eol=crlf\nauto.py text=auto\nsecret.py filter=b64 -text\n",
    "out/kept/hygiene.toml": 'exclude = ["k.py"]\n',
    "out/loose/.editorconfig": "[*]\ntrim_trailing_whitespace = false\n",
}
FILTER = {"filter.b64.clean": "base64", "filter.b64.smudge": "base64 -d", "filter.b64.required": "true"}
SETTINGS = [
    "core.autocrlf=true",
    "core.autocrlf=input",
    "core.eol=crlf",
    "index.version=4",
    "core.trustctime=false",
    "core.splitIndex=true",
    "core.untrackedCache=true",
]


def fixed(line):
    return re.sub(rb" (?=\r?\n)", b"", line)


def text(repo, revision, name):
    return repo.git("cat-file", "--filters", f"{revision}:{name}").replace(b"\r", b"").splitlines(True)


def stored_endings(repo):
    return [line.split()[0] for line in repo.git("ls-files", "--eol").splitlines()]


def working(repo):
    return {name: repo.read(name).splitlines(True) for name in FILES if (repo.path / name).exists()}


class Walk:
    def __init__(self, origin, seed):
        self.origin, self.rng, self.lines = origin, random.Random(seed), 0
        rng = self.rng
        for key, value in {**FILTER, "uploadpack.allowFilter": "true"}.items():
            origin.git("config", key, value)
        origin.commit(FILES)
        settings = [f"{key}={value}" for key, value in FILTER.items()] + rng.sample(
            SETTINGS, rng.randrange(3)
        )
        options = [f"--config={each}" for each in settings] + rng.choice([[], ["--filter=blob:none"]])
        is_sparse = rng.random() < 0.7
        origin.git(
            "clone", "-q", *options, *(["--sparse"] if is_sparse else []), origin.path.as_uri(), "../ours"
        )
        self.repo = repo = Repository(origin.path.parent / "ours")
        if is_sparse:
            # git itself breaks an index that is both split and sparse.
            is_short = rng.random() < 0.6 and "core.splitIndex=true" not in settings
            repo.git("sparse-checkout", "set", "--sparse-index" if is_short else "--no-sparse-index", "in")
        repo.write({".git/hooks/pre-commit": "#!/bin/sh\nexec hygiene fix --staged\n"})
        (repo.path / ".git/hooks/pre-commit").chmod(0o755)

    def add_line(self, repo, name):
        lines = repo.read(name).splitlines(True)
        self.lines += 1
        ending = b"\r\n" if lines[0].endswith(b"\r\n") else b"\n"
        lines.insert(self.rng.randint(0, len(lines)), b"line%d = 1 %b" % (self.lines, ending))
        repo.write({name: b"".join(lines)})

    def edit(self):
        name = self.rng.choice(EDITED)
        self.add_line(self.repo, name)
        return name

    def stage(self):
        name = self.edit()
        self.repo.run("git", "add", "--", name)  # git may refuse a flagged file
        return name

    def stage_a_part(self):
        self.add_line(self.repo, self.stage())

    def flag(self):
        name = self.rng.choice([self.stage, self.edit])()
        flag = self.rng.choice(["skip-worktree", "assume-unchanged"])
        if name != FILTERED:
            self.repo.git("update-index", self.rng.choice(["--", "--", "--no-"]) + flag, "--", name)
            self.add_line(self.repo, name)

    def merge(self):
        """git refuses it unless the index is as HEAD."""
        for name in self.rng.sample(MERGED + KEPT, 3):
            self.add_line(self.origin, name)
        self.origin.commit()
        self.repo.git("fetch", "-q")
        how = self.rng.choice([["--squash"], ["--no-commit", "--no-ff"]])
        self.repo.run("git", "merge", "-Xtheirs", *how, "origin/main")

    def commit(self, *arguments, is_retry=False):
        repo, twin = self.repo, Repository(self.repo.path.parent / "twin")
        shutil.rmtree(twin.path, ignore_errors=True)
        shutil.copytree(repo.path, twin.path)
        head, before = repo.git("rev-parse", "HEAD"), working(repo)
        command = ("commit", "--allow-empty", "-m", "step", *arguments)
        if twin.run("git", *command[:1], "--no-verify", *command[1:]).returncode:
            assert "--" in arguments  # git takes no names in a merge, nor those of some flagged files
            return
        done = repo.run("git", *command)
        repo.git("write-tree")  # or `fsck` misses the trees that it makes itself to expand a sparse index
        repo.git("fsck", "--strict")
        if done.returncode:
            assert re.search(f"error: {FILTERED}: .* filter `b64`.*`git add`", done.err), done.err
            assert repo.git("rev-parse", "HEAD") == head
            assert {name: list(map(fixed, lines)) for name, lines in working(repo).items()} == {
                name: list(map(fixed, lines)) for name, lines in before.items()
            }
            if "not checked" in done.err:
                assert working(repo)[FILTERED] == before[FILTERED]
            repo.git("add", FILTERED)
            return self.commit(*arguments, is_retry=True)
        # The attempt that was stopped may have fixed working files, of which only the hook stages the fixes.
        assert is_retry or repo.git("status", "--short") == twin.git("status", "--short")
        self.compare(twin, before)

    def compare(self, twin, before):
        repo, after = self.repo, working(self.repo)
        for listing in (["ls-files", "-v"], ["ls-tree", "-rt", "--name-only", "HEAD"]):
            assert repo.git(*listing) == twin.git(*listing)
        assert stored_endings(repo) == stored_endings(twin)
        assert after.keys() == before.keys()
        # What a merge takes from the other side is not ours to fix.
        changed = twin.git("diff-tree", "-r", "-c", "-z", "--name-only", "HEAD").decode().split("\0")
        for name in EDITED + MERGED + KEPT:
            unfixed = text(twin, "HEAD", name)
            committed = set(unfixed) if name in changed and name not in KEPT else set()

            def expected(lines, committed=committed):
                return [fixed(line) if line.replace(b"\r", b"") in committed else line for line in lines]

            assert text(repo, "HEAD", name) == expected(unfixed), name
            assert text(repo, "", name) == expected(text(twin, "", name)), name
            assert after.get(name, []) == expected(before.get(name, [])), name


@pytest.mark.parametrize("seed", SEEDS)
def test_the_hook_changes_nothing_but_the_faults(repo, seed):
    walk = Walk(repo, seed)
    rng = walk.rng
    for _ in range(COMMITS):
        if rng.random() < 0.4:
            walk.merge()
        for _ in range(rng.randint(1, 4)):
            rng.choice([walk.edit, walk.stage, walk.stage, walk.stage_a_part, walk.flag])()
        named = rng.sample(EDITED, 3)
        walk.commit(*rng.choice([[], [], ["--all"], ["--", *named], ["--include", "--", *named]]))

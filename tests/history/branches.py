"""Repositories with a clean-up on `main` and a branch from before it."""

OLD = "".join(f"x{number} = 1 \n" for number in range(12))
CLEAN = OLD.replace(" \n", "\n")


def edited(text, number, value=2):
    return text.replace(f"x{number} = 1", f"x{number} = {value}")


def fork(repo, base, *commits):
    """Leaves `topic` with these commits, and `main` checked out. None deletes a file."""
    repo.commit(base)
    repo.git("checkout", "-qb", "topic")
    for files in commits:
        commit(repo, files)
    repo.git("checkout", "-q", "main")


def change(repo, files):
    for name in [name for name, text in files.items() if text is None]:
        repo.git("rm", "-q", name)
    repo.write({name: text for name, text in files.items() if text is not None})


def commit(repo, files):
    change(repo, files)
    repo.commit()


def clean_up(repo, files=None):
    change(repo, files or {})
    repo.hygiene("fix", "--all")
    repo.commit()


def catch_up(repo, *options, status=0, **more):
    repo.git("checkout", "-q", "topic")
    return repo.hygiene("catch-up", *options, "main", status=status, **more)


def rev(repo, name="HEAD"):
    return repo.git("rev-parse", name).decode().strip()


def shown(repo, name, revision="HEAD"):
    return repo.git("show", f"{revision}:{name}").decode()


def files_in(repo, revision="HEAD"):
    names = repo.git("ls-tree", "-rz", "--name-only", revision).decode().split("\0")[:-1]
    return {name: shown(repo, name, revision) for name in names}


def is_at_rest(repo):
    """On the branch, with nothing uncommitted and nothing under way."""
    under_way = [each for each in ("rebase-merge", "MERGE_HEAD") if (repo.path / ".git" / each).exists()]
    return not under_way and repo.git("status", "--porcelain", "-b") == b"## topic\n"

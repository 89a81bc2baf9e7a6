"""`hygiene blame-ignore`."""

import re

import pytest
from branches import commit, rev

FILE = ".git-blame-ignore-revs"
NAMES = [f"m{number}.py" for number in range(10)]
OLD = dict.fromkeys(NAMES, "x=f( 'a',u'b' ) \n# a note\n")
FORMATTED = dict.fromkeys(NAMES, 'x = f(\n    "a",\n    "b",\n)\n# a note\n')


def verdicts(repo, *arguments):
    done = repo.hygiene("blame-ignore", *arguments, status=0)
    return re.findall(r"(?m)^(\w[\w ]*): (\w+)", done.out), re.findall(r"(?m)^    ([\w.]+)", done.out)


@pytest.mark.parametrize(
    ("old", "new", "verdict", "faults"),
    [
        ({}, {}, "clean", []),
        ({"Makefile": "# a \nall:\n"}, {"Makefile": "# a\nall:\n"}, "clean", []),
        ({"Makefile": "A = a \n"}, {"Makefile": "A = a\n"}, "not clean", ["Makefile"]),
        ({"s.py": 's = """a \n"""\n'}, {"s.py": 's = """a\n"""\n'}, "not clean", ["s.py"]),
        ({"c.py": "# old\n"}, {"c.py": "# new\n", "new.py": "y\n"}, "not clean", ["c.py", "new.py"]),
        ({}, {"m0.py": OLD["m0.py"]}, None, []),
        ({}, dict.fromkeys(NAMES[:3], "x = 2\n"), None, []),
        ({}, dict.fromkeys(NAMES[:3], "x=f( 'a ',u'b' ) \n# a note\n"), None, []),
        ({}, dict.fromkeys(NAMES[:3]), None, []),
    ],
)
def test_only_a_proven_commit_is_written(repo, old, new, verdict, faults):
    repo.commit({**OLD, **old})
    commit(repo, {**FORMATTED, **new})
    assert verdicts(repo, "--write") == ([(verdict, rev(repo))] if verdict else [], faults)
    if verdict == "clean":
        assert repo.read(FILE).decode() == f"# change\n{rev(repo)}\n"
    else:
        assert not (repo.path / FILE).exists()


def test_a_clean_up_that_prunes_the_baseline_is_clean(repo):
    repo.commit(OLD)
    repo.hygiene("baseline", status=0)
    repo.commit()
    repo.hygiene("fix", "--all", "--no-baseline", status=0)
    repo.hygiene("baseline", "--prune", status=0)
    repo.commit()
    assert verdicts(repo) == ([("clean", rev(repo))], [])


def test_a_range_a_squash_and_a_lost_entry(repo):
    repo.commit(OLD)
    repo.commit(FORMATTED)
    lost = rev(repo)
    repo.git("commit", "-q", "--amend", "-m", "Format (#12)")
    found, old = rev(repo), f"# Format\r\n{lost} # by hand"
    repo.commit({FILE: old})
    listed = [("clean", found), ("not in the history", lost)]
    assert verdicts(repo)[0] == verdicts(repo, "HEAD~2..")[0] == listed
    assert verdicts(repo, "HEAD~..HEAD")[0] == verdicts(repo, "HEAD~2")[0] == listed[1:]
    assert repo.read(FILE).decode() == old
    for summary in "Added 1", "nothing to add":
        assert summary in repo.hygiene("blame-ignore", "--write", status=0).err
        assert repo.read(FILE).decode() == f"{old}\r\n\r\n# Format (#12)\r\n{found}\r\n"
    assert found.encode() not in repo.git("blame", "-l", "-L1,1", "--ignore-revs-file", FILE, "m0.py")


def test_bad_input(repo, tmp_path):
    assert "names no commit" in repo.hygiene("blame-ignore", status=2).err
    repo.commit({**OLD, FILE: ""})
    repo.commit(FORMATTED)
    assert "`--all` names no commit" in repo.hygiene("blame-ignore", "--", "--all", status=2).err
    (repo.path / FILE).chmod(0o444)
    assert "not written: the file is read-only" in repo.hygiene("blame-ignore", "--write", status=2).err
    (repo.path / FILE).unlink()
    assert "not in the working tree" in repo.hygiene("blame-ignore", "--write", status=2).err
    (repo.path / FILE).symlink_to(tmp_path / "outside")
    assert "symlink" in repo.hygiene("blame-ignore", "--write", status=2).err
    assert not (tmp_path / "outside").exists()

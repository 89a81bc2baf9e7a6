"""What `catch-up` makes of each file."""

import os
import random
from itertools import pairwise

import pytest
from branches import CLEAN, OLD, catch_up, clean_up, commit, edited, files_in, fork, is_at_rest, rev

SCRIPT = "echo a \necho b \necho c \n"
HEREDOC = f"cat <<EOF\n{SCRIPT}EOF\n"
TABS = "".join(f"if x{number} = 1:\n\tpass\n" for number in range(4)).replace(" = 1:", " == 1:")
LONGER = SCRIPT.replace("echo b \n", "echo new \necho b \n")
EXEMPT = "# hygiene: ignore-file[trailing-whitespace]\n"
NEW = {"new.py": "y = 1 \n"}


def crlf(text):
    return text.replace("\n", "\r\n")


# The base, the branch's commits, what upstream has besides its clean-up, and the result.
CLEANED = {
    "an edit and a new file": (
        {"a.py": OLD},
        [{"a.py": edited(OLD, 3)}, {'n"ew\n.py': 's = """a \n""" \n\n'}],
        {"a.py": edited(OLD, 9)},
        {"a.py": edited(edited(CLEAN, 3), 9), 'n"ew\n.py': 's = """a \n"""\n'},
    ),
    "a rename and a deletion": (
        {"a.py": OLD, "b.sh": SCRIPT},
        [{"a.py": None, "src/c.py": edited(OLD, 3)}, {"b.sh": None}],
        {},
        {"src/c.py": edited(CLEAN, 3)},
    ),
    "a new neighbour makes test input": (
        {"a.py": OLD},
        [{"a.py.expected": "ok \n"}],
        {},
        {"a.py": OLD, "a.py.expected": "ok \n"},
    ),
    "the neighbour comes after the file": (
        {"a.py": OLD},
        [{"t/b.py": "y = 1 \n"}, {"t/b.py.expected": ""}],
        {},
        {"a.py": CLEAN, "t/b.py": "y = 1 \n", "t/b.py.expected": ""},
    ),
    "the neighbour goes again": (
        {"a.py": OLD},
        [{"a.py.expected": ""}, {"a.py.expected": None}],
        {},
        {"a.py": CLEAN},
    ),
    "a move among test input": (
        {"a.py": OLD},
        [{"a.py": None, "testdata/a.py": OLD}],
        {},
        {"testdata/a.py": OLD},
    ),
    "old lines in a new heredoc": ({"a.sh": SCRIPT}, [{"a.sh": HEREDOC}], {}, {"a.sh": HEREDOC}),
    "a heredoc becomes code": (
        {"a.sh": HEREDOC},
        [{"a.sh": SCRIPT}],
        {},
        {"a.sh": SCRIPT.replace(" \n", "\n")},
    ),
    "upstream wraps the place in a heredoc": (
        {"a.sh": SCRIPT + "x\ny\n"},
        [{"a.sh": LONGER + "x\ny\nz \n"}],
        {"a.sh": HEREDOC + "x\ny\n"},
        {"a.sh": f"cat <<EOF\n{LONGER}EOF\nx\ny\nz\n"},
    ),
    "upstream exempts the file in a comment": (
        {"a.sh": SCRIPT},
        [{"a.sh": LONGER}],
        {"a.sh": EXEMPT + SCRIPT},
        {"a.sh": EXEMPT + LONGER},
    ),
    "upstream's new neighbour makes test input": (
        {"a.sh": SCRIPT},
        [{"a.sh": LONGER}],
        {"a.sh.expected": ""},
        {"a.sh": LONGER, "a.sh.expected": ""},
    ),
    "upstream moves the file among test input": (
        {"a.sh": SCRIPT},
        [{"a.sh": LONGER}],
        {"a.sh": None, "testdata/a.sh": SCRIPT},
        {"testdata/a.sh": LONGER},
    ),
    "upstream has a cleaned line again, as data": (
        {"a.sh": "echo a \nx\ny\n"},
        [{"a.sh": "echo a \nz\ny\n"}],
        {"a.sh": "echo a \nx\ny\n" + HEREDOC},
        {"a.sh": "echo a\nz\ny\n" + HEREDOC},
    ),
    "the branch converts to CRLF": ({"a.py": OLD}, [{"a.py": crlf(OLD)}], {}, {"a.py": crlf(CLEAN)}),
    "upstream's rule converts to LF": (
        {"a.py": crlf(OLD)},
        [{"a.py": crlf(edited(OLD, 3)), "b.py": "y = 1\r\n"}],
        {"hygiene.toml": 'line-ending = "lf"\n'},
        {"a.py": edited(CLEAN, 3), "b.py": "y = 1\n"},
    ),
    "upstream converts to LF by hand": (
        {"a.py": crlf(OLD)},
        [{"a.py": crlf(edited(OLD, 3))}],
        {"a.py": OLD},
        {"a.py": edited(CLEAN, 3)},
    ),
    "upstream converts mixed endings": (
        {"a.py": crlf(OLD) + "y\n"},
        [{"a.py": crlf(edited(OLD, 3)) + "y\n"}],
        {"a.py": OLD + "y\n"},
        {"a.py": edited(CLEAN, 3) + "y\n"},
    ),
    "upstream converts what the branch has mixed": (
        {"a.py": crlf(OLD)},
        [{"a.py": crlf(OLD) + "y\n"}],
        {"a.py": OLD},
        {"a.py": CLEAN + "y\n"},
    ),
    "to delete the only CRLF is no conversion": (
        {"a.py": "y\r\n" + OLD},
        [{"a.py": "y\r\n" + OLD + "z\r\n"}],
        {"a.py": OLD},
        {"a.py": CLEAN + "z\r\n"},
    ),
    "upstream selects another rule": (
        {"a.py": TABS},
        [{"a.py": TABS.replace("x1", "z")}],
        {"hygiene.toml": 'extend-select = ["tab"]\n'},
        {"a.py": TABS.replace("x1", "z").replace("\t", "    ")},
    ),
    "upstream excludes a folder": (
        {"a.py": OLD},
        [{"lib/b.py": "y = 1 \n"}],
        {"hygiene.toml": 'exclude = ["lib"]\n'},
        {"a.py": CLEAN, "lib/b.py": "y = 1 \n"},
    ),
    "the branch exempts a file": (
        {"a.py": OLD},
        [{".gitattributes": "a.py -whitespace\n"}],
        {},
        {"a.py": OLD, ".gitattributes": "a.py -whitespace\n"},
    ),
    "both exempt a folder in one file": (
        {".gitattributes": "#\n#\n"},
        [{".gitattributes": "a/* -whitespace\n#\n#\n", "a/a.py": OLD, "b/b.py": OLD, "c.py": OLD}],
        {".gitattributes": "#\n#\nb/* -whitespace\n"},
        {
            ".gitattributes": "a/* -whitespace\n#\n#\nb/* -whitespace\n",
            "a/a.py": OLD,
            "b/b.py": OLD,
            "c.py": CLEAN,
        },
    ),
    "what a filter has stored": (
        {".gitattributes": "new.py filter=secret\n"},
        [NEW],
        {},
        {".gitattributes": "new.py filter=secret\n", **NEW},
    ),
}
PARTLY = OLD.replace("x3 = 1 ", "x3 = 1")
NEVER_CLEANED = {
    "only the new lines": (
        {"a.py": OLD + " \n"},
        [{"a.py": " \n" + edited(OLD, 3) + " \n"}],
        {"a.py": edited(OLD, 9) + " \n"},
        {"a.py": "\n" + edited(edited(PARTLY, 3), 9) + " \n"},
    ),
    "renamed on the branch": (
        {"a.py": OLD},
        [{"a.py": None, "b.py": OLD}, {"b.py": edited(OLD, 3)}],
        {},
        {"b.py": edited(PARTLY, 3)},
    ),
    "renamed upstream": (
        {"a.py": OLD},
        [{"a.py": edited(OLD, 3)}],
        {"a.py": None, "b.py": OLD},
        {"b.py": edited(PARTLY, 3)},
    ),
    "a line that moves": (
        {"a.py": "y = 1 \n" + CLEAN},
        [{"a.py": CLEAN + "y = 1 \n"}],
        {},
        {"a.py": CLEAN + "y = 1 \n"},
    ),
    "cleaned in part": (
        {"a.py": OLD},
        [{"a.py": edited(OLD, 4)}],
        {"a.py": PARTLY},
        {"a.py": PARTLY.replace("x4 = 1 ", "x4 = 2")},
    ),
    "converted to CRLF": ({"a.py": OLD}, [{"a.py": crlf(OLD)}], {}, {"a.py": crlf(OLD)}),
    "endings are not mixed": (
        {"a.py": crlf(CLEAN)},
        [{"a.py": crlf(CLEAN + "y = 1 \n")}],
        {"hygiene.toml": 'line-ending = "lf"\n'},
        {"a.py": crlf(CLEAN + "y = 1\n")},
    ),
    "only the endings were cleaned": (
        {"a.py": crlf(OLD)},
        [{"a.py": crlf(edited(OLD, 3))}],
        {"a.py": OLD, "hygiene.toml": 'line-ending = "lf"\n'},
        {"a.py": edited(PARTLY, 3)},
    ),
    "no longer test input": (
        {"a.py": OLD, "a.py.expected": ""},
        [{"a.py.expected": None, "a.py": edited(OLD, 3)}],
        {},
        {"a.py": edited(PARTLY, 3)},
    ),
}


@pytest.mark.parametrize("name", [*CLEANED, *NEVER_CLEANED])
def test_the_result(repo, name):
    base, commits, upstream, result = {**CLEANED, **NEVER_CLEANED}[name]
    fork(repo, base, *commits)
    (clean_up if name in CLEANED else commit)(repo, upstream)
    catch_up(repo)
    assert {name: text for name, text in files_in(repo).items() if name != "hygiene.toml"} == result
    assert is_at_rest(repo)


def test_the_lines_in_the_baseline_stay(repo):
    fork(repo, {"a.py": OLD}, {"a.py": edited(OLD, 3)})
    repo.hygiene("baseline", status=0)
    clean_up(repo)
    catch_up(repo)
    assert repo.read("a.py").decode() == edited(PARTLY, 3)
    assert repo.findings("--all") == []


def test_modes_links_and_binaries_come_through(repo):
    fork(repo, {"a.py": OLD})
    clean_up(repo)
    repo.git("checkout", "-q", "topic")
    (repo.path / "a.py").chmod(0o755)
    (repo.path / "link.py").symlink_to("a ")
    repo.commit({"b.py": b"\0 \n"})
    catch_up(repo)
    assert files_in(repo) == {"a.py": CLEAN, "link.py": "a ", "b.py": "\0 \n"}
    assert os.access(repo.path / "a.py", os.X_OK) and (repo.path / "link.py").is_symlink()


class Project:
    """Random scripts. It knows which of their blanks are data without asking hygiene."""

    def __init__(self, seed):
        self.random, self.count = random.Random(seed), 0
        self.scripts = {f"d{number % 2}/s{number}.sh": self.lines(8) for number in range(4)}
        """Each is a list of lines and heredocs, and a heredoc is a list of lines."""
        self.expected = set()

    def lines(self, count):
        self.count += count
        blanks = ("", " ", "  ", "\t")
        return [f"echo {self.count - each}{self.random.choice(blanks)}\n" for each in range(count)]

    def change(self):
        name = self.random.choice(sorted(self.scripts))
        parts = self.scripts[name]
        at = self.random.randrange(len(parts))
        action = self.random.choice(("edit", "edit", "insert", "wrap", "wrap", "add", "rename", "expect"))
        if action == "edit":
            parts[at : at + 1] = self.lines(1)
        elif action == "insert":
            (parts[at] if isinstance(parts[at], list) else parts).insert(at, *self.lines(1))
        elif action == "wrap":
            parts[at : at + 1] = parts[at] if isinstance(parts[at], list) else [[parts[at]]]
        elif action == "add":
            self.scripts[f"d2/s{self.count}.sh"] = self.lines(5)
        elif action == "rename":
            self.scripts[name.replace("/s", "/sr")] = self.scripts.pop(name)
        else:
            self.expected ^= {name}

    def files(self, cleaned=False):
        files = {f"{name}.expected": "out \n" for name in self.expected}
        for name, parts in self.scripts.items():
            strips = cleaned and name not in self.expected
            texts = (
                f"cat <<EOF\n{''.join(each)}EOF\n"
                if isinstance(each, list)
                else each.rstrip() + "\n"
                if strips
                else each
                for each in parts
            )
            files[name] = "".join(texts)
        return files


@pytest.mark.parametrize("seed", range(int(os.environ.get("FUZZ_EXAMPLES", 0)) or 4))
def test_random_branches_lose_every_stray_blank_and_no_data(repo, seed):
    project = Project(seed)
    states, wanted = [project.files()], []
    for _ in range(8):
        for _ in range(project.random.randint(1, 3)):
            project.change()
        if project.files() != states[-1]:
            states.append(project.files())
            wanted.append(project.files(cleaned=True))
    fork(repo, states[0], *({**dict.fromkeys(old), **new} for old, new in pairwise(states)))
    clean_up(repo)
    tip = rev(repo, "topic")
    catch_up(repo)
    commits = repo.git("rev-list", "--reverse", "main..").decode().split()
    assert [files_in(repo, each) for each in commits] == wanted
    repo.git("reset", "-q", "--hard", tip)
    catch_up(repo, "--merge")
    merged = rev(repo, "HEAD^{tree}")
    repo.git("reset", "-q", "--hard", tip)
    clean_up(repo)
    assert merged == rev(repo, "HEAD^{tree}") == rev(repo, commits[-1] + "^{tree}")

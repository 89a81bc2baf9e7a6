"""`hygiene verify` on a repository."""

import json
import pickle
import sys
from contextlib import closing

import pytest
from support import Repository, cases

from hygiene.files.git.blobs import Objects
from hygiene.verify.diff import changes, span_of
from hygiene.verify.verifier import Verifier, verdicts_between


def verdicts(repo, *arguments, status):
    results = json.loads(repo.hygiene("verify", "--output-format=json", *arguments, status=status).stdout)
    return {each["path"]: each["verdict"] for each in results}


def test_our_fix_passes_and_a_blind_one_fails(repo):
    repo.commit({"a.py": b'x = 1 \ns = """\na \n"""\n', "Makefile": b"# a \n"})
    repo.hygiene("fix", "--all")
    assert (
        verdicts(repo, status=0)
        == verdicts(repo, "--strict", status=1)
        == {"a.py": "same", "Makefile": "unproven"}
    )
    repo.commit({"a.py": b'x = 1\ns = """\na\n"""\n'})
    assert verdicts(repo, status=0) == {}
    assert verdicts(repo, "HEAD^", status=1) == verdicts(repo, "HEAD^...", status=1)
    output = repo.hygiene("verify", "HEAD^..HEAD", status=1).out
    assert output.startswith("a.py:3: changed\n    before: 'a '\n    after:  'a'\n")
    assert "| changed | 1 |" in output
    assert "names no commit" in repo.hygiene("verify", "nope..HEAD", status=2).err


def test_new_deleted_renamed_and_executable_files(repo):
    repo.commit({"gone.py": b"a\n", "old.py": b"b = 1\n" * 20, "mode.sh": b"c\n"})
    (repo.path / "mode.sh").chmod(0o755)
    repo.git("rm", "-q", "gone.py", "old.py")
    repo.commit({"new.py": b"d = 2\n", "moved.py": b"b = 1\n" * 20 + b"\n"})
    expected = {"gone.py": "changed", "new.py": "changed", "mode.sh": "changed", "moved.py": "unproven"}
    assert verdicts(repo, "HEAD^..HEAD", status=1) == expected


def test_a_baseline_passes_only_if_it_was_pruned(repo):
    baseline = "hygiene-baseline.txt"
    repo.write({"a.py": b"x = 1 \nx = 1 \n", "b.py": b"y = 2 \n"})
    repo.commit()
    repo.hygiene("baseline", status=0)
    repo.commit({"a.py": b"x = 1\nx = 1 \n", "b.py": b"y = 2\n"})
    recorded = repo.read(baseline)
    repo.hygiene("baseline", "--prune", status=0)
    assert verdicts(repo, "--strict", status=0) == {baseline: "same"}
    for edited in recorded.replace(b" x2", b" x3"), recorded.replace(b"b.py", b"c.py"), recorded[2:], b"":
        repo.write({baseline: edited})
        assert verdicts(repo, status=1) == {baseline: "changed"}


def test_crlf_that_git_wrote_is_no_change(repo):
    repo.commit({"a.sh": b"a \nb\n"})
    repo.git("config", "core.autocrlf", "true")
    repo.write({"a.sh": b"a\r\nb\r\n"})
    assert verdicts(repo, status=0) == {"a.sh": "same"}


@pytest.mark.parametrize("case", [case for case in cases("verify") if "renamed_to" in case.values[0]])
def test_a_rename_is_not_the_same(repo, case):
    repo.commit({case["name"]: case["before"]})
    repo.git("rm", "-q", case["name"])
    repo.commit({case["renamed_to"]: case["after"]})
    assert verdicts(repo, "HEAD^..HEAD", status=0) == {case["renamed_to"]: case["verdict"]}


def test_roles_come_from_attributes_and_the_nearest_settings(repo):
    names = ("a.py", "made.py", "tests/data/a.py", "sub/tests/data/a.py")
    repo.commit(
        {
            ".gitattributes": "made.py linguist-generated\n",
            "sub/hygiene.toml": '[languages]\n"tests/data/*.py" = "python"\n',
            **dict.fromkeys(names, "x = 1 \n"),
        }
    )
    repo.write(dict.fromkeys(names, "x = 1\n"))
    assert verdicts(repo, status=1) == dict(zip(names, ("same", "unproven", "changed", "same"), strict=True))


def test_an_edit_under_a_checksum_is_unproven(repo):
    repo.commit({"vendor/a/.cargo-checksum.json": "{}", "vendor/a/lib.rs": "fn a() {} \n"})
    repo.write({"vendor/a/lib.rs": "fn a() {}\n"})
    assert verdicts(repo, status=0) == {"vendor/a/lib.rs": "unproven"}


def test_unproven_files_are_grouped_by_reason(repo):
    files = {f"{number}.mk": "A = b" for number in range(45)} | {"a.py": "print 1", "b.py": "\n("}
    repo.commit(files)
    repo.write({name: f"{text}\n" for name, text in files.items()})
    output = repo.hygiene("verify", status=0).out
    assert "- 45 files: no parser for make\n- 2 files: the old version does not parse\n" in output
    assert ".mk" not in output
    listed = repo.hygiene("verify", "-v", "--jobs=2", status=0).out
    assert all(f"\n{name}: unproven (" in listed for name in files)


def run_with(repo, prologue):
    program = f"import atexit, sys\n{prologue}\nfrom hygiene.cli import main\nmain()"
    return repo.run(sys.executable, "-c", program, "verify")


def test_without_the_grammars_it_says_how_to_get_them(repo):
    repo.commit({"a.go": "package a \n"})
    repo.write({"a.go": "package a\n"})
    done = run_with(repo, "sys.modules['tree_sitter_go'] = None")
    assert done.returncode == 0
    assert "- 1 file: the grammars are not installed; run `pip install '.[grammars]'`" in done.out


def test_no_scanner_is_loaded(repo):
    files = {case.values[0]["name"]: case.values[0] for case in cases("languages") + cases("verify")}
    repo.commit({name: case["before"] for name, case in files.items()})
    repo.write({name: case["after"] + b"\n" for name, case in files.items()})
    done = run_with(repo, "sys.argv.append('-j1'); atexit.register(lambda: print(*sys.modules))")
    assert f"compared {len(files)} files" in done.out
    assert "hygiene.verify.readers.shell" in done.out
    assert "hygiene.languages.scanners" not in done.out


def test_a_missing_blob_is_an_error_for_its_file_alone(repo):
    repo.commit({"a.py": "a = 1 \n", "b.py": "b = 1 \n"})
    blob = repo.git("rev-parse", "HEAD:a.py").decode().strip()
    repo.commit({"a.py": "a = 1\n", "b.py": "b = 1\n"})
    (repo.path / ".git/objects" / blob[:2] / blob[2:]).unlink()
    assert verdicts(repo, "HEAD^..HEAD", status=2) == {"a.py": "unproven", "b.py": "same"}


@pytest.mark.parametrize("select", ["whitespace", "whitespace,tab,byte-order-mark,space-before-tab"])
def test_no_safe_fix_is_a_change(repo, select):
    for parameter in cases("roles") + cases("evidence") + cases("other-formats") + cases("languages"):
        (case,) = parameter.values
        files = {name: text.encode("latin-1") for name, text in case.get("files", {}).items()}
        repo.write(
            {f"{case['id']}/{name}": text for name, text in {**files, case["name"]: case["before"]}.items()}
        )
    repo.commit()
    repo.hygiene("fix", "--all", "--select", select)
    assert len(verdicts(repo, status=0)) > 100


def test_a_range_is_judged_by_its_own_commits(repo):
    repo.commit()
    repo.git("checkout", "-qb", "topic")
    others = {"a.h": "#define NAME(x) #x\n", ".gitattributes": "made.py linguist-generated\n"}
    others["hygiene.toml"] = '[languages]\n"tests/data/*.py" = "python"\n'
    edited = {"c.c": "NAME(1+2);\n", "made.py": "x = 1+2\n", "tests/data/a.py": "x = 1+2\n"}
    repo.commit(others | edited)
    repo.commit({name: text.replace("+", " + ") for name, text in edited.items()})
    expected = {"c.c": "unproven", "made.py": "unproven", "tests/data/a.py": "same"}
    assert verdicts(repo, "topic^..topic", status=0) == expected
    repo.git("checkout", "-q", "main")
    repo.write({"hygiene.toml": "not settings", ".gitattributes": "* binary\n"})
    assert verdicts(repo, "topic^..topic", status=0) == expected


def test_layout_is_told_from_an_edit_to_the_words(repo, monkeypatch):
    text = '"""Counts. \n"""\nx = 1+2  # the sum of both\n'
    edits = {"a.py": ("+", " + "), "b.py": (". ", "."), "c.py": ("sum", "total"), "d.py": ("Counts", "Adds")}
    repo.commit(dict.fromkeys(edits, text))
    repo.commit({name: text.replace(*edit) for name, edit in edits.items()})
    monkeypatch.chdir(repo.path)
    with closing(Objects(str(repo.path))) as objects:
        results = verdicts_between(objects, *repo.git("rev-parse", "HEAD^", "HEAD").decode().split())
        found = [(each.outcome.verdict, each.outcome.only_layout) for each in results]
    assert found == [("same", True), ("documentation", True), ("same", False), ("documentation", False)]


def test_a_partial_clone_is_searched(repo, tmp_path):
    repo.commit({"sub/a.h": "#define NAME(x) #x\n", "c.c": "NAME(1+2);\n", "d.c": "f(1+2);\n"})
    repo.commit({"c.c": "NAME(1 + 2);\n", "d.c": "f(1 + 2);\n"})
    repo.git("config", "uploadpack.allowFilter", "true")
    repo.git("clone", "-q", "--filter=blob:none", "--sparse", repo.path.as_uri(), str(tmp_path / "clone"))
    clone = Repository(tmp_path / "clone")
    for span in ("HEAD^..HEAD", "HEAD^"):
        assert verdicts(clone, span, status=0) == {"c.c": "unproven", "d.c": "same"}


def test_a_verifier_can_be_sent_to_a_process_that_is_not_forked(repo, monkeypatch):
    repo.commit({"a.c": "int a;\n"})
    repo.commit({"a.c": "int  a;\n"})
    monkeypatch.chdir(root := str(repo.path))
    span = span_of(root, "HEAD^..HEAD")
    with closing(Objects(root)) as objects:
        verifier = Verifier(objects, span)
        verifier.check_settings()
        copy, its_objects = pickle.loads(pickle.dumps((verifier, objects)))
    with closing(its_objects):
        assert [each.outcome.verdict for each in copy.verify(changes(root, span))] == ["same"]

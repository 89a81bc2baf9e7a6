"""The regex cases: which lines are reported, and that each repair works on the real engine."""

import shutil

import pytest
import yaml
from support import UNMEASURED, cases, fixed, found, need

CASES = [*cases("regex"), *cases("regex-wider"), *cases("regex-field")]
REPAIRED = """
    python-space-star-transposed python-digit-plus-transposed python-space-star-lost
    python-leading-space-lost python-word-lost-aliased-import python-counted-digit-lost
    python-constant-space-lost python-slash-for-backslash python-raw-and-doubled
    python-octal-for-group-in-replacement python-fstring-eats-quantifier python-space-in-braces
    python-dotnet-named-group python-dollar-group-in-replacement python-range-upper-to-lower
    python-accidental-range python-dollar-before-text python-caret-after-text python-sub-flag-as-count
    python-split-flag-as-maxsplit cmake-space-shorthand cmake-word-shorthand-bracket-argument
    cmake-shorthand-in-class cmake-posix-class cmake-single-backslash-parens cmake-words-in-class
    cpp-single-backslash-dot cpp-backspace-for-boundary cpp-raw-and-doubled cpp-digit-group-lost
    cpp-space-in-braces cpp-range-upper-to-lower shell-sed-digit-shorthand shell-awk-digit-shorthand
    shell-bash-digit-shorthand shell-grep-shorthand-in-class shell-sed-basic-plus
    shell-grep-basic-interval shell-bash-quoted-regex shell-grep-space-star-transposed
    shell-log-tag-as-class shell-grep-basic-group-alternation python-glob-star-after-slash
    python-leading-empty-alternative python-parens-for-class shell-sed-delimiter-in-address
    python-anchors-bind-to-outer-words python-shadowed-operator python-plus-to-slash-range
    python-range-to-escaped-backslash python-table-of-patterns python-list-in-loop
    python-class-attribute python-wrapper-argument shell-grep-in-variable shell-modeline-only
    shell-modeline-only-class cmake-variable-single-backslash cmake-test-property-shorthand
    field-47-pre-commit-empty-branch field-48-coverage-ellipsis-ini field-49-filterwarnings-empty-group
    field-50-workflow-run-block field-53-python-pipes-in-class
"""
REPAIRED_ELSEWHERE = ("field-autoconf-", "field-make-", "shell-mac-address")
"""These do not fail by themselves, so other tests try their repairs."""


@pytest.mark.parametrize("case", CASES)
def test_case(case):
    name, source = case["name"], case["source"]
    findings = found(name, source, "regex")
    assert {finding.line for finding in findings} == set(case["bad_lines"])
    assert any(finding.fix for finding in findings) == (
        case["id"] in REPAIRED.split() or case["id"].startswith(REPAIRED_ELSEWHERE)
    )
    assert fixed(name, source) == source
    assert not found(name, case.get("fixed") or b"", "regex")


def succeeds(repo, program, *arguments):
    need(program)
    return repo.run(shutil.which(program), *arguments, env=UNMEASURED).returncode == 0


def python(repo, name):
    return succeeds(repo, "python", name)


def bash(repo, name):
    return succeeds(repo, "bash", name)


def cmake(repo, name):
    return succeeds(repo, "cmake", "-P", name)


def cpp(repo, name):
    return succeeds(repo, "g++", name) and repo.run("./a.out").returncode == 0


def ctest(repo, name):
    return succeeds(repo, "cmake", "-B", "build") and succeeds(repo, "ctest", "--test-dir", "build")


def workflow(repo, name):
    (job,) = yaml.safe_load(repo.read(name))["jobs"].values()
    return succeeds(repo, "bash", "-e", "-c", job["steps"][0]["run"])


def pre_commit(repo, name):
    """The hook sees a file that no alternative names."""
    repo.commit({"seen.txt": ""})
    done = repo.run("pre-commit", "run", "-av", env={"PRE_COMMIT_HOME": str(repo.path.parent / "home")})
    return "seen.txt" in done.out


def coverage(repo, name):
    """A line that never runs counts against the total."""
    repo.write({"a.py": "def unused():\n    return 1\n"})
    assert succeeds(repo, "coverage", "run", "a.py")
    return not succeeds(repo, "coverage", "report", "--fail-under=100")


def warning_filter(repo, name):
    body = "import warnings\ndef test():\n    warnings.warn('load_all() is going away')\n"
    repo.write({"test_a.py": body})
    return succeeds(repo, "pytest", "-q", "test_a.py")


# By the end of the file's name.
ENGINES = {
    ".py": python,
    ".sh": bash,
    "check": bash,
    ".cmake": cmake,
    ".cpp": cpp,
    "CMakeLists.txt": ctest,
    ".yml": workflow,
    ".pre-commit-config.yaml": pre_commit,
    ".coveragerc": coverage,
    "pyproject.toml": warning_filter,
}


@pytest.mark.parametrize("identifier", REPAIRED.split())
def test_the_repair_works_on_the_real_engine(identifier, repo):
    (case,) = (each.values[0] for each in CASES if each.id == identifier)
    name = case["name"]
    (works,) = (engine for ending, engine in ENGINES.items() if name.endswith(ending))
    if works is not cpp:  # a second build would double the time of these tests
        repo.write({name: case["source"]})
        assert not works(repo, name)
    repo.write({name: fixed(name, case["source"], "regex", unsafe=True)})
    assert not found(name, repo.read(name), "regex")
    assert works(repo, name), repo.read(name)

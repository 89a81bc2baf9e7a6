"""Writes entries for lintrunner, and runs it, pre-commit and `init`."""

import json
import sys
import tomllib
from contextlib import chdir

import yaml
from support import ROOT

from hygiene.setup.origin import Origin
from hygiene.setup.plan import Plan

ORIGIN = Origin("https://example.com/hygiene.git", "0123456789" * 4)
SPACES = ("--pattern=[[:blank:]]$", "--replace-pattern=s/[[:blank:]]+$//")
CONFIG = ".pre-commit-config.yaml"
STANDARD = {"repo": "https://github.com/pre-commit/pre-commit-hooks", "rev": "v6.0.0"}
DIRTY, CLEAN = b'x = 1 \ns = """a \n"""\t\n\n\n', b'x = 1\ns = """a \n"""\n'


def entry(code, command, include=("**",), exclude=(), **more):
    fields = {
        "code": code,
        "include_patterns": include,
        "exclude_patterns": exclude,
        "command": [*command, "--", "@{{PATHSFILE}}"],
        **more,
    }
    return "[[linter]]\n" + "".join(f"{key} = {json.dumps(value)}\n" for key, value in fields.items()) + "\n"


ADAPTERS = ["python", "-m", "lintrunner_adapters", "run"]
NEWLINE = entry("NEWLINE", [*ADAPTERS, "newlines_linter"], is_formatter=True)


def grep_entry(code, *flags, **more):
    names = (f"--linter-name={code}", "--error-name=title", "--error-description=text")
    return entry(code, [sys.executable, str(ROOT / "adapters/grep_linter.py"), *flags, *names], **more)


def lintrunner(repo, *arguments, **options):
    data = str(repo.path.parent / "data")
    return repo.run("lintrunner", "--data-path", data, "--all-files", *arguments, **options)


def reported(repo, *arguments, **options):
    messages = map(json.loads, lintrunner(repo, "--output=json", *arguments, **options).stdout.splitlines())
    return sorted({(each["path"].removeprefix(f"{repo.path}/"), each["line"]) for each in messages})


def pre_commit(repo, runner="pre-commit", *arguments, **variables):
    cache = str(repo.path.parent / "cache")
    return repo.run(
        runner,
        "run",
        "--all-files",
        *arguments,
        env={"PRE_COMMIT_HOME": cache, "PREK_HOME": cache, **variables},
    )


def init(repo, origin=None):
    """`init --write`, in this process. Returns its notes. A second run must change nothing."""
    with chdir(repo.path):
        plan = Plan(str(repo.path), origin)
        for document in plan.documents:
            document.write()
        assert not Plan(str(repo.path), origin).documents
    return "\n".join(plan.notes)


def toml_in(repo, name="hygiene.toml"):
    return tomllib.loads(repo.read(name).decode("utf-8-sig"))


def linters(repo, name=".lintrunner.toml"):
    return {linter["code"]: linter for linter in toml_in(repo, name)["linter"]}


def config(source, *hooks, **top):
    return yaml.safe_dump({**top, "repos": [{**source, "hooks": list(hooks)}]}, sort_keys=False)

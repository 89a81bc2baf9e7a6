"""The steps of action.yml, run with the variables that GitHub documents, against local repositories."""

import re
import sys

import pytest
import yaml
from support import ROOT, Repository, need

ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
*_, RUN = ACTION["runs"]["steps"]


def run_action(clone, base="main", **inputs):
    """The install step is left to `test_install.py`, and this environment stands in for what it makes."""
    temporary = clone.path.parent / "runner"
    temporary.mkdir(exist_ok=True)
    if not (temporary / "hygiene-venv").exists():
        (temporary / "hygiene-venv").symlink_to(sys.prefix)
    inputs = {name: each["default"] for name, each in ACTION["inputs"].items()} | inputs
    env = {
        name: inputs[re.fullmatch(r"\$\{\{ inputs\.(\w+) }}", value)[1]] for name, value in RUN["env"].items()
    }
    summary = temporary / "summary"
    summary.write_text("")
    env |= {"GITHUB_ACTION_PATH": str(ROOT), "GITHUB_BASE_REF": base, "GITHUB_STEP_SUMMARY": str(summary)}
    done = clone.run("bash", "-eo", "pipefail", "-c", RUN["run"], env={**env, "RUNNER_TEMP": str(temporary)})
    return done.returncode, re.findall(r"(?m)^::(\w+) file=([^,]*),line=(\d+)", done.out), summary.read_text()


@pytest.fixture
def origin(repo):
    """A pull request that forked long ago, as its head and as GitHub's merge of it."""
    repo.commit({"a.py": "old = 1 \n", "b.py": "b = 1\n"})
    repo.git("checkout", "-qb", "topic")
    repo.commit({"a.py": "old = 1 \nnew = 1 \n", "c.sh": "grep -E '^arm*' log\n"})
    repo.git("checkout", "-q", "main")
    for number in range(25):
        repo.commit({"b.py": f"b = {number} \n"})
    repo.git("checkout", "-qb", "merged")
    repo.git("merge", "-q", "--no-edit", "topic")
    repo.git("checkout", "-q", "main")
    repo.commit({"b.py": "later = 1\n"})
    return repo


def checkout(origin, branch, *options):
    clone = Repository.create(origin.path.parent / "clone")
    clone.git("remote", "add", "origin", origin.path.as_uri())
    clone.git("fetch", "-q", *options, "origin", f"+refs/heads/{branch}:refs/remotes/pull/1")
    clone.git("checkout", "-q", "--detach", "refs/remotes/pull/1")
    return clone


@pytest.mark.parametrize(
    ("branch", "options"), [("merged", ["--depth=1"]), ("topic", ["--depth=1"]), ("topic", [])]
)
def test_it_annotates_a_pull_requests_own_lines(origin, branch, options):
    status, annotations, summary = run_action(checkout(origin, branch, *options), verify="true")
    assert (status, annotations) == (1, [("error", "a.py", "2"), ("warning", "c.sh", "1")])
    assert "\n    Checked 2 files: 2 findings" in summary and "\n\n| Verdict | Files |" in summary


def test_a_push_checks_every_file_and_keeps_a_cache(origin):
    clone = checkout(origin, "topic", "--depth=1")
    status, annotations, _ = run_action(clone, base="", verify="true")
    assert status == 1 and len(annotations) == 3
    assert (clone.path.parent / "runner/hygiene-cache/hygiene-cache").stat().st_size


def test_a_checkout_without_the_pull_request_is_no_pass(origin, monkeypatch):
    monkeypatch.setenv("GITHUB_EVENT_NAME", "pull_request_target")
    assert run_action(checkout(origin, "main", "--depth=1"))[0] == 2


def test_the_inputs(origin):
    clone = checkout(origin, "merged", "--depth=1")
    assert run_action(clone, select="regex")[0] == 0
    assert run_action(clone, select="regex", strict="true")[0] == 1
    assert len(run_action(clone, all="true")[1]) == 4
    status, _, summary = run_action(clone, select="$(touch ran); `touch ran`")
    assert status == 2 and "unknown rule" in summary and not (clone.path / "ran").exists()


def test_no_expression_stands_in_a_script():
    assert [step["name"] for step in ACTION["runs"]["steps"] if "${{" in step.get("run", "")] == []


def test_actionlint_accepts_the_action_its_steps_and_the_manuals_workflow(repo):
    need("actionlint")
    manual = re.search(r"(?s)```yaml\n(on:.*?)```", (ROOT / "docs/ci.md").read_text())[1]
    # It reads no action's steps, so they stand in a workflow of their own here.
    inputs = {name: {"type": "string"} for name in ACTION["inputs"]}
    job = {"runs-on": "ubuntu-latest", "steps": ACTION["runs"]["steps"]}
    steps = {"on": {"workflow_call": {"inputs": inputs}}, "jobs": {"steps": job}}
    workflows = {"manual": manual.replace("OWNER/hygiene@COMMIT", "./"), "steps": yaml.safe_dump(steps)}
    repo.write({f".github/workflows/{name}.yml": text for name, text in workflows.items()})
    repo.write({"action.yml": (ROOT / "action.yml").read_text()})
    done = repo.run("actionlint")
    assert done.returncode == 0, done.out + done.err

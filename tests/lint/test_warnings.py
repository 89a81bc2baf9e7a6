"""A warning is shown, and fails only a strict run."""

import pytest
import yaml
from support import ROOT

MINOR = "grep -E '^arm*' log\n"


def test_a_minor_finding_is_a_warning(repo):
    repo.write({"a.sh": MINOR})
    done = repo.hygiene("check", status=0)
    assert "(warning)" in done.out and "1 finding (1 warning)" in done.err
    assert repo.findings(fields=("severity", "minor")) == [("warning", True)]
    repo.hygiene("check", "--strict", status=1)


@pytest.mark.parametrize(("strict", "status"), [("false", 0), ("true", 1)])
def test_the_warn_setting(repo, strict, status):
    repo.commit({"a.py": "a = 1 \n", "hygiene.toml": f"warn = ['whitespace']\nstrict = {strict}\n"})
    for _ in range(2):  # the second is answered from the cache
        assert repo.hygiene("check", "--all", "--output-format=github", status=status).out.startswith(
            "::warning"
        )
    repo.hygiene("fix", "--all", status=0)
    assert repo.read("a.py") == b"a = 1\n"


def test_each_settings_file_decides_for_its_own(repo):
    repo.commit({"a.sh": MINOR, "sub/a.sh": MINOR, "sub/hygiene.toml": "strict = true\n"})
    repo.hygiene("check", "a.sh", status=0)
    repo.hygiene("check", "--all", status=1)


@pytest.mark.parametrize("runner", ["pre-commit", "prek"])
def test_a_hook_that_passes_shows_its_warnings_and_nothing_else(repo, tmp_path, runner):
    manifest = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    config = {"repos": [{"repo": "local", "hooks": [{**hook, "language": "system"} for hook in manifest]}]}
    repo.commit({".pre-commit-config.yaml": yaml.safe_dump(config), "a.sh": MINOR, "b.sh": "ls\n"})
    homes = dict.fromkeys(("PRE_COMMIT_HOME", "PREK_HOME"), str(tmp_path / "home"))
    warned, clean = (repo.run(runner, "run", "--files", name, env=homes) for name in ("a.sh", "b.sh"))
    assert warned.returncode == 0 and warned.out.count("(warning)") == len(manifest)
    assert clean.returncode == 0 and "Passed" in clean.out and "Checked" not in clean.out

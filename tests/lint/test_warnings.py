"""A warning is shown, and fails only a strict run."""

import pytest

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

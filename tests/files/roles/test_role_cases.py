"""The model-written cases about roles, each in a folder of its own below the root of a repository."""

import pytest
from support import Repository, cases

CASES = cases("roles") + cases("evidence")


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    """Each case's bytes after one `fix --all`, and after a second. Cases with the same flags share a run."""
    by_flags = {}
    for parameter in CASES:
        (case,) = parameter.values
        by_flags.setdefault(tuple(case.get("args", ())), []).append(case)
    results = {}
    for flags, batch in by_flags.items():
        repository = Repository.create(tmp_path_factory.mktemp("cases") / "repository")
        paths = {}
        for number, case in enumerate(batch):
            files = {name: text.encode("latin-1") for name, text in case.get("files", {}).items()}
            files[case["name"]] = case["before"]
            repository.write({f"{number:03}/{name}": data for name, data in files.items()})
            paths[case["id"]] = f"{number:03}/{case['name']}"
        repository.commit()
        for _ in range(2):
            repository.hygiene("fix", "--all", *flags)
            for identifier, path in paths.items():
                results.setdefault(identifier, []).append(repository.read(path))
    return results


@pytest.mark.parametrize("case", CASES)
def test_the_fix_is_the_ideal_one_and_stays(case, results):
    assert results[case["id"]] == [case["after"], case["after"]], case["why"]

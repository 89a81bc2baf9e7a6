"""What was written against a release keeps working, and what users stored with it still opens."""

import json

import pytest
import yaml
from released_programs import PROGRAMS, RECORDS, result_of
from support import ROOT

RECORDED = [json.loads(record.read_text()) for record in sorted(RECORDS.glob("*.json"))]
# Words for people may improve, and the version moves.
FREE_FIELDS = {"message", "description", "reason", "shortDescription", "version", "before", "after"}


def as_promised(value, recorded):
    """`value`, less the fields that the release did not have, and with free ones as recorded."""
    if isinstance(value, dict) and isinstance(recorded, dict):
        # The title of a patch names the rules in it, where the releases named only the first.
        free = FREE_FIELDS | {"name"} if recorded.get("replacement") else FREE_FIELDS
        return {
            key: old if key in free else as_promised(value[key], old)
            for key, old in recorded.items()
            if key in value
        }
    if isinstance(value, list) and isinstance(recorded, list) and len(value) == len(recorded):
        return list(map(as_promised, value, recorded))
    return value


@pytest.mark.parametrize(("tree", "command"), PROGRAMS)
def test_a_released_program(tree, command, tmp_path):
    records = [release[key] for release in RECORDED if (key := f"{tree}: {command}") in release]
    assert records
    result = result_of("hygiene", tree, command, tmp_path)
    for recorded in records:
        assert {**result, "output": as_promised(result["output"], recorded["output"])} == recorded


def test_the_released_hook_ids():
    entries = {
        hook["id"]: hook["entry"] for hook in yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    }
    assert entries["hygiene"].startswith("hygiene fix ")
    assert entries["hygiene-check"].startswith("hygiene check ")

"""What was written against a release keeps working, and what users stored with it still opens."""

import json

import pytest
import yaml
from released_programs import PROGRAMS, RECORD, result_of
from support import ROOT

RECORDED = json.loads(RECORD.read_text())
# Words for people may improve, and the version moves.
FREE_FIELDS = {"message", "description", "reason", "shortDescription", "version"}


def as_promised(value, recorded):
    """`value`, less the fields that the release did not have, and with free ones as recorded."""
    if isinstance(value, dict) and isinstance(recorded, dict):
        return {
            key: old if key in FREE_FIELDS else as_promised(value[key], old)
            for key, old in recorded.items()
            if key in value
        }
    if isinstance(value, list) and isinstance(recorded, list) and len(value) == len(recorded):
        return list(map(as_promised, value, recorded))
    return value


@pytest.mark.parametrize(("tree", "command"), PROGRAMS)
def test_a_released_program(tree, command, tmp_path):
    recorded = RECORDED[f"{tree}: {command}"]
    result = result_of("hygiene", tree, command, tmp_path)
    assert {**result, "output": as_promised(result["output"], recorded["output"])} == recorded


def test_the_released_hook_ids():
    entries = {
        hook["id"]: hook["entry"] for hook in yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    }
    assert entries["hygiene"].startswith("hygiene fix ")
    assert entries["hygiene-check"].startswith("hygiene check ")

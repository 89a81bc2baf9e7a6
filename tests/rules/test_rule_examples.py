"""The examples beside each rule, run as a user would run them."""

import pytest

from hygiene.rules.registry import RULES
from hygiene.rules.rule import Example, LookAlike, Reach

# The faults of these are in a file's mode, size or name, which an example cannot show.
WITH_TEXT = [rule for rule in RULES.values() if rule.reach is not Reach.EVERY_PATH]


def lay_out(folder, examples, field):
    names = [f"{number}/{example.file}" for number, example in enumerate(examples)]
    for number, (name, example) in enumerate(zip(names, examples, strict=True)):
        folder.write(
            {name: getattr(example, field), f"{number}/.editorconfig": f"[*]\n{example.editorconfig}\n"}
        )
    return names


@pytest.mark.parametrize("rule", WITH_TEXT, ids=lambda rule: rule.name)
def test_the_examples_of_a_rule(rule, folder):
    select = ("--select", f"{rule.name},trailing-whitespace" if "suppression" in rule.name else rule.name)
    faults = [each for each in rule.manual.EXAMPLES if isinstance(each, Example)]
    assert faults
    names = lay_out(folder, faults, "bad")
    reported = folder.findings(*select, *names, fields=("path", "rule", "fix"))
    assert {path for path, name, _ in reported if name == rule.name} == set(names)
    assert rule.fix in {fix for _, name, fix in reported if name == rule.name}
    if rule.fix:
        folder.hygiene("fix", "--unsafe-fixes", *select, *names)
        for name, example in zip(names, faults, strict=True):
            assert (name, rule.name, None) in reported or folder.read(name) == example.good.encode()
    assert folder.findings(*select, *lay_out(folder, faults, "good")) == []
    look_alikes = [each for each in rule.manual.EXAMPLES if isinstance(each, LookAlike)]
    assert look_alikes and folder.findings(*select, *lay_out(folder, look_alikes, "text")) == []

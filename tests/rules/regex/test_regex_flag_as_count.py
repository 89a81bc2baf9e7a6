# hygiene: ignore-file[regex]

import pytest
from regex_files import assert_fault, assert_quiet, python

FAULTS = [
    (python, 're.compile("a", re.I & re.M)', 're.compile("a", re.I | re.M)'),
    (python, 're.search("a", s, re.I or re.M)', 're.search("a", s, re.I | re.M)'),
]
LOOK_ALIKES = [
    (python, 're.compile("a", flags & re.M)'),
]


@pytest.mark.parametrize(("host", "bad", "good"), FAULTS)
def test_fault(host, bad, good):
    assert_fault("regex-flag-as-count", host, bad, good)


@pytest.mark.parametrize(("host", "text"), LOOK_ALIKES)
def test_look_alike(host, text):
    assert_quiet(host, text)

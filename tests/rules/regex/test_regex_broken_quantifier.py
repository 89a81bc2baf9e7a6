# hygiene: ignore-file[regex]

import pytest
from regex_files import assert_fault, assert_quiet, python, search

FAULTS = [
    (python, 're.compile("%s{1, 3}" % a)', 're.compile("%s{1,3}" % a)'),
]
LOOK_ALIKES = [
    (search, "one of {1, 3}"),
]


@pytest.mark.parametrize(("host", "bad", "good"), FAULTS)
def test_fault(host, bad, good):
    assert_fault("regex-broken-quantifier", host, bad, good)


@pytest.mark.parametrize(("host", "text"), LOOK_ALIKES)
def test_look_alike(host, text):
    assert_quiet(host, text)

# hygiene: ignore-file[regex]

import pytest
from regex_files import assert_fault, assert_quiet, python, search

FAULTS = [
    (search, r"a\s*=s\**b", None),
    (search, r"=s\*(.\*)", None),
]
LOOK_ALIKES = [
    (search, r"\d{8}D\+\d{2}"),
    (python, r're.compile(r"\d t\+S\+t\+r")'),
]


@pytest.mark.parametrize(("host", "bad", "good"), FAULTS)
def test_fault(host, bad, good):
    assert_fault("regex-misplaced-backslash", host, bad, good)


@pytest.mark.parametrize(("host", "text"), LOOK_ALIKES)
def test_look_alike(host, text):
    assert_quiet(host, text)

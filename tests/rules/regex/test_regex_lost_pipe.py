# hygiene: ignore-file[regex]

import pytest
from regex_files import assert_fault, assert_quiet, python

FAULTS = [
    (python, 're.compile("ab|cd|" "ef|gh" "ij")', 're.compile("ab|cd|" "ef|gh|" "ij")'),
]
LOOK_ALIKES = [
    (python, 're.compile("ab|cd" "ef|gh" "ij|kl")'),
]


@pytest.mark.parametrize(("host", "bad", "good"), FAULTS)
def test_fault(host, bad, good):
    assert_fault("regex-lost-pipe", host, bad, good)


@pytest.mark.parametrize(("host", "text"), LOOK_ALIKES)
def test_look_alike(host, text):
    assert_quiet(host, text)

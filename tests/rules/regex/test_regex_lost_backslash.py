# hygiene: ignore-file[regex]

import pytest
from regex_files import assert_fault, assert_quiet, cpp, egrep, python, search

FAULTS = [
    (search, "a[ t]+", r"a[ \t]+"),
    (search, "#[^rn]*", r"#[^\r\n]*"),
    (python, 'name_regex = "=s*a"', r'name_regex = "=\\s*a"'),
    (egrep, "=s*a", "=[[:space:]]*a"),
    (search, "(d+)-d", None),
]
LOOK_ALIKES = [
    (search, "(?:http)*s*://"),
    (cpp, r'#include "..\..\sound\device.h"'),
]


@pytest.mark.parametrize(("host", "bad", "good"), FAULTS)
def test_fault(host, bad, good):
    assert_fault("regex-lost-backslash", host, bad, good)


@pytest.mark.parametrize(("host", "text"), LOOK_ALIKES)
def test_look_alike(host, text):
    assert_quiet(host, text)

# hygiene: ignore-file[regex]

import pytest
from regex_files import assert_fault, assert_quiet, cmake, cpp, python, shell

FAULTS = [
    (python, 're.compile(f"{digit}{4}")', 're.compile(f"{digit}{{4}}")'),
]
LOOK_ALIKES = [
    (cpp, r'#include "sound\.\device.h"'),
    (cmake, r'string(REGEX MATCH "\[-+,= \]" a b)'),
    (cmake, r'string(REGEX MATCH "v\([0-9]+\\.[0-9]\)" a b)'),
    (shell, r"grep ^\STOP log"),
]


@pytest.mark.parametrize(("host", "bad", "good"), FAULTS)
def test_fault(host, bad, good):
    assert_fault("regex-string-escape", host, bad, good)


@pytest.mark.parametrize(("host", "text"), LOOK_ALIKES)
def test_look_alike(host, text):
    assert_quiet(host, text)

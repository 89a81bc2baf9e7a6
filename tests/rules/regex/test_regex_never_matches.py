# hygiene: ignore-file[regex]

import pytest
from regex_files import assert_fault, assert_quiet, egrep, grep, python, search, shell

FAULTS = [
    (grep, r"^\s^KEY", None),
    (grep, r"(^add\|^del)", None),
    (search, "name=(^[,]+)", "name=([^,]+)"),
    (search, r"(\d+$) items", None),
    (shell, r'[[ $a =~ "tar\.gz" ]]', r"[[ $a =~ tar\.gz ]]"),
    (search, "costs $5", r"costs \$5"),
    (search, "in $HOME", None),
    (egrep, "^$1", None),
    (search, r"a\.^b", None),
]
LOOK_ALIKES = [
    (search, "(?:^|,)a"),
    (search, "$z"),
    (search, "$no match^"),
    (search, "(a)?(?(1)|$-^)"),
    (search, r"\.^"),
    (grep, "x^2"),
    (grep, "^ *^~~"),
    (python, r'line = r"ALLOW (^\w+.*)"'),
    (shell, '[[ a =~ ^${b:-"${c:-$d}"}x ]]'),
]


@pytest.mark.parametrize(("host", "bad", "good"), FAULTS)
def test_fault(host, bad, good):
    assert_fault("regex-never-matches", host, bad, good)


@pytest.mark.parametrize(("host", "text"), LOOK_ALIKES)
def test_look_alike(host, text):
    assert_quiet(host, text)

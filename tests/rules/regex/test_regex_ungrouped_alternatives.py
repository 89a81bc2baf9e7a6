# hygiene: ignore-file[regex]

import pytest
from regex_files import ask, assert_fault, assert_quiet, egrep, grep, python, search, whole

FAULTS = [
    (ask, r"\.gif|png|svg$", r"\.(?:gif|png|svg)$"),
    (python, 're.compile("^" + "|".join(words) + "$")', None),
    (ask, "^on|off|auto$", "^(?:on|off|auto)$"),
    (search, r"\bif|else|end\b", r"\b(?:if|else|end)\b"),
    (grep, r"^on\|off\|auto$", r"^\(on\|off\|auto\)$"),
    (egrep, "^on|o(ff)s|auto$", None),
    (ask, r"^(on)|(off)|\d+$", r"^(?:(on)|(off)|\d+)$"),
    (search, r"Version|Release (\d+)", None),
    (ask, "^NS|MX|PTR|SRV", None),
    (ask, "^(on)|(off)", None),
]
LOOK_ALIKES = [
    (search, r"\.gif|png$"),
    (search, "^a|b$"),
    (search, "^_|__|_$"),
    (search, r"^\s+|x|\s+$"),
    (search, "^a$|b|^c$"),
    (search, "^Filesystem|tmpfs|cdrom|udev"),
    (whole, "^on|off|auto$"),
]


@pytest.mark.parametrize(("host", "bad", "good"), FAULTS)
def test_fault(host, bad, good):
    assert_fault("regex-ungrouped-alternatives", host, bad, good)


@pytest.mark.parametrize(("host", "text"), LOOK_ALIKES)
def test_look_alike(host, text):
    assert_quiet(host, text)

# hygiene: ignore-file[regex]

import pytest
from regex_files import ask, assert_fault, assert_quiet, grep, search, shell, whole

FAULTS = [
    (search, "red|green|", "red|green"),
    (ask, "|skipped", r"\|skipped"),
    (ask, "|red|green", "red|green"),
    (ask, "^(docs/|)", "^(docs/)"),
    (search, "red||green", "red|green"),
    (whole, "(a|b||c|d)s", "(a|b|c|d)s"),
    (grep, r"red\|", "red"),
    (grep, "^[0-9]*", None),
    (search, "|", "[|]"),
    (grep, r"\|", "|"),
    (search, r"^(\S+)\s*|", r"^(\S+)\s*"),
]
LOOK_ALIKES = [
    (search, "lib(64|)"),
    (search, "^(red|)"),
    (search, "(|a|b|c|d)s"),
    (search, "..."),
    (search, "(a)$|"),
    (ask, ".*"),
    (ask, r"^\d*$"),
    (ask, "^(a|)$"),
    (ask, "^(a|)b"),
    (whole, "yes|"),
    (shell, "grep --color -E 'red|' log"),
    (search, r"v(\d+)|"),
]


@pytest.mark.parametrize(("host", "bad", "good"), FAULTS)
def test_fault(host, bad, good):
    assert_fault("regex-matches-everything", host, bad, good)


@pytest.mark.parametrize(("host", "text"), LOOK_ALIKES)
def test_look_alike(host, text):
    assert_quiet(host, text)

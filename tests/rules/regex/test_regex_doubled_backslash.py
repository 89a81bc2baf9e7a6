# hygiene: ignore-file[regex]

import pytest
from regex_files import assert_fault, assert_quiet, cpp, egrep, search, shell

FAULTS = [
    (search, r"a\\.txt$", r"a\.txt$"),
    (search, r"\\bend\\b", r"\bend\b"),
    (search, r"#[^\\n]*", r"#[^\n]*"),
    (search, r"a\\s+[^\\n]", r"a\s+[^\n]"),
    (search, r"^\\S*\\(config\\)#", r"^\S*\(config\)#"),
    (search, r"C:\\users\\d+", None),
    (search, r"\w\\s+[^\\n]", None),
    (egrep, r"a\\s+[^\\n]", None),
]
LOOK_ALIKES = [
    (shell, r"sed 's/v\\d+/v\\d*/' a.py"),
    (search, r"C:\\.txt\b"),
    (cpp, r'auto path = "$(BuildDirectory)\\.d";'),
    (cpp, r'out << "\"\\\\s*\"));";'),
]


@pytest.mark.parametrize(("host", "bad", "good"), FAULTS)
def test_fault(host, bad, good):
    assert_fault("regex-doubled-backslash", host, bad, good)


@pytest.mark.parametrize(("host", "text"), LOOK_ALIKES)
def test_look_alike(host, text):
    assert_quiet(host, text)

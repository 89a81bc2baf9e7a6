# hygiene: ignore-file[regex]

import pytest
from regex_files import assert_fault, assert_quiet, cmake, python, shell

FAULTS = [
    (shell, "sed 's/^mode.*/^mode=1/' f", None),
    (shell, "sed 's/make/cd a && make/' f", r"sed 's/make/cd a \&\& make/' f"),
    (shell, "sed 's/run/run 2>&1/' f", r"sed 's/run/run 2>\&1/' f"),
    (shell, "sed 's/</&lt;/' f", r"sed 's/</\&lt;/' f"),
    (shell, "sed -E 's/v(.*)/$1/' f", r"sed -E 's/v(.*)/\1/' f"),
    (python, r're.sub("a", r"<\0>", s)', r're.sub("a", r"<\g<0>>", s)'),
    (cmake, r'string(REGEX REPLACE "," "\;" a b)', None),
]
LOOK_ALIKES = [
    (cmake, r"string(REGEX REPLACE , \; a b)"),
    (python, r're.sub(",", r"\0", s)'),
    (python, r're.sub(",", r"\0a", s)'),
    (shell, "sed 's/a/[&]/; s/&/&amp;/' f"),
]


@pytest.mark.parametrize(("host", "bad", "good"), FAULTS)
def test_fault(host, bad, good):
    assert_fault("regex-bad-replacement", host, bad, good)


@pytest.mark.parametrize(("host", "text"), LOOK_ALIKES)
def test_look_alike(host, text):
    assert_quiet(host, text)

# hygiene: ignore-file[regex]

import pytest
from regex_files import assert_fault, assert_quiet, shell

FAULTS = [
    (shell, "sed 's/a/b' f", None),
    (shell, "sed 's/a/b/c' f", None),
    (shell, "sed '|/opt|d' f", r"sed '\|/opt|d' f"),
]
LOOK_ALIKES = [
    (shell, "sed -i /{{ module }}/d f"),
    (shell, 'sed "s/a/$rest" f'),
]


@pytest.mark.parametrize(("host", "bad", "good"), FAULTS)
def test_fault(host, bad, good):
    assert_fault("regex-sed-delimiter", host, bad, good)


@pytest.mark.parametrize(("host", "text"), LOOK_ALIKES)
def test_look_alike(host, text):
    assert_quiet(host, text)

"""Small files that hold one pattern, each as a name and its bytes, and what a rule must make of them."""

import re
from contextlib import ExitStack
from unittest import mock

import pytest
from support import fixed, found

from hygiene.rules.regex.table import REGEX_RULES


def rule_tests(rule, faults, look_alikes):
    """A fault's last column is its repair, or None. A repair is as portable as the pattern was."""

    @pytest.mark.parametrize(("host", "bad", "good"), faults)
    def test_fault(host, bad, good):
        assert {finding.rule for finding in found_with_or_without_triggers(*host(bad))} == {rule}
        assert fixed(*host(bad), "regex", unsafe=True) == host(good or bad)[1]
        if good:
            assert not found(*host(good), "regex")
            assert found(*host(bad), "unportable-regex") or not found(*host(good), "unportable-regex")

    @pytest.mark.parametrize(("host", "text"), look_alikes)
    def test_look_alike(host, text):
        assert found_with_or_without_triggers(*host(text)) == []

    return test_fault, test_look_alike


def found_with_or_without_triggers(name, data, select="regex"):
    findings = found(name, data, select)
    with ExitStack() as patches:
        for rule in REGEX_RULES:
            patches.enter_context(mock.patch.object(rule, "trigger", lambda site: True))
        patches.enter_context(mock.patch("hygiene.regex.hosts.shell._PLAIN_CALL", re.compile(b"(?!)")))
        assert found(name, data, select) == findings
    return findings


def search(pattern):
    """Python, where the text of the match is used."""
    return "a.py", f'import re\nfound = re.findall(r"{pattern}", s)\n'.encode()


def ask(pattern):
    """Python, where it only matters whether there is a match."""
    return "a.py", f'import re\nif re.search(r"{pattern}", s):\n    pass\n'.encode()


def whole(pattern):
    return "a.py", f'import re\nfound = re.fullmatch(r"{pattern}", s)\n'.encode()


def grep(pattern):
    return "a.sh", f"grep -q '{pattern}' log\n".encode()


def egrep(pattern):
    return "a.sh", f"grep -Eq '{pattern}' log\n".encode()


def python(code):
    return "a.py", f"import re\n{code}\n".encode()


def shell(code):
    return "a.sh", f"{code}\n".encode()


def cmake(code):
    return "a.cmake", f"{code}\n".encode()


def cpp(code):
    return "a.cpp", f"{code}\n".encode()


def mypy(pattern):
    return "mypy.ini", f"[mypy]\nexclude = {pattern}\n".encode()


def pre_commit_exclude(scalar):
    return ".pre-commit-config.yaml", f"exclude: {scalar}\n".encode()

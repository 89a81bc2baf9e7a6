# hygiene: ignore-file[regex]

import pytest
from regex_files import ask, assert_fault, assert_quiet, cmake, python, search, shell, whole

FAULTS = [
    (search, "=|==|===", "===|==|="),
    (search, r"\s*(in|if|int|iff)\s*", r"\s*(int|in|iff|if)\s*"),
    (search, r"\.(x?h|hpp?)", r"\.(hpp?|x?h)"),
    (search, r"[<>]|<=|0|0x\w+", r"<=|[<>]|0x\w+|0"),
    (search, r"(?i)\(|\(a", r"(?i)\(a|\("),
    (search, "a|(b)|ab", None),
    (cmake, 'string(REGEX MATCH "c|cc" a b)', 'string(REGEX MATCH "cc|c" a b)'),
    (python, r're.sub("(Tree|TreeView)", r"\1!", s)', r're.sub("(TreeView|Tree)", r"\1!", s)'),
    (search, r"(in|int)\w*", r"(int|in)\w*"),
    (cmake, 'if(a MATCHES "c|cc")\nf(${CMAKE_MATCH_0})', 'if(a MATCHES "cc|c")\nf(${CMAKE_MATCH_0})'),
]
LOOK_ALIKES = [
    (search, "(<|<=) 1"),
    (search, r"(in|int)\b"),
    (search, "a|b|a"),
    (search, "(?=a|ab)"),
    (search, "(a|ab){2}"),
    (search, r"a\b|ab"),
    (search, "[^a]|ba"),
    (search, "a?|b?c"),
    (ask, "<|<="),
    (whole, "<|<="),
    (shell, "grep -Eo 'c|cc' log"),
    (python, r're.sub(r"old\.(Tree|TreeView)", r"new.\1", s)'),
    (python, r're.sub("(?P<a>in|int)", r"_\g<a>", s)'),
    (search, r"(?:in|int)\w*"),
    (search, "(?:#|##).*"),
    (cmake, 'if(a MATCHES "c|cc")\nstring(REGEX MATCH "(b)" b c)\nf(${CMAKE_MATCH_1})'),
]


@pytest.mark.parametrize(("host", "bad", "good"), FAULTS)
def test_fault(host, bad, good):
    assert_fault("regex-shadowed-alternative", host, bad, good)


@pytest.mark.parametrize(("host", "text"), LOOK_ALIKES)
def test_look_alike(host, text):
    assert_quiet(host, text)

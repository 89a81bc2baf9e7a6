# hygiene: ignore-file[regex]

import pytest
from regex_files import assert_fault, assert_quiet, cmake, cpp, python, shell

FAULTS = [
    (python, 're.compile(prefix + "[z-a]")', None),
    (python, 're.compile(prefix + "(a")', None),
    (python, 're.compile("a)" + suffix)', None),
    (shell, r"grep -P '[\w-.]' log", None),
    (cpp, r'QRegularExpression a("[\\w-.]");', None),
    (cpp, r'setPattern("(\\d+");', None),
    (cmake, 'if(a MATCHES "^+")', None),
]
LOOK_ALIKES = [
    (cpp, 'QString pattern(QStringLiteral("(?:"));'),
    (cpp, 'QRegExp a("[z-a]");'),
    (cpp, 'auto help = "use characters from [a-zA-Z0-9_-.]";'),
    (cpp, r'auto operators = R"(\.^$-+()[]{}|?)";'),
    (cpp, 'void f() {\n#define N "a"\nconst char * const t = "(" N ")(" N ")";\nstd::regex r(t);\n}'),
    (python, 're.compile("(a" + rest)'),
    (python, 're.compile(start + "a)")'),
    (shell, "P='(a|'\\\n'b)'\ngrep -E \"$P\" f"),
]


@pytest.mark.parametrize(("host", "bad", "good"), FAULTS)
def test_fault(host, bad, good):
    assert_fault("regex-invalid", host, bad, good)


@pytest.mark.parametrize(("host", "text"), LOOK_ALIKES)
def test_look_alike(host, text):
    assert_quiet(host, text)

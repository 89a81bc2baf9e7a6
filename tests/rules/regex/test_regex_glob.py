# hygiene: ignore-file[regex]

import pytest
from regex_files import ask, assert_fault, assert_quiet, egrep, mypy, python, search, shell, whole

FAULTS = [
    (egrep, "src/**/main", "src/.*/main"),
    (whole, "/etc/*.conf", r"/etc/.*\.conf"),
    (search, r"run-*\.log", r"run-.*\.log"),
    (search, "libbar*.so", r"libbar.*\.so"),
    (search, "src/*/main", "src/.*/main"),
    (ask, "/docs|/*proj", "/docs|/.*proj"),
    (egrep, "^arm*", "^arm.*"),
    (egrep, "*.txt", r".*\.txt"),
    (search, "Swap*Error", "Swap.*Error"),
    (ask, "^kernel*$", "^kernel.*$"),
    (shell, "sed 's/MODE=*/MODE=fast/' f", "sed 's/MODE=.*/MODE=fast/' f"),
    (egrep, "*failed", ".*failed"),
    (search, "/*.conf|lib*s", None),
    (mypy, "build/*|dist/*|docs/*", "build/.*|dist/.*|docs/.*"),
]
LOOK_ALIKES = [
    (shell, "grep -rw config/*/support"),
    (search, "/*(.+)"),
    (search, "a//*.b"),
    (search, "dir/*"),
    (search, "-*.5"),
    (search, r"0*\.txt"),
    (search, "names*.x"),
    (search, "a/*b"),
    (search, "arm*"),
    (search, "colou*r"),
    (search, r"\.html*$"),
    (ask, "https*"),
    (ask, "v10*"),
    (ask, "foo*"),
    (ask, "^/*usr"),
    (python, 'run("ls [a-zA-Z]* include/*.h")'),
    (python, "lib_regex = 'libfoo*.so'"),
]


@pytest.mark.parametrize(("host", "bad", "good"), FAULTS)
def test_fault(host, bad, good):
    assert_fault("regex-glob", host, bad, good)


@pytest.mark.parametrize(("host", "text"), LOOK_ALIKES)
def test_look_alike(host, text):
    assert_quiet(host, text)

# hygiene: ignore-file[regex]

import pytest
from regex_files import assert_fault, assert_quiet, cmake, egrep, grep, shell

FAULTS = [
    (grep, "^(?!;)", None),
    (grep, "v[01.]+$", r"v[01.]\{1,\}$"),
    (shell, r"grep -q '^a \+/(yes|no)$' log", r"grep -E -q '^a +/(yes|no)$' log"),
    (shell, r"grep -q 'app-(debug|release)?$' log", r"grep -E -q 'app-(debug|release)?$' log"),
    (shell, r"grep -q '\(red|green\)$' log", r"grep -E -q '(red|green)$' log"),
    (shell, r"grep -q 'a-(red\|green)' log", r"grep -E -q 'a-(red|green)' log"),
    (shell, r"grep -q 'red|green|blue' log", r"grep -E -q 'red|green|blue' log"),
    (shell, r"grep -q '^red|^green' log", r"grep -E -q '^red|^green' log"),
    (grep, "^[+-]?1", r"^[+-]\{0,1\}1"),
    (egrep, r"^[0-9]\+$", "^[0-9]+$"),
    (shell, r"grep -q '^(ab|cd)-(ef|gh)$' log", r"grep -E -q '^(ab|cd)-(ef|gh)$' log"),
    (shell, r"grep -q '^v1(-rc)?$' log", r"grep -E -q '^v1(-rc)?$' log"),
    (grep, "https?://", r"https\{0,1\}://"),
    (egrep, r"red\|green\|blue", "red|green|blue"),
    (shell, 'grep "^${digit}{2}" log', r'grep "^${digit}\{2\}" log'),
    (cmake, 'string(REGEX MATCH "${digit}{2}" a b)', None),
    (grep, r"Java \(TM\) SE", "Java (TM) SE"),
    (shell, r"grep -q 'warning|error' log", r"grep -E -q 'warning|error' log"),
    (shell, r"grep -q 'red\|green|blue' log", r"grep -E -q 'red|green|blue' log"),
    (egrep, r"warning\|error", "warning|error"),
    (shell, "sed -iE 's/^[0-9]+//' f", r"sed -iE 's/^[0-9]\{1,\}//' f"),
    (shell, r"$SUDO grep -q 'a\d' f", "$SUDO grep -q 'a[0-9]' f"),
    (shell, r"sed 's/\033//' f", None),
    (grep, r"\e\[0m", None),
    (grep, r"g\+\+", "g++"),
    (grep, r"/find\?id=", "/find?id="),
    (shell, r"grep -q '^#|^$' log", r"grep -E -q '^#|^$' log"),
    (shell, "sed 's/ +/ /g' f", r"sed 's/ \{1,\}/ /g' f"),
    (grep, "^([0-9]+)$", None),
    (grep, "^[0-9]+x?", None),
    (grep, "^[0-9]{2}", r"^[0-9]\{2\}"),
    (shell, r"sed 's/v([0-9]+)/\1/' f", r"sed -E 's/v([0-9]+)/\1/' f"),
    (shell, r"sed 's/^v1(-rc)?$//; /a/d' f", r"sed 's/^v1\(-rc\)\{0,1\}$//; /a/d' f"),
    (shell, "grep -e 'red|green|blue' -e 'a+b' f", None),
    (shell, "$GREP 'red|green|blue' f", None),
    (shell, """f() { grep "$1" log; }; f 'red|green|blue'""", None),
]
LOOK_ALIKES = [
    (shell, r"sed 's/v[0-9]{1,2}/v[0-9]{0,2}/' a.py"),
    (grep, "open(A | B)"),
    (grep, "open(A|B)"),
    (grep, "usage: run (start|stop)"),
    (grep, "a|b"),
    (grep, "1|22|333"),
    (grep, "[<]?"),
    (egrep, r"[0-9]\+[0-9]"),
    (egrep, r"chmod \+x"),
    (egrep, r"key\|value"),
    (egrep, r"^[a-z]+[0-9]\+$"),
    (shell, r"$ECHO grep -q 'a\d' f"),
    (shell, r"grep '\(BUG\)\|\(FIX\): ' f"),
    (shell, r"sed '0,/^Name \(tool\).*/s||\1|' f"),
    (shell, r"sed 's/\$\(CC\)/\1/; s/a +b//' f"),
    (shell, r"ls /Applications | grep '\d'"),
    (shell, r"""pad() { echo "$1" | sed "s/.\{$2\}//"; }; echo "`pad a 8` `pad b 8`" """),
    (shell, "tool --help | grep -q 'start|stop|status'"),
    (shell, "grep 'debug|true' f"),
]


@pytest.mark.parametrize(("host", "bad", "good"), FAULTS)
def test_fault(host, bad, good):
    assert_fault("regex-wrong-dialect", host, bad, good)


@pytest.mark.parametrize(("host", "text"), LOOK_ALIKES)
def test_look_alike(host, text):
    assert_quiet(host, text)

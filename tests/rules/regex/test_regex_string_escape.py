from regex_files import cmake, cpp, python, rule_tests, shell

FAULTS = [
    (python, 're.compile(f"{digit}{4}")', 're.compile(f"{digit}{{4}}")'),
]
LOOK_ALIKES = [
    (cpp, r'#include "sound\.\device.h"'),
    (cmake, r'string(REGEX MATCH "\[-+,= \]" a b)'),
    (cmake, r'string(REGEX MATCH "v\([0-9]+\\.[0-9]\)" a b)'),
    (shell, r"grep ^\STOP log"),
]

test_fault, test_look_alike = rule_tests("regex-string-escape", FAULTS, LOOK_ALIKES)

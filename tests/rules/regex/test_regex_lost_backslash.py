# hygiene: ignore-file[regex]

from regex_files import cpp, egrep, python, rule_tests, search

FAULTS = [
    (search, "a[ t]+", r"a[ \t]+"),
    (search, "#[^rn]*", r"#[^\r\n]*"),
    (python, 'name_regex = "=s*a"', r'name_regex = "=\\s*a"'),
    (egrep, "=s*a", "=[[:space:]]*a"),
    (search, "(d+)-d", None),
]
LOOK_ALIKES = [
    (search, "(?:http)*s*://"),
    (cpp, r'#include "..\..\sound\device.h"'),
]

test_fault, test_look_alike = rule_tests("regex-lost-backslash", FAULTS, LOOK_ALIKES)

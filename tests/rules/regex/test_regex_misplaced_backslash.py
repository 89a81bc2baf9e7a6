# hygiene: ignore-file[regex]

from regex_files import python, rule_tests, search

FAULTS = [
    (search, r"a\s*=s\**b", None),
    (search, r"=s\*(.\*)", None),
]
LOOK_ALIKES = [
    (search, r"\d{8}D\+\d{2}"),
    (python, r're.compile(r"\d t\+S\+t\+r")'),
]

test_fault, test_look_alike = rule_tests("regex-misplaced-backslash", FAULTS, LOOK_ALIKES)

from regex_files import python, rule_tests

FAULTS = [
    (python, 're.compile("a", re.I & re.M)', 're.compile("a", re.I | re.M)'),
    (python, 're.search("a", s, re.I or re.M)', 're.search("a", s, re.I | re.M)'),
]
LOOK_ALIKES = [
    (python, 're.compile("a", flags & re.M)'),
]

test_fault, test_look_alike = rule_tests("regex-flag-as-count", FAULTS, LOOK_ALIKES)

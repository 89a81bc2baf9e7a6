from regex_files import python, rule_tests, search

FAULTS = [
    (python, 're.compile("%s{1, 3}" % a)', 're.compile("%s{1,3}" % a)'),
]
LOOK_ALIKES = [
    (search, "one of {1, 3}"),
]

test_fault, test_look_alike = rule_tests("regex-broken-quantifier", FAULTS, LOOK_ALIKES)

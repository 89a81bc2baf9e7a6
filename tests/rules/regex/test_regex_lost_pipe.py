from regex_files import python, rule_tests

FAULTS = [
    (python, 're.compile("ab|cd|" "ef|gh" "ij")', 're.compile("ab|cd|" "ef|gh|" "ij")'),
]
LOOK_ALIKES = [
    (python, 're.compile("ab|cd" "ef|gh" "ij|kl")'),
]

test_fault, test_look_alike = rule_tests("regex-lost-pipe", FAULTS, LOOK_ALIKES)

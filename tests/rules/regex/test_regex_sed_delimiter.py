from regex_files import rule_tests, shell

FAULTS = [
    (shell, "sed 's/a/b' f", None),
    (shell, "sed 's/a/b/c' f", None),
    (shell, "sed '|/opt|d' f", r"sed '\|/opt|d' f"),
]
LOOK_ALIKES = [
    (shell, "sed -i /{{ module }}/d f"),
    (shell, 'sed "s/a/$rest" f'),
]

test_fault, test_look_alike = rule_tests("regex-sed-delimiter", FAULTS, LOOK_ALIKES)

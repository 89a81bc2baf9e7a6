from regex_files import egrep, grep, python, rule_tests, search, shell

FAULTS = [
    (grep, r"^\s^KEY", None),
    (grep, r"(^add\|^del)", None),
    (search, "name=(^[,]+)", "name=([^,]+)"),
    (search, r"(\d+$) items", None),
    (shell, r'[[ $a =~ "tar\.gz" ]]', r"[[ $a =~ tar\.gz ]]"),
    (search, "costs $5", r"costs \$5"),
    (search, "in $HOME", None),
    (egrep, "^$1", None),
    (search, r"a\.^b", None),
]
LOOK_ALIKES = [
    (search, "(?:^|,)a"),
    (search, "$z"),
    (search, "$no match^"),
    (search, "(a)?(?(1)|$-^)"),
    (search, r"\.^"),
    (grep, "x^2"),
    (grep, "^ *^~~"),
    (python, r'line = r"ALLOW (^\w+.*)"'),
    (shell, '[[ a =~ ^${b:-"${c:-$d}"}x ]]'),
]

test_fault, test_look_alike = rule_tests("regex-never-matches", FAULTS, LOOK_ALIKES)

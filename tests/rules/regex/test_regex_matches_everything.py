from regex_files import ask, grep, rule_tests, search, shell, whole

FAULTS = [
    (search, "red|green|", "red|green"),
    (ask, "|skipped", r"\|skipped"),
    (ask, "|red|green", "red|green"),
    (ask, "^(docs/|)", "^(docs/)"),
    (search, "red||green", "red|green"),
    (whole, "(a|b||c|d)s", "(a|b|c|d)s"),
    (grep, r"red\|", "red"),
    (grep, "^[0-9]*", None),
    (search, "|", "[|]"),
    (grep, r"\|", "|"),
    (search, r"^(\S+)\s*|", r"^(\S+)\s*"),
]
LOOK_ALIKES = [
    (search, "lib(64|)"),
    (search, "^(red|)"),
    (search, "(|a|b|c|d)s"),
    (search, "..."),
    (search, "(a)$|"),
    (ask, ".*"),
    (ask, r"^\d*$"),
    (ask, "^(a|)$"),
    (ask, "^(a|)b"),
    (whole, "yes|"),
    (shell, "grep --color -E 'red|' log"),
    (search, r"v(\d+)|"),
]

test_fault, test_look_alike = rule_tests("regex-matches-everything", FAULTS, LOOK_ALIKES)

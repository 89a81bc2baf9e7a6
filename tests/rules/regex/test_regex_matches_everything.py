from regex_files import ask, grep, python, rule_tests, search, shell, whole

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
    *(
        (python, code, code.replace("b|", "b"))
        for code in (
            'm = re.match("a|b|", s)\nif m: f(m.group())',
            'f(re.search("a|b|", s).group())',
            'P = re.compile("a|b|")\nf(P.search(s).group())',
            'f(re.match("a|b|", s) and t)',
        )
    ),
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
    (python, 'f(re.match("a|b|", s).group())'),
    (python, 'm = re.match("a|b|", s)\nf(m[0], s[m.end() :])'),
    (python, 'P = re.compile("a|b|")\nf(P.match(s).end())'),
]

test_fault, test_look_alike = rule_tests("regex-matches-everything", FAULTS, LOOK_ALIKES)

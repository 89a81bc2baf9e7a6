from regex_files import ask, egrep, grep, python, rule_tests, search, whole

FAULTS = [
    (ask, r"\.gif|png|svg$", r"\.(?:gif|png|svg)$"),
    (python, 're.compile("^" + "|".join(words) + "$")', None),
    (ask, "^on|off|auto$", "^(?:on|off|auto)$"),
    (search, r"\bif|else|end\b", r"\b(?:if|else|end)\b"),
    (grep, r"^on\|off\|auto$", r"^\(on\|off\|auto\)$"),
    (egrep, "^on|o(ff)s|auto$", None),
    (ask, r"^(on)|(off)|\d+$", r"^(?:(on)|(off)|\d+)$"),
    (search, r"Version|Release (\d+)", None),
    (ask, "^NS|MX|PTR|SRV", None),
    (ask, "^(on)|(off)", None),
]
LOOK_ALIKES = [
    (search, r"\.gif|png$"),
    (search, "^a|b$"),
    (search, "^_|__|_$"),
    (search, r"^\s+|x|\s+$"),
    (search, "^a$|b|^c$"),
    (search, "^Filesystem|tmpfs|cdrom|udev"),
    (whole, "^on|off|auto$"),
]

test_fault, test_look_alike = rule_tests("regex-ungrouped-alternatives", FAULTS, LOOK_ALIKES)

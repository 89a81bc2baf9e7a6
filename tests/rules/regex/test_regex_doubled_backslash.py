# hygiene: ignore-file[regex]

from regex_files import cpp, egrep, rule_tests, search, shell

FAULTS = [
    (search, r"a\\.txt$", r"a\.txt$"),
    (search, r"\\bend\\b", r"\bend\b"),
    (search, r"#[^\\n]*", r"#[^\n]*"),
    (search, r"a\\s+[^\\n]", r"a\s+[^\n]"),
    (search, r"^\\S*\\(config\\)#", r"^\S*\(config\)#"),
    (search, r"C:\\users\\d+", None),
    (search, r"\w\\s+[^\\n]", None),
    (egrep, r"a\\s+[^\\n]", None),
]
LOOK_ALIKES = [
    (shell, r"sed 's/v\\d+/v\\d*/' a.py"),
    (search, r"C:\\.txt\b"),
    (cpp, r'auto path = "$(BuildDirectory)\\.d";'),
    (cpp, r'out << "\"\\\\s*\"));";'),
]

test_fault, test_look_alike = rule_tests("regex-doubled-backslash", FAULTS, LOOK_ALIKES)

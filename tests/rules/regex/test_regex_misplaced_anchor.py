# hygiene: ignore-file[regex]

from regex_files import egrep, grep, rule_tests, search, shell

FAULTS = [
    (search, r"\b--force\b", r"(?<!\w)--force\b"),
    (search, r"(\d+%\b)", r"(\d+%(?!\w))"),
    (egrep, r"\b#[0-9]+", None),
    (grep, r"a\</b>", "a</b>"),
    (search, r"(^|\s)end(^|\s)", r"(^|\s)end($|\s)"),
    (search, r"($|\s)end", r"(^|\s)end"),
    (search, r"(?:^|(?!<\\))\(", r"(?:^|(?<!\\))\("),
    (search, r"(?=<v)\d+", r"(?<=v)\d+"),
    (search, r"(?!=tmp)\w+", None),
]
LOOK_ALIKES = [
    (search, r"\b\.txt"),
    (search, r"a\b--b"),
    (search, r"\s*(^|,)a"),
    (search, r"a(?!<b)"),
    (search, r"(?!<b)."),
    (search, r"(?!=)\w"),
    (shell, r"grep '\<title\>' f"),
]

test_fault, test_look_alike = rule_tests("regex-misplaced-anchor", FAULTS, LOOK_ALIKES)

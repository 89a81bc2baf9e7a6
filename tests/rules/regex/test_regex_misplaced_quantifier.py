# hygiene: ignore-file[regex]

from regex_files import cmake, python, rule_tests, search, shell

FAULTS = [
    (search, "http?://", "https?://"),
    (search, "name=(.*?)", "name=(.*)"),
    (search, r"#(\d+?)", r"#(\d+)"),
    (python, r're.sub(r"(a)(\d)+", r"\2", s)', r're.sub(r"(a)(\d+)", r"\2", s)'),
    (python, 're.compile(f"a{re.escape(suffix)}?")', None),
    (python, 'TAG = "beta"\nre.compile("1-" + TAG + "?")', None),
    (shell, 'grep -E "^a${prefix}?b" log', None),
    (cmake, 'string(REGEX MATCH "a${version_minor}+" a b)', None),
    (search, r"//(?:www)?\.a", r"//(?:www\.)?a"),
    (search, "name=(.*?);?", "name=(.*);?"),
    (search, r"v(?P<major>\d)+", r"v(?P<major>\d+)"),
    (search, "(:?red|green)s", "(?:red|green)s"),
    (search, "(:?'|`)a", "(?:'|`)a"),
]
LOOK_ALIKES = [
    (search, "name=(.*?);"),
    (search, "name=(.*?)$"),
    (search, r"a(\s+?)"),
    (search, "a|b(.+?)"),
    (search, "a(:?b)"),
    (search, r"(\d)+"),
    (python, 're.compile(f"{name}+{re.escape(sep)}*")'),
    (python, r're.sub(r"(a)(\d)+", r"\1", s)'),
    (shell, 'grep -E "a${blank}*${name_re}?" log'),
]

test_fault, test_look_alike = rule_tests("regex-misplaced-quantifier", FAULTS, LOOK_ALIKES)

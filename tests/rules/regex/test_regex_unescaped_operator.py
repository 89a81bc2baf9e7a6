# hygiene: ignore-file[regex]

from regex_files import ask, cpp, egrep, python, rule_tests, search

FAULTS = [
    (search, r"/view\.php?.*", r"/view\.php\?.*"),
    (search, r"(?x)^#\s*if[", None),
    (search, "^<?php ", r"^<\?php "),
    (search, "/shop/?item=", r"/shop/\?item="),
    (search, "^load('a', 'b')", r"^load\('a', 'b'\)"),
    (search, "job ([^)]+) failed", r"job \([^)]+\) failed"),
    (search, "load() is slow", r"load\(\) is slow"),
    (search, "2 error(s) found", r"2 error\(s\) found"),
    (ask, "Java (TM) SE", r"Java \(TM\) SE"),
    (egrep, "^(gcc|g++)$", r"^(gcc|g\+\+)$"),
    (search, r"/find\.php?id=", r"/find\.php\?id="),
    (search, "Do you agree? Yes", r"Do you agree\? Yes"),
    (search, "Continue? ", r"Continue\? "),
    (search, r"Socket(s): (\d)", r"Socket\(s\): (\d)"),
    (search, "^git+ssh:", r"^git\+ssh:"),
    (search, "image/svg+xml", r"image/svg\+xml"),
    (egrep, "open().*failed", r"open\(\).*failed"),
    (search, r"\bC++ ", r"\bC\+\+ "),
    (search, r"(?x)^#\s*if", r"(?x)^\#\s*if"),
    (search, r"(?ix) ^ link is \w+", r"(?ix) ^ link[ ]is \w+"),
    (python, 're.compile("no route", re.X)', 're.compile("no[ ]route", re.X)'),
    (search, "load() is slow in run()", None),
]
LOOK_ALIKES = [
    (search, "<?name>?"),
    (search, r"\(a ([^)]+) b\)"),
    (search, "/?id="),
    (search, "^Stripe? Size"),
    (search, "pas prise? en charge"),
    (search, "(?x) a b [no route] # no route"),
    (search, r"(?x) \bin \s the"),
    (search, "(?i)no route"),
    (search, r"(?x)a #\d+"),
    (search, r"\$(\w+)"),
    (search, "(a)()b"),
    (search, "run()"),
    (search, "file(s)? in"),
    (search, "Java (TM) SE"),
    (search, "abc++"),
    (search, r"\w++"),
    (search, "colou?r="),
    (ask, r"it (is) \1"),
    (ask, "a (b|c) d"),
    (cpp, 'M t[] = {\n  M("a\\\\d+"),\n  M("b\\\\s+"),\n  M("<?xml"),\n};'),
]

test_fault, test_look_alike = rule_tests("regex-unescaped-operator", FAULTS, LOOK_ALIKES)

from regex_files import cmake, python, rule_tests, shell

FAULTS = [
    (shell, "sed 's/^mode.*/^mode=1/' f", None),
    (shell, "sed 's/make/cd a && make/' f", r"sed 's/make/cd a \&\& make/' f"),
    (shell, "sed 's/run/run 2>&1/' f", r"sed 's/run/run 2>\&1/' f"),
    (shell, "sed 's/</&lt;/' f", r"sed 's/</\&lt;/' f"),
    (shell, "sed -E 's/v(.*)/$1/' f", r"sed -E 's/v(.*)/\1/' f"),
    (python, r're.sub("a", r"<\0>", s)', r're.sub("a", r"<\g<0>>", s)'),
    (cmake, r'string(REGEX REPLACE "," "\;" a b)', None),
]
LOOK_ALIKES = [
    (cmake, r"string(REGEX REPLACE , \; a b)"),
    (python, r're.sub(",", r"\0", s)'),
    (python, r're.sub(",", r"\0a", s)'),
    (shell, "sed 's/a/[&]/; s/&/&amp;/' f"),
]

test_fault, test_look_alike = rule_tests("regex-bad-replacement", FAULTS, LOOK_ALIKES)

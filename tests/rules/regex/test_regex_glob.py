from regex_files import ask, egrep, mypy, python, rule_tests, search, shell, whole

FAULTS = [
    (egrep, "src/**/main", "src/.*/main"),
    (whole, "/etc/*.conf", r"/etc/.*\.conf"),
    (search, r"run-*\.log", r"run-.*\.log"),
    (search, "libbar*.so", r"libbar.*\.so"),
    (search, "src/*/main", "src/.*/main"),
    (ask, "/docs|/*proj", "/docs|/.*proj"),
    (egrep, "^arm*", "^arm.*"),
    (egrep, "*.txt", r".*\.txt"),
    (search, "Swap*Error", "Swap.*Error"),
    (ask, "^kernel*$", "^kernel.*$"),
    (shell, "sed 's/MODE=*/MODE=fast/' f", "sed 's/MODE=.*/MODE=fast/' f"),
    (egrep, "*failed", ".*failed"),
    (search, "/*.conf|lib*s", None),
    (mypy, "build/*|dist/*|docs/*", "build/.*|dist/.*|docs/.*"),
]
LOOK_ALIKES = [
    (shell, "grep -rw config/*/support"),
    (search, "/*(.+)"),
    (search, "a//*.b"),
    (search, "dir/*"),
    (search, "-*.5"),
    (search, r"0*\.txt"),
    (search, "names*.x"),
    (search, "a/*b"),
    (search, "arm*"),
    (search, "colou*r"),
    (search, r"\.html*$"),
    (ask, "https*"),
    (ask, "v10*"),
    (ask, "foo*"),
    (ask, "^/*usr"),
    (python, 'run("ls [a-zA-Z]* include/*.h")'),
    (python, "lib_regex = 'libfoo*.so'"),
]

test_fault, test_look_alike = rule_tests("regex-glob", FAULTS, LOOK_ALIKES)

from regex_files import cmake, cpp, python, rule_tests, shell

FAULTS = [
    (python, 're.compile(prefix + "[z-a]")', None),
    (python, 're.compile(prefix + "(a")', None),
    (python, 're.compile("a)" + suffix)', None),
    (shell, r"grep -P '[\w-.]' log", None),
    (cpp, r'QRegularExpression a("[\\w-.]");', None),
    (cpp, r'setPattern("(\\d+");', None),
    (cmake, 'if(a MATCHES "^+")', None),
]
LOOK_ALIKES = [
    (cpp, 'QString pattern(QStringLiteral("(?:"));'),
    (cpp, 'QRegExp a("[z-a]");'),
    (cpp, 'auto help = "use characters from [a-zA-Z0-9_-.]";'),
    (cpp, r'auto operators = R"(\.^$-+()[]{}|?)";'),
    (cpp, 'void f() {\n#define N "a"\nconst char * const t = "(" N ")(" N ")";\nstd::regex r(t);\n}'),
    (python, 're.compile("(a" + rest)'),
    (python, 're.compile(start + "a)")'),
    (shell, "P='(a|'\\\n'b)'\ngrep -E \"$P\" f"),
]

test_fault, test_look_alike = rule_tests("regex-invalid", FAULTS, LOOK_ALIKES)

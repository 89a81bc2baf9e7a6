from regex_files import ask, cmake, python, rule_tests, search, shell, whole

FAULTS = [
    (search, "=|==|===", "===|==|="),
    (search, r"\s*(in|if|int|iff)\s*", r"\s*(int|in|iff|if)\s*"),
    (search, r"\.(x?h|hpp?)", r"\.(hpp?|x?h)"),
    (search, r"[<>]|<=|0|0x\w+", r"<=|[<>]|0x\w+|0"),
    (search, r"(?i)\(|\(a", r"(?i)\(a|\("),
    (search, "a|(b)|ab", None),
    (cmake, 'string(REGEX MATCH "c|cc" a b)', 'string(REGEX MATCH "cc|c" a b)'),
    (python, r're.sub("(Tree|TreeView)", r"\1!", s)', r're.sub("(TreeView|Tree)", r"\1!", s)'),
    (search, r"(in|int)\w*", r"(int|in)\w*"),
    (cmake, 'if(a MATCHES "c|cc")\nf(${CMAKE_MATCH_0})', 'if(a MATCHES "cc|c")\nf(${CMAKE_MATCH_0})'),
    (python, 'm = re.match("c|cc", s)\nif m: f(m)', 'm = re.match("cc|c", s)\nif m: f(m)'),
    (python, 'f(m := re.match("c|cc", s))\nif m: pass', 'f(m := re.match("cc|c", s))\nif m: pass'),
    (python, 'P = re.compile("c|cc")\nf(P, not P.match(s))', 'P = re.compile("cc|c")\nf(P, not P.match(s))'),
    *(
        (python, code, code.replace("c|cc", "cc|c"))
        for code in (
            'm = re.search("c|cc", s)\nf(m.start(), m.end())',
            'f(m.start() for m in re.finditer("c|cc", s))',
            'm = re.search("c|cc", s)\nf(m, m.group(1))' + "\nn = m\nm = n" * 12,
        )
    ),
    *(
        (cmake, f'string(REGEX MATCH "c|cc" m b)\n{use}', f'string(REGEX MATCH "cc|c" m b)\n{use}')
        for use in (
            "if(m)\nf(${m})",
            "if(m STREQUAL cc)",
            "if(m)\nlist(APPEND m a)",
            "if(m)\nf(${CMAKE_MATCH_0})",
        )
    ),
]
LOOK_ALIKES = [
    (search, "(<|<=) 1"),
    (search, r"(in|int)\b"),
    (search, "a|b|a"),
    (search, "(?=a|ab)"),
    (search, "(a|ab){2}"),
    (search, r"a\b|ab"),
    (search, "[^a]|ba"),
    (search, "a?|b?c"),
    (ask, "<|<="),
    (whole, "<|<="),
    (shell, "grep -Eo 'c|cc' log"),
    (python, r're.sub(r"old\.(Tree|TreeView)", r"new.\1", s)'),
    (python, r're.sub("(?P<a>in|int)", r"_\g<a>", s)'),
    (search, r"(?:in|int)\w*"),
    (search, "(?:#|##).*"),
    (cmake, 'if(a MATCHES "c|cc")\nstring(REGEX MATCH "(b)" b c)\nf(${CMAKE_MATCH_1})'),
    (python, 'm = re.match("c|cc", s)\nif m: pass'),
    (python, 'if (m := re.match("c|cc", s)) and t: pass'),
    (python, 'f(re.search("c|cc", s) is not None)'),
    (python, 'f(re.search("c|cc", s).start())'),
    (python, 'P = re.compile("c|cc")\nm = P.search(s)\nif m: f(s[: m.start()])'),
    (python, 'P = re.compile("c|cc")\ndef f(s):\n    m = P.search(s)\n    return m is None'),
    (python, 'f(filter(re.compile("c|cc").match, names))'),
    (cmake, 'string(REGEX MATCH "c|cc" m b)\nif(a AND NOT m)\nmessage(mm)'),
    (cmake, 'string(REGEX MATCH "c|cc" m b)\nif(m)\nstring(REGEX MATCH "d" m b)\nf(${m})'),
]

test_fault, test_look_alike = rule_tests("regex-shadowed-alternative", FAULTS, LOOK_ALIKES)

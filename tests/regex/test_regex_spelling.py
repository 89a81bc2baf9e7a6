"""Where patterns are found, what is said of them, and how repairs are spelled."""

import pytest
from support import fixed, found

PRELUDE = {"a.py": "import re\n", "a.cpp": "#include <regex>\n", "a.cmake": "", "a.sh": ""}


def text(name, body):
    return (PRELUDE.get(name, "") + body + "\n").encode()


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("a.py", r're.match("=s*", x)', r're.match("=\\s*", x)'),
        ("a.py", r're.match(string=x, pattern=rb"=s\*")', r're.match(string=x, pattern=rb"=\s*")'),
        ("a.py", r'x = "é中"; re.match(rf"é{x}-d{{2}}", x)', r'x = "é中"; re.match(rf"é{x}-\d{{2}}", x)'),
        ("a.py", r're.match(r"\w=" + x + r":s*", x)', r're.match(r"\w=" + x + r":\s*", x)'),
        ("a.py", r're.match(r"%s:s*" % x, x)', r're.match(r"%s:\s*" % x, x)'),
        ("a.py", r're.match(r"{}:s*".format(x), x)', r're.match(r"{}:\s*".format(x), x)'),
        (
            "a.py",
            'A = (r":s*"\n  "a")\ndef f(): re.compile(A)',
            'A = (r":\\s*"\n  "a")\ndef f(): re.compile(A)',
        ),
        (
            "a.py",
            r'from re import (sub as r); r(r"(a)", "$1", x)',
            r'from re import (sub as r); r(r"(a)", "\\1", x)',
        ),
        ("a.py", r're.compile("(a)").sub(r"${1}0", x)', r're.compile("(a)").sub(r"\g<1>0", x)'),
        ("a.py", r're.match(r"keys*=\s*", x)', r're.match(r"key\s*=\s*", x)'),
        ("a.py", r're.match(r"imports+(\w+)", x)', r're.match(r"import\s+(\w+)", x)'),
        ("a.py", r're.match(r"(P<a>b)[jpg|png]", x)', r're.match(r"(?P<a>b)(?:jpg|png)", x)'),
        ("a.py", r're.match("[[:space:]]", x)', r're.match("[ \\t\\r\\n]", x)'),
        ("a.py", r're.match(r"[\\w-]", x)', r're.match(r"[\w-]", x)'),
        ("a.py", r"re.sub(a, b, c, re.I | re.M)", r"re.sub(a, b, c, flags=re.I | re.M)"),
        (
            "b.py",
            'import pytest as t\nt.raises(E, match=r"=d+")',
            'import pytest as t\nt.raises(E, match=r"=\\d+")',
        ),
        ("b.py", r'self.assertNotRegex(x, r"=d+")', r'self.assertNotRegex(x, r"=\d+")'),
        ("b.py", 'from re import *\nsearch(r"=d+", x)', 'from re import *\nsearch(r"=\\d+", x)'),
        ("a.py", 'print "a"\nre.match(r"=d+", x)', 'print "a"\nre.match(r"=\\d+", x)'),
        ("a.cpp", r'auto r = std::regex{"a" "=d+"};', r'auto r = std::regex{"a" "=\\d+"};'),
        ("a.cpp", r'const char* k = R"(=s\*)"; RE2 r(k);', r'const char* k = R"(=\s*)"; RE2 r(k);'),
        (
            "a.cpp",
            r'std::regex r("\\d", std::regex::extended);',
            r'std::regex r("[0-9]", std::regex::extended);',
        ),
        (
            "a.cpp",
            r'void f() { RE2::Replace(&s, "(a)", "$1"); }',
            r'void f() { RE2::Replace(&s, "(a)", "\\1"); }',
        ),
        (
            "a.cpp",
            r'std::regex r("(a)"); auto t = std::regex_replace(s, r, "\\1");',
            r'std::regex r("(a)"); auto t = std::regex_replace(s, r, "$1");',
        ),
        ("a.cmake", r'IF(a MATCHES "${b}\\s+")' "\nENDIF()", r'IF(a MATCHES "${b}[ \t]+")' "\nENDIF()"),
        ("a.cmake", r'string(REGEX REPLACE "(\d)" "\1" b c)', r'string(REGEX REPLACE "([0-9])" "\\1" b c)'),
        ("a.cmake", r"string(REGEX MATCH a\\d b c)", "string(REGEX MATCH a[0-9] b c)"),
        ("a.cmake", r'string(REGEX REPLACE "(a)" "$1" b c)', r'string(REGEX REPLACE "(a)" "\\1" b c)'),
        ("a.sh", r'x=`egrep "^\d+" "$file"`', 'x=`egrep "^[0-9]+" "$file"`'),
        (
            "a.sh",
            r"xargs sed -i.bak -e 's/a/b/' -e 's|[0-9]{2}||'",
            r"xargs sed -i.bak -e 's/a/b/' -e 's|[0-9]\{2\}||'",
        ),
        ("a.sh", r"[[ $a =~ ^a\s+b ]]", "[[ $a =~ ^a[[:space:]]+b ]]"),
        ("a.sh", "p='^\\d+'\n[[ $a =~ $p ]]", "p='^[0-9]+'\n[[ $a =~ $p ]]"),
        ("a.sh", r"awk '{ sub(/[\s]/, x) }'", "awk '{ sub(/[[:space:]]/, x) }'"),
        (
            ".lintrunner.toml",
            r"""command = ['python3', 'a/grep_linter.py', "--pattern=a\\d"]""",
            """command = ['python3', 'a/grep_linter.py', "--pattern=a[0-9]"]""",
        ),
        ("hygiene.toml", "[[grep]]\npattern = '=s\\*'", "[[grep]]\npattern = '=[[:space:]]*'"),
    ],
)
def test_repair(name, before, after):
    assert fixed(name, text(name, before), "regex", unsafe=True) == text(name, after)


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("a.py", 'def f(re): re.compile("(")'),
        ("a.py", 'def f():\n  re = g()\n  re.compile("(")'),
        ("a.py", 'self.re.compile("(")'),
        ("a.py", "import re.match*"),
        ("a.py", 're.compile("mis+ing")'),
        ("a.cpp", r'RE2 a("\\Q(\\E"); std::regex b("a\?\?");'),
        ("b.py", 'from mine import re\nre.compile("(")'),
        ("a.py", 'A = "("\nA += ")"\nre.compile(A)'),
        ("a.py", 'A = "("\ndef f(A): re.compile(A)'),
        ("a.py", '"""re.compile("(")"""\n# re.compile("(")'),
        ("a.py", 'with self.assertRaises(re.error):\n  re.compile("(")'),
        ("a.py", 'with self.assertWarns(FutureWarning):\n  re.compile("[[:digit:]]")'),
        ("a.py", 'try: re.compile("(")\nexcept re.error: pass'),
        ("a.py", 'try: import regex as re\nexcept E: pass\nre.compile(r"\\p{L}")'),
        ("a.py", 're.compile("a # (", flags)'),
        ("a.py", 're.compile("(?x) a # (")'),
        ("a.py", 're.compile("(" if a else "[")'),
        ("a.py", r're.compile(r"(\w){0}\d{1}".format(a, b))'),
        ("a.py", r're.compile(r"a$\n^b|https*://w{3}\.|(file|dir)s*")'),
        ("a.py", 'print "a"\ndef f(re): re.compile("(")'),
        ("a.cpp", 'boost::regex r("(?<=a)"); std::regex s("(", flags); std::regex t("(" + a);'),
        ("a.cpp", 'void f() { EXPECT_THROW(std::regex("("), std::regex_error); }'),
        ("a.cmake", r'string(REGEX REPLACE "\(a\)" "\\1" b c)'),
        ("a.cmake", 'string(REGEX MATCH "${open}a)" b c)'),
        ("a.sh", "grep -F '\\d('; grep -f 'a[' b; grep -E '\\d' $OPTS"),
        ("a.sh", "grep -qE 'a.*?b'; sed 's/.*?//'; grep '[eE]+[0-9]'"),
        ("a.sh", "sed -e 'a\\' -e 's/(/'; sed 'y/(/)/'"),
        ("a.sh", '[[ $a =~ "[INFO]" ]]; [[ $a =~ \\(a"("[a\\-.] ]]'),
        ("a.zsh", "[[ $a =~ '^[0-9]+$' ]]"),
        ("a.sh", "cat <<EOF\nEOF \ngrep '['\nEOF"),
        (".lintrunner.toml", "command = ['other.py', '--pattern=(']"),
    ],
)
def test_look_alike(name, body):
    assert found(name, text(name, body), "regex") == []


@pytest.mark.parametrize(
    "encode", [lambda t: b"\xef\xbb\xbf" + t.encode(), lambda t: t.replace("\n", "\r\n").encode()]
)
def test_the_finding_covers_the_faulty_characters(encode):
    data = encode('import re\né = "中"\nre.match("é\\t" r"a=s\\*", é)\n')
    (finding,) = found("a.py", data, "regex")
    line = data.decode().splitlines()[finding.line - 1]
    assert line[finding.column - 1 : finding.end_column - 1] == r"s\*"
    assert finding.message == r"`s\*` matches the text `s*`; did you mean `\s*`?"


@pytest.mark.parametrize(
    "imports", ["import os,re", "import os, re; x", "import re as re", "if x:\n import re"]
)
def test_any_import_counts(imports):
    assert [each.rule for each in found("a.py", f'{imports}\nre.compile("=s*")\n'.encode())] == [
        "regex-lost-backslash"
    ]


@pytest.mark.parametrize(
    "shadow", ["def f(re):", "for re in x:", "with x as re:", "def f():\n import a as re"]
)
def test_a_shadowed_module_is_no_regex(shadow):
    assert not found("a.py", f'import re\n{shadow}\n re.compile("=s*")\n'.encode())


def test_a_legacy_encoding_and_a_rejected_file(repo):
    repo.write({"a.py": '# coding: gbk\nimport re\nre.match("中文=s*", x)\n'.encode("gbk")})
    repo.write({"b.py": 'import re \nprint "a"\nA = "=s*"\nre.match(A, x)\n'})
    fields = ("path", "line", "column", "rule")
    assert repo.findings(fields=fields) == [
        ("a.py", 3, 14, "regex-lost-backslash"),
        ("b.py", 1, 10, "trailing-whitespace"),
        ("b.py", 3, 7, "regex-lost-backslash"),
    ]

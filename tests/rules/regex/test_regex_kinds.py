"""Each kind of malformed pattern: which rule speaks, what its repair is, and what stays quiet."""

# hygiene: ignore-file[regex]

import pytest
from regex_files import ask, cmake, cpp, egrep, grep, pre_commit_exclude, python, search, shell, whole
from support import fixed, found

from hygiene.rules.regex import inspection

# The last column is None where no repair is offered.
FAULTS = [
    ("ungrouped-alternatives", ask, r"\.gif|png|svg$", r"\.(?:gif|png|svg)$"),
    ("ungrouped-alternatives", python, 're.compile("^" + "|".join(words) + "$")', None),
    ("misplaced-quantifier", search, "name=(.*?)", "name=(.*)"),
    ("misplaced-quantifier", search, r"#(\d+?)", r"#(\d+)"),
    ("suspect-class", search, "[^a^b^0-9]+", None),
    ("suspect-class", search, r"[^\r^\n]+", r"[^\r\n]+"),
    ("suspect-class", search, r"=[^'|\"]+", r"=[^'\"]+"),
    ("suspect-class", search, r"cron[(\d+)]:", r"cron\[(\d+)\]:"),
    ("suspect-class", egrep, "cron[[0-9]+]:", None),
    ("suspect-class", search, "int[] in the true branch, None[]", r"int\[\] in the true branch, None\[\]"),
    # A repair is spelled for its literal.
    ("suspect-class", python, r"""re.compile('=[^\'|"]+')""", r"""re.compile('=[^\'"]+')"""),
    ("suspect-class", python, r"""re.compile(f"{a}=[^'|\"]+")""", r"""re.compile(f"{a}=[^'\"]+")"""),
    ("suspect-class", python, r're.compile("[\t|\n|\f]")', r're.compile("[\t\n\014]")'),
    ("suspect-class", cpp, r"""std::regex a("=[^'|\"]+");""", r"""std::regex a("=[^'\"]+");"""),
    ("suspect-class", cpp, r'std::regex a("[\t|\n|\r]");', r'std::regex a("[\t\n\r]");'),
    ("suspect-class", pre_commit_exclude, r'"[\t|\n|\r]"', r'"[\t\n\r]"'),
    ("suspect-class", pre_commit_exclude, r'"[\t|\n|\f]"', None),
    # A repair that the engine would reject is not made.
    ("suspect-class", search, "[ERROR)+]", None),
    ("misplaced-backslash", search, r"a\s*=s\**b", None),
    ("unescaped-operator", search, r"(?x)^#\s*if[", None),
    ("suspect-class", search, "id=([[a-f0-9]+)", "id=([a-f0-9]+)"),
    ("unescaped-operator", search, "^<?php ", r"^<\?php "),
    ("unescaped-operator", search, "/shop/?item=", r"/shop/\?item="),
    ("unescaped-operator", search, "^load('a', 'b')", r"^load\('a', 'b'\)"),
    ("unescaped-operator", search, "job ([^)]+) failed", r"job \([^)]+\) failed"),
    ("wrong-dialect", grep, "^(?!;)", None),
    ("wrong-dialect", grep, "v[01.]+$", r"v[01.]\+$"),
    ("shadowed-alternative", search, "=|==|===", "===|==|="),
    ("shadowed-alternative", search, r"\s*(in|if|int|iff)\s*", r"\s*(int|in|iff|if)\s*"),
    ("shadowed-alternative", search, r"\.(x?h|hpp?)", r"\.(hpp?|x?h)"),
    ("shadowed-alternative", search, r"[<>]|<=|0|0x\w+", r"<=|[<>]|0x\w+|0"),
    ("shadowed-alternative", search, r"(?i)\(|\(a", r"(?i)\(a|\("),
    ("shadowed-alternative", search, "a|(b)|ab", None),
    ("shadowed-alternative", cmake, 'string(REGEX MATCH "c|cc" a b)', 'string(REGEX MATCH "cc|c" a b)'),
    ("ungrouped-alternatives", ask, "^on|off|auto$", "^(?:on|off|auto)$"),
    ("ungrouped-alternatives", search, r"\bif|else|end\b", r"\b(?:if|else|end)\b"),
    ("ungrouped-alternatives", grep, r"^on\|off\|auto$", r"^\(on\|off\|auto\)$"),
    ("ungrouped-alternatives", egrep, "^on|o(ff)s|auto$", None),
    ("ungrouped-alternatives", ask, r"^(on)|(off)|\d+$", r"^(?:(on)|(off)|\d+)$"),
    ("matches-everything", search, "red|green|", "red|green"),
    ("matches-everything", ask, "|skipped", r"\|skipped"),
    ("matches-everything", ask, "|red|green", "red|green"),
    ("matches-everything", ask, "^(docs/|)", "^(docs/)"),
    ("matches-everything", search, "red||green", "red|green"),
    ("matches-everything", whole, "(a|b||c|d)s", "(a|b|c|d)s"),
    ("matches-everything", grep, r"red\|", "red"),
    ("matches-everything", grep, "^[0-9]*", None),
    ("glob", egrep, "src/**/main", "src/.*/main"),
    ("glob", whole, "/etc/*.conf", r"/etc/.*\.conf"),
    ("glob", search, r"run-*\.log", r"run-.*\.log"),
    ("glob", search, "libbar*.so", r"libbar.*\.so"),
    ("glob", search, "src/*/main", "src/.*/main"),
    ("glob", ask, "/docs|/*proj", "/docs|/.*proj"),
    ("glob", egrep, "^arm*", "^arm.*"),
    ("glob", egrep, "*.txt", r".*\.txt"),
    ("misplaced-quantifier", search, "http?://", "https?://"),
    ("misplaced-quantifier", python, r're.sub(r"(a)(\d)+", r"\2", s)', r're.sub(r"(a)(\d+)", r"\2", s)'),
    ("misplaced-quantifier", python, 're.compile(f"a{re.escape(suffix)}?")', None),
    ("misplaced-quantifier", python, 'TAG = "beta"\nre.compile("1-" + TAG + "?")', None),
    ("misplaced-quantifier", shell, 'grep -E "^a${prefix}?b" log', None),
    ("misplaced-quantifier", cmake, 'string(REGEX MATCH "a${version_minor}+" a b)', None),
    ("string-escape", python, 're.compile(f"{digit}{4}")', 're.compile(f"{digit}{{4}}")'),
    ("unescaped-operator", search, "load() is slow", r"load\(\) is slow"),
    ("unescaped-operator", search, "2 error(s) found", r"2 error\(s\) found"),
    ("unescaped-operator", ask, "Java (TM) SE", r"Java \(TM\) SE"),
    ("unescaped-operator", egrep, "^(gcc|g++)$", r"^(gcc|g\+\+)$"),
    ("suspect-class", search, "[Warning] low", r"\[Warning\] low"),
    ("suspect-class", grep, "^[ INFO ]", r"^\[ INFO \]"),
    ("suspect-class", search, "[^error]", None),
    ("suspect-class", search, r"[a|0-9|\s]", r"[a0-9\s]"),
    ("suspect-class", search, "[+|-|*]", "[+*-]"),
    ("suspect-class", search, "[*+-/]", r"[*+\-/]"),
    ("suspect-class", egrep, "[*+-/=]", "[*+/=-]"),
    ("suspect-class", search, r"[a:-\\]", r"[a:\-\\]"),
    ("suspect-class", egrep, r"[a-z\-_]", "[a-z_-]"),
    ("suspect-class", search, "[a-zA_Z]", "[a-zA-Z]"),
    ("suspect-class", search, "[1-12]", None),
    ("unescaped-operator", search, r"/find\.php?id=", r"/find\.php\?id="),
    ("misplaced-quantifier", search, r"//(?:www)?\.a", r"//(?:www\.)?a"),  # hygiene: ignore[regex]
    ("wrong-dialect", grep, r"^a \+/(yes|no)$", r"^a \+/\(yes\|no\)$"),
    ("suspect-class", search, r"[\w.-/]", r"[\w.\-/]"),
    ("suspect-class", ask, "#(0-9a-f){6}", "#[0-9a-f]{6}"),
    ("suspect-class", search, "v(0-9)+", "v([0-9]+)"),
    ("wrong-dialect", grep, "app-(debug|release)?$", r"app-\(debug\|release\)\?$"),
    ("wrong-dialect", grep, r"\(red|green\)$", r"\(red\|green\)$"),
    ("wrong-dialect", grep, r"a-(red\|green)", r"a-\(red\|green\)"),
    ("wrong-dialect", grep, "red|green|blue", r"red\|green\|blue"),
    ("wrong-dialect", grep, "^red|^green", r"^red\|^green"),
    ("wrong-dialect", grep, "^[+-]?1", r"^[+-]\?1"),
    ("wrong-dialect", egrep, r"^[0-9]\+$", "^[0-9]+$"),
    ("wrong-dialect", grep, "^(ab|cd)-(ef|gh)$", r"^\(ab\|cd\)-\(ef\|gh\)$"),
    ("wrong-dialect", grep, "^v1(-rc)?$", r"^v1\(-rc\)\?$"),
    ("wrong-dialect", grep, "https?://", r"https\?://"),
    ("wrong-dialect", egrep, r"red\|green\|blue", "red|green|blue"),
    ("wrong-dialect", shell, 'grep "^${digit}{2}" log', r'grep "^${digit}\{2\}" log'),
    ("wrong-dialect", cmake, 'string(REGEX MATCH "${digit}{2}" a b)', None),
    ("broken-quantifier", python, 're.compile("%s{1, 3}" % a)', 're.compile("%s{1,3}" % a)'),
    ("never-matches", grep, r"^\s^KEY", None),
    ("never-matches", grep, r"(^add\|^del)", None),
    ("never-matches", search, "name=(^[,]+)", "name=([^,]+)"),
    ("never-matches", search, r"(\d+$) items", r"(\d+\$) items"),
    ("never-matches", shell, r'[[ $a =~ "tar\.gz" ]]', r"[[ $a =~ tar\.gz ]]"),
    ("suspect-class", search, r"[\.tar|\.zip]", None),
    ("suspect-class", search, "[(on|off)]", None),
    ("suspect-class", search, "[^</table>]+", None),
    ("suspect-class", grep, "^[default]", r"^\[default\]"),
    ("suspect-class", search, "[Build failed]", r"\[Build failed\]"),
    ("suspect-class", search, "[a-z|0-9]+", "[a-z0-9]+"),
    ("suspect-class", search, r"[\d{4}]-", None),
    ("suspect-class", search, r"count=([\d+]),", None),
    ("suspect-class", search, r"a[\S+]b", None),
    ("suspect-class", search, r"end[\s$]", None),
    ("suspect-class", egrep, "^[:alpha:_]+", None),
    ("suspect-class", shell, "grep -P '^v[[:digit]]' log", None),
    ("suspect-class", egrep, "^:digit:+", "^[[:digit:]]+"),
    ("suspect-class", search, "[0-9+-.]", r"[0-9+\-.]"),
    ("suspect-class", search, "[a -=]", r"[a \-=]"),
    ("suspect-class", search, "[/-a]", None),
    ("suspect-class", search, "[a-fA-f]", "[a-fA-F]"),
    ("suspect-class", search, "[a\u2013z]", "[a-z]"),
    ("suspect-class", egrep, r"\[[^\]]*\]", None),
    ("suspect-class", search, "id=a-z0-9]+", None),
    ("glob", search, "Swap*Error", "Swap.*Error"),
    ("glob", ask, "^kernel*$", "^kernel.*$"),
    ("glob", shell, "sed 's/MODE=*/MODE=fast/' f", "sed 's/MODE=.*/MODE=fast/' f"),
    ("glob", egrep, "*failed", ".*failed"),
    ("unescaped-operator", search, "Do you agree? Yes", r"Do you agree\? Yes"),
    ("unescaped-operator", search, "Continue? ", r"Continue\? "),
    ("unescaped-operator", search, r"/view\.php?.*", r"/view\.php\?.*"),
    ("unescaped-operator", search, r"Socket(s): (\d)", r"Socket\(s\): (\d)"),
    ("unescaped-operator", search, r"Size (bytes): (\d+)", r"Size \(bytes\): (\d+)"),
    ("unescaped-operator", search, "^git+ssh:", r"^git\+ssh:"),
    ("unescaped-operator", search, "image/svg+xml", r"image/svg\+xml"),
    ("misplaced-quantifier", search, "name=(.*?);?", "name=(.*);?"),
    ("misplaced-quantifier", search, r"v(?P<major>\d)+", r"v(?P<major>\d+)"),
    ("misplaced-quantifier", search, "(:?red|green)s", "(?:red|green)s"),
    ("misplaced-backslash", search, r"node-\+d", r"node-\d+"),
    ("doubled-backslash", search, r"a\\.txt$", r"a\.txt$"),
    ("lost-backslash", search, "a[ t]+", r"a[ \t]+"),
    ("lost-backslash", search, "#[^rn]*", r"#[^\r\n]*"),
    ("ungrouped-alternatives", search, r"Version|Release (\d+)", None),
    ("ungrouped-alternatives", ask, "^NS|MX|PTR|SRV", None),
    ("ungrouped-alternatives", ask, "^(on)|(off)", None),
    ("invalid", python, 're.compile(prefix + "[z-a]")', None),
    ("invalid", python, 're.compile(prefix + "(a")', None),
    ("invalid", python, 're.compile("a)" + suffix)', None),
    ("invalid", shell, r"grep -P '[\w-.]' log", None),
    ("invalid", cpp, r'QRegularExpression a("[\\w-.]");', None),
    ("wrong-dialect", grep, r"Java \(TM\) SE", "Java (TM) SE"),
    ("wrong-dialect", grep, "warning|error", r"warning\|error"),
    ("wrong-dialect", grep, r"red\|green|blue", r"red\|green\|blue"),
    ("wrong-dialect", egrep, r"warning\|error", "warning|error"),
    ("wrong-dialect", shell, "sed -iE 's/^[0-9]+//' f", r"sed -iE 's/^[0-9]\+//' f"),
    ("wrong-dialect", shell, r"$SUDO grep -q 'a\d' f", "$SUDO grep -q 'a[0-9]' f"),
    ("bad-replacement", shell, "sed 's/^mode.*/^mode=1/' f", None),
    ("bad-replacement", shell, "sed 's/make/cd a && make/' f", r"sed 's/make/cd a \&\& make/' f"),
    ("bad-replacement", shell, "sed 's/run/run 2>&1/' f", r"sed 's/run/run 2>\&1/' f"),
    ("bad-replacement", shell, "sed 's/</&lt;/' f", r"sed 's/</\&lt;/' f"),
    ("bad-replacement", shell, "sed -E 's/v(.*)/$1/' f", r"sed -E 's/v(.*)/\1/' f"),
    ("sed-delimiter", shell, "sed 's/a/b' f", None),
    ("sed-delimiter", shell, "sed 's/a/b/c' f", None),
    ("sed-delimiter", shell, "sed '|/opt|d' f", r"sed '\|/opt|d' f"),
    ("sed-delimiter", shell, "sed '1d;header/d' f", None),
    ("lost-backslash", python, 'name_regex = "=s*a"', r'name_regex = "=\\s*a"'),
    ("suspect-class", python, 'pexpect.spawn(a).expect(r"[Y/n]")', r'pexpect.spawn(a).expect(r"\[Y/n\]")'),
    ("suspect-class", python, 'T = [\n  r"a\\d+",\n  r"b\\s+",\n  r"^[1-12]",\n]', None),
    ("suspect-class", cpp, r'check(line, "\\d+ [A-z]");', r'check(line, "\\d+ [A-Za-z]");'),
    ("invalid", cpp, r'setPattern("(\\d+");', None),
    ("misplaced-anchor", search, r"\b--force\b", r"(?<!\w)--force\b"),
    ("misplaced-anchor", search, r"(\d+%\b)", r"(\d+%(?!\w))"),
    ("misplaced-anchor", egrep, r"\b#[0-9]+", None),
    ("misplaced-anchor", grep, r"a\</b>", "a</b>"),
    ("misplaced-anchor", search, r"(^|\s)end(^|\s)", r"(^|\s)end($|\s)"),
    ("misplaced-anchor", search, r"($|\s)end", r"(^|\s)end"),
    ("misplaced-anchor", search, r"(?:^|(?!<\\))\(", r"(?:^|(?<!\\))\("),
    ("misplaced-anchor", search, r"(?=<v)\d+", r"(?<=v)\d+"),
    ("misplaced-anchor", search, r"(?!=tmp)\w+", None),
    ("lost-pipe", python, 're.compile("ab|cd|" "ef|gh" "ij")', 're.compile("ab|cd|" "ef|gh|" "ij")'),
    ("invalid", cmake, 'if(a MATCHES "^+")', None),
    ("wrong-dialect", shell, r"sed 's/\033//' f", None),
    ("wrong-dialect", grep, r"\e\[0m", None),
    ("wrong-dialect", grep, r"g\+\+", "g++"),
    ("wrong-dialect", grep, r"/find\?id=", "/find?id="),
    ("wrong-dialect", shell, r"sed 's/\$\(CC\)/cc/' f", r"sed 's/\$(CC)/cc/' f"),
    ("wrong-dialect", grep, "^#|^$", r"^#\|^$"),
    ("wrong-dialect", shell, "sed 's/ +/ /g' f", r"sed 's/ \+/ /g' f"),
    ("matches-everything", search, "|", "[|]"),
    ("matches-everything", grep, r"\|", "|"),
    ("misplaced-quantifier", search, "(:?'|`)a", "(?:'|`)a"),
    ("unescaped-operator", egrep, "open().*failed", r"open\(\).*failed"),
    ("unescaped-operator", search, r"\bC++ ", r"\bC\+\+ "),
    ("unescaped-operator", search, r".*\? (yes/no)", r".*\? \(yes/no\)"),
    ("unescaped-operator", search, r"\$(CFLAGS)", r"\$\(CFLAGS\)"),
    ("unescaped-operator", search, r"(?x)^#\s*if", r"(?x)^\#\s*if"),
    ("glob", grep, "00:18:**", None),
    ("suspect-class", grep, "[a,b,0-9]", "[ab0-9]"),
    ("suspect-class", grep, "^[mysqld]", r"^\[mysqld\]"),
    ("suspect-class", search, "[^(end)]+", None),
    ("suspect-class", search, "[^[0-9]]", None),
    ("suspect-class", search, "[12][0-9[0-9]", None),
    ("suspect-class", search, "[!0-9]", "[^0-9]"),
    ("suspect-class", search, r"[\b\s]a", None),
    ("suspect-class", search, r"\d+[.\d+]?", None),
    ("suspect-class", search, "[a-z0-0]", "[a-z0-9]"),
    ("suspect-class", search, r"[\u1F600-\u1F64F]", None),
    ("doubled-backslash", search, r"\\bend\\b", r"\bend\b"),
    ("doubled-backslash", search, r"#[^\\n]*", r"#[^\n]*"),
    ("bad-replacement", python, r're.sub("a", r"<\0>", s)', r're.sub("a", r"<\g<0>>", s)'),
    ("flag-as-count", python, 're.compile("a", re.I & re.M)', 're.compile("a", re.I | re.M)'),
    ("flag-as-count", python, 're.search("a", s, re.I or re.M)', 're.search("a", s, re.I | re.M)'),
    ("unescaped-operator", search, r"(?ix) ^ link is \w+", r"(?ix) ^ link[ ]is \w+"),
    ("unescaped-operator", python, 're.compile("no route", re.X)', 're.compile("no[ ]route", re.X)'),
    ("bad-replacement", cmake, r'string(REGEX REPLACE "," "\;" a b)', None),
]


@pytest.mark.parametrize(("rule", "host", "bad", "good"), FAULTS)
def test_fault(rule, host, bad, good):
    assert {finding.rule for finding in found(*host(bad), "regex")} == {f"regex-{rule}"}
    assert fixed(*host(bad), "regex", unsafe=True) == host(good or bad)[1]
    assert not good or not found(*host(good), "regex")


LOOK_ALIKES = {
    search: [
        *(
            "name=(.*?);",
            "name=(.*?)$",
            r"a(\s+?)",
            "a|b(.+?)",
            "[^~^:]",
            "[.*]",
            "[[a-z]",
            "['|`]",
            "<?name>?",
        ),
        *(r"\(a ([^)]+) b\)", "/?id=", r"\.gif|png$"),
        *("(<|<=) 1", r"(in|int)\b", "a|b|a", "(?=a|ab)", "(a|ab){2}", r"a\b|ab", "[^a]|ba", "a?|b?c"),
        *("^a|b$", "^_|__|_$", r"^\s+|x|\s+$", "^a$|b|^c$", "lib(64|)", "^(red|)", "(|a|b|c|d)s"),
        *("/*(.+)", "a//*.b", "dir/*", "-*.5", r"0*\.txt", "names*.x", "a/*b", "arm*", "..."),
        *("^Stripe? Size", "colou*r", r"\.html*$", r"[\d+]", r"[\d+]+", r"[\s$]+", r"C:\\.txt\b"),
        *("[Yy|Nn]", "^Filesystem|tmpfs|cdrom|udev", "(?:^|,)a", "a(:?b)"),
        *(
            "(?:http)*s*://",
            r"\d{8}D\+\d{2}",
            "$z",
            "(a)$|",
            "$no match^",
            "(a)?(?(1)|$-^)",
            r"\.^",
            "pas prise? en charge",
        ),
        *("(?x) a b [no route] # no route", r"(?x) \bin \s the", "(?i)no route"),
        *(r"\b\.txt", r"a\b--b", r"\s*(^|,)a", r"a(?!<b)", r"(?!<b).", r"(?!=)\w", r"(?x)a #\d+"),
        *("[a-z,A-Z]", "[!a-z_]", r"[\b]", r"[.\d+]+", "1[0-0]", r"[0-\u1000]", r"\$(\w+)"),
        *("(a)()b", "run()", "file(s)? in", "Java (TM) SE", "abc++", r"\w++", r"(\d)+"),
        *(
            "[aeiou]",
            "[rwxst]",
            "[ERROR]+",
            "[aabc]",
            "[a|b]",
            "[!-/:-@]",
            "[+-/,.]",
            "[0-46]",
            "[.-/-]",
            "colou?r=",
            "[_a-z0-9]",
            "a (0-9)",
        ),
    ],
    ask: [
        "<|<=",
        ".*",
        r"^\d*$",
        "https*",
        "v10*",
        "foo*",
        "^/*usr",
        "^(a|)$",
        "^(a|)b",
        r"it (is) \1",
        "a (b|c) d",
    ],
    cpp: [
        'QString pattern(QStringLiteral("(?:"));',
        r'auto path = "$(BuildDirectory)\\.d";',
        r'out << "\"\\\\s*\"));";',
        'QRegExp a("[z-a]");',
        'auto help = "use characters from [a-zA-Z0-9_-.]";',
        r'#include "..\..\sound\device.h"',
        r'#include "sound\.\device.h"',
        r'auto operators = R"(\.^$-+()[]{}|?)";',
        'void f() {\n#define N "a"\nconst char * const t = "(" N ")(" N ")";\nstd::regex r(t);\n}',
        'M t[] = {\n  M("a\\\\d+"),\n  M("b\\\\s+"),\n  M("<?xml"),\n};',
    ],
    cmake: [
        r"string(REGEX REPLACE , \; a b)",
        r'string(REGEX MATCH "\[-+,= \]" a b)',
        r'string(REGEX MATCH "v\([0-9]+\\.[0-9]\)" a b)',
    ],
    whole: ["<|<=", "^on|off|auto$", "yes|"],
    grep: ["open(A | B)", "open(A|B)", "usage: run (start|stop)", "a|b", "1|22|333", "x^2", "^ *^~~", "[<]?"],
    egrep: [r"[0-9]\+[0-9]", r"chmod \+x", r"key\|value", r"^[a-z]+[0-9]\+$", r"[\\-_]"],
    python: [
        're.compile(f"{name}+{re.escape(sep)}*")',
        're.compile("(a" + rest)',
        r'script = r"a.replace(/^\s+[A-z]+/mg, b)"',
        're.compile("ab|cd" "ef|gh" "ij|kl")',
        're.compile("a", flags & re.M)',
        r're.sub(",", r"\0", s)',
        r're.sub(",", r"\0a", s)',
        'run("ls [a-zA-Z]* include/*.h")',
        "lib_regex = 'libfoo*.so'",
        r're.compile(r"\d t\+S\+t\+r")',
        r'line = r"ALLOW (^\w+.*)"',
        're.compile(start + "a)")',
        r're.sub(r"(a)(\d)+", r"\1", s)',
    ],
    shell: [
        "grep -Eo 'c|cc' log",
        r"grep ^\STOP log",
        "grep --color -E 'red|' log",
        'grep -E "a${blank}*${name_re}?" log',
        "sed -i /{{ module }}/d f",
        'sed "s/a/$rest" f',
        "sed 's/a/[&]/; s/&/&amp;/' f",
        r"$ECHO grep -q 'a\d' f",
        r"grep '\(BUG\)\|\(FIX\): ' f",
        r"sed '0,/^Name \(tool\).*/s||\1|' f",
        r"sed 's/\$\(CC\)/\1/; s/a +b//' f",
        r"grep '\<title\>' f",
        r"ls /Applications | grep '\d'",
        "P='(a|'\\\n'b)'\ngrep -E \"$P\" f",
        r"""pad() { echo "$1" | sed "s/.\{$2\}//"; }; echo "`pad a 8` `pad b 8`" """,
        "tool --help | grep -q 'start|stop|status'",
        "grep 'debug|true' f",
    ],
}


@pytest.mark.parametrize(
    ("host", "text"), [(host, text) for host, texts in LOOK_ALIKES.items() for text in texts]
)
def test_look_alike(host, text):
    assert found(*host(text), "regex") == []


@pytest.mark.parametrize(
    ("loud", "quiet", "code"),
    [
        ("a.py", "test_a.py", b"case = {'regex': '[a|b|c]'}\n"),
        ("a.cpp", "tests/a.cpp", rb'CHECK("\\d+ [A-z]");'),
        ("machine.sh", "mac.sh", rb"grep -E '\d' f"),
    ],
)
def test_the_name_of_a_file_can_excuse_a_pattern(loud, quiet, code):
    assert found(loud, code, "regex")
    assert not found(quiet, code, "regex")


def test_coverage_fills_in_variables():
    settings = b"[report]\nexclude_lines =\n    skip ${PLATFORM} only\n    cost $5\n"
    assert [each.line for each in found(".coveragerc", settings, "regex")] == [4]


@pytest.mark.parametrize(
    ("file", "minors"),
    [
        (cmake(r'string(REGEX MATCH "a\.b\.c" a b)'), [True]),
        (cmake(r'string(REGEX MATCH "a\.b\+" a b)'), [False]),
        (cmake(r'string(REGEX MATCH "a\.b$c" a b)'), [True, False]),
        (cmake(r'string(REGEX MATCH "a\.(b" a b)'), [True, False]),
        (egrep("^arm*"), [True]),
        (whole("arm*"), [False]),
        (search("[a|b|c]"), [True]),
        (search("[0-9+-.]"), [True]),
        (search("(:?red|green)s"), [True]),
        (egrep("*failed"), [True]),
        (search("[^a|b|c]"), [False]),
        (search("=s*"), [False]),
    ],
)
def test_a_pattern_that_only_matches_too_much_is_minor(file, minors):
    assert [finding.minor for finding in found(*file, "regex")] == minors


@pytest.mark.parametrize(
    ("file", "lost"),
    [
        (search("[,->]"), ". / 0-9 : ; < ="),
        (search(r"[,->\d./=]"), ": ; <"),
        (egrep("[,->a]"), ". / 0-9 : ; < ="),
        (search(r"[A-z_]"), "[ \\ ] ^ `"),
        (search("[a|b|c]"), "|"),
        (search(r"[\\d]"), "\\ d"),
    ],
)
def test_a_repair_names_what_it_takes_out_of_a_set(file, lost):
    (finding,) = found(*file, "regex")
    assert finding.message.endswith(f"? That takes {lost} out of the set")


@pytest.mark.parametrize(
    ("pattern", "first", "second"),
    [
        ("(?<n>a)", "regex-wrong-dialect", "regex-invalid"),
        (r"\\d+(", "regex-doubled-backslash", "regex-invalid"),
        (r"=s\*$a", "regex-misplaced-backslash", "regex-never-matches"),
    ],
)
def test_a_rule_that_is_off_silences_no_other(pattern, first, second):
    assert [finding.rule for finding in found(*search(pattern), "regex")] == [first]
    assert [finding.rule for finding in found(*search(pattern), second)] == [second]


@pytest.mark.parametrize(
    ("clean", "faulty"),
    [
        (cmake('string(REGEX MATCH "a.b" a b)'), cmake(r'string(REGEX MATCH "a\.b" a b)')),
        (python('re.compile("1-beta?")'), python('A = "beta"\nre.compile("1-" + A + "?")')),
        (shell('grep -E "a$blank?" log'), shell('grep -E "a$prefix?" log')),
        (python('re.sub("(a)", "1", s)'), python('re.sub("(a)", "$1", s)')),
        (whole("<|<="), search("<|<=")),
        (egrep("^[0-9]+$"), grep("^[0-9]+$")),
    ],
)
def test_a_clean_pattern_does_not_vouch_for_its_twin(clean, faulty):
    assert not found(*clean, "regex")
    assert found(*faulty, "regex")


def test_a_clean_pattern_is_parsed_once_and_the_memory_of_them_is_bounded(monkeypatch):
    parsed = []
    parse = inspection.Regex
    monkeypatch.setattr(inspection, "_clean", set())
    monkeypatch.setattr(inspection, "_MAX_REMEMBERED", 3)
    monkeypatch.setattr(
        inspection, "Regex", lambda site, verbose: parsed.append(site) or parse(site, verbose)
    )
    found(*shell("grep 'a.*b' one\ngrep 'a.*b' two"), "regex")
    assert len(parsed) == 1
    found(*shell("\n".join(f"grep 'a.*{number}' log" for number in range(10))), "regex")
    assert len(inspection._clean) <= 3

"""The places that patterns are followed to, and the look-alikes that they are not."""

import pytest
from support import fixed, found, source_of

from hygiene.languages.detect import detect
from hygiene.languages.source import Source
from hygiene.regex import hosts
from hygiene.regex.hosts.intent import is_test

WORKFLOW = ".github/workflows/a.yml"
STEP = "jobs:\n  a:\n    steps:\n    - run: "
HOOK = "repos:\n- repo: local\n  hooks:\n  - id: a\n    "
LEXER = "from pygments.lexer import RegexLexer\nclass A(RegexLexer):\n  "
PRELUDE = {"a.py": "import re\n", "a.cpp": "#include <regex>\n"}

# In each, «a»b» stands for the faulty text a, and its repair b.
REPAIRS = [
    ("b.py", 'check(page, r"(«[^a^b^c]»[^abc]»+)")'),
    ("b.py", 'check(page, r"id\\s*=«»\\»d+")'),
    ("b.py", 'SCHEMA = {"pattern": "[«A-z»A-Za-z»]\\\\d{2}"}'),
    ("b.cpp", 'QRegularExpression r(QStringLiteral("=«»\\\\»d+"));'),
    ("b.cpp", 'void f() { s.split(QRegExp("[«A-z»A-Za-z»]"), 1); }'),
    ("b.cpp", 'QRegularExpression r(u"=«»\\\\»d+"_s);'),
    ("a.py", 'class A:\n  P = r"=«»\\»d+"\n  def f(self): re.match(self.P, x)'),
    ("a.py", 'class A:\n  P = r"=«»\\»d+"\nre.match(A.P, x)'),
    ("a.py", 'class A:\n  P = r"=«»\\»d+"\nclass B(A):\n  def f(self): re.match(self.P, x)'),
    ("a.py", 'for p in ["a", r"=«»\\»d+"]:\n  re.match(p, x)\nfor p in ["("]:\n  print(p)'),
    ("a.py", 'T = [("(", r"=«»\\»d+")]\nany(re.match(p, x) for _, p in T)'),
    ("a.py", 'T = (r"=«»\\»d+",)\nR = [\n  re.compile("^" + p)\n  for p in T\n]'),
    ("a.py", 'T = {"(": r"=«»\\»d+"}\nfor k, p in T.items(): re.match(p, x)'),
    ("a.py", 'T = ["a", r"=«»\\»d+"]\nre.compile("|".join(T))'),
    ("a.py", 'def f(x, p="a"): return re.search(p, x)\nf("(", p=r"=«»\\»d+")'),
    ("a.py", 'class A:\n  def f(self, p): re.search(p, x)\n  def g(self): self.f(r"=«»\\»d+")'),
    ("a.py", 'def f(p): re.search(p, x)\ndef g(q): f(q)\ng(r"=«»\\»d+")'),
    ("a.py", 'def f():\n  p = "("\n  p = r"=«»\\»d+"\n  re.match(p, x)'),
    ("a.py", 'A = B = r"=«»\\»d+"\nre.compile(B)'),
    ("a.py", 'class A:\n  R = re.compile("(a)")\n  def f(self): self.R.sub(r"«$1»\\1»", x)'),
    ("b.py", 'URL = r"https://(?:a|b)/(?P<id>«»\\»d+)"'),
    ("b.py", LEXER + 'n = r"=«»\\»d+"\n  tokens = {"root": [include("("), (n + "a", Name, "(")]}'),
    ("a.sh", "$GREP -E '^«\\d»[0-9]»+' f"),
    ("a.sh", "\"${SEDBINARY}\" -E 's/«\\d»[0-9]»+//' f"),
    ("a.sh", "G='grep -E'\n$G '^«\\d»[0-9]»+' f"),
    ("a.sh", "git -C d grep -nE '^«\\d»[0-9]»+' -- '*.c'"),
    ("a.sh", 'has() { local p="$2"; echo "$1" | grep -E "^$p"; }\nhas "(" \'«\\d»[0-9]»+\''),
    ("a.sh", "g() { grep -E \"$@\"; }\ng -q '^«\\d»[0-9]»+' f"),
    ("a.sh", "f() { p=a; }\ng() { local p='^«\\d»[0-9]»+'; [[ $1 =~ $p ]]; }"),
    ("a.sh", "sed -n '1d; /^«/»\\/»opt«/»\\/»x/p' f"),
    ("a.cmake", 'set(r "«\\\\d»[0-9]»+")\nif(a MATCHES "^${r}")\nendif()'),
    ("a.cmake", 'if(a)\nset(r "«\\\\d»[0-9]»+")\nelse()\nset(r "a")\nendif()\nfile(STRINGS f v REGEX ${r})'),
    ("a.cmake", 'set_property(TEST t PROPERTY FAIL_REGULAR_EXPRESSION "a" "b$;^«\\\\d»[0-9]»+")'),
    ("a.cmake", 'a([[ ) ]] #[[ " ]] (((b))))\nif(((a MATCHES # )\n "«\\\\d»[0-9]»+")))\nendif()'),
    ("a.cpp", 'struct A { A() : b_("("), r_("=«»\\\\»d+") {} std::string b_; std::regex r_; };'),
    ("a.cpp", 'struct A { const RE2 r_; };\nA::A() : r_{"=«»\\\\»d+"} {}'),
    ("a.cpp", 'struct A { std::regex r_{"=«»\\\\»d+"}; };'),
    ("a_test.cc", 'TEST(A, B) { EXPECT_DEATH({ f(1, ")"); g(\'(\'); }, /* , */ "id=«d»[0-9]»+"); }'),
    ("a_test.cc", 'TEST(A, B) { ASSERT_EXIT(f<a, b>(), ExitedWithCode(1), "a" // b\n R"(=«d»[0-9]»+)"); }'),
    ("a_test.cc", 'TEST(A, B) { EXPECT_THAT(a, testing::MatchesRegex("=«d»[0-9]»+")); }'),
    ("a.py", 'T = {"(": [r"=«»\\»d+"]}\nfor ps in T.values():\n  for p in ps: re.match(p, x)'),
    (
        "a.py",
        'P = r"=«»\\»d+"\nprint >>f, `a` <> 0755L\ntry: exec a\nexcept E, e: raise E, ur"\\N"\n'
        "print re.match(P, x)",
    ),
    ("b.py", 'from re import *\nR = compile("(a)")\nR.sub(r"«$1»\\1»", x)'),
    ("a.py", 'T = [r"=«»\\»d+"]\nprint(T[0], len(T))\nfor p in sorted(T): re.match(p, x)'),
    ("a.py", 'T = {r"=«»\\»d+": "("}\nfor p in T: re.match(p, x)'),
    ("a.py", 'def f(p=r"=«»\\»d+"):\n  re.match(p, x)\n  p = None'),
    ("a.py", 'def f():\n  import re as r\n  r.match(r"=«»\\»d+", x)'),
    ("a.py", '"""\nimport regex as re\n"""\nre.compile("«[[:digit:]]»[0-9]»")'),
    ("a.cpp", 'boost::regex r("=«»\\\\»d+");'),
    ("Makefile", "a:\n\t@echo $(X) | \\\n\t  grep -E '^«\\d»[0-9]»+$$' $<"),
    ("Makefile", "SED = sed -E\na:\n\t-$(SED) 's/$(call f,$(X))«\\d»[0-9]»+//' $< > $@"),
    ("Dockerfile", "FROM a\nRUN --mount=type=cache a \\\n # '\n && grep -E '^«\\d»[0-9]»+' f"),
    ("Dockerfile", "FROM a\nRUN <<EOF\ngrep -E '^«\\d»[0-9]»+' f\nEOF"),
    (WORKFLOW, STEP + "|\n        # é\n        grep -E '${{ a['b'] }}-«\\d»[0-9]»+' f"),
    (WORKFLOW, STEP + ">-\n        grep\n        -E '^«\\d»[0-9]»+' f"),
    (WORKFLOW, STEP + "\"grep -P '=«»\\\\»s*' f\""),
    (WORKFLOW, STEP + "'grep -P ''=«»\\»s*'' f'"),
    (WORKFLOW, STEP + "grep -P =«»\\\\»s\\* f"),
    ("action.yml", "runs:\n  steps:\n  - shell: bash\n    run: grep -E '^«\\d»[0-9]»+' f"),
    (".clang-tidy", "HeaderFilterRegex: 'v«\\d»[0-9]»+/'"),
    (".clang-format", "---\nA: 1\n---\nIncludeCategories:\n- Regex: '^<v«\\d»[0-9]»+'"),
    (".pre-commit-config.yaml", 'exclude: "^v-«»\\\\»d+/"'),
    (".pre-commit-config.yaml", HOOK + "files: |\n      (?x)^(  # (\n        v-«»\\»d+\n      )$"),
    (".pre-commit-config.yaml", HOOK + "entry: a=«»\\»s*b\n    language: pygrep"),
    (".coveragerc", "[report]\nexclude_also =\n  a\n  # (\n  b=«»\\»s*c\nomit = *"),
    ("setup.cfg", "[tool:pytest]\nfilterwarnings =\n  ignore:a=«»\\»d+:Warning"),
    ("mypy.ini", "[mypy]\nexclude = (?x)(\n  a\n  | v-«»\\»d+\n  )"),
    ("pyproject.toml", "[tool]\nblack.exclude = '''\n/(  # (\n v-«»\\»d+\n)/\n'''"),
    ("pyproject.toml", '[tool.mypy]\na = {b = [1]}\nexclude = ["a", "v-«»\\\\»d+"]'),
    ("hygiene.toml", "[rule-files.tab]\nexclude-regex = ['v-«»\\»d+']"),
    ("hygiene.toml", "[[grep]]\npattern = '\\d=«»\\»d+'\nsyntax = 'python'"),
    (
        ".lintrunner.toml",
        "[[linter]]\ncommand = ['python', '-m', 'lintrunner_adapters', 'run', 'grep_linter',\n"
        "  '--pattern', '^«\\d»[0-9]»+']",
    ),
]

LOOK_ALIKES = [
    ("b.py", """write('x = r"=s*\\\\d+"', "'^=s*\\\\d+'", r"use `=s*` or `\\s*`")"""),
    ("b.py", r'a = r"=\\s*(?:b)" in c or r"=\\s*(?:b)" not in c or c == r"=\\s*(?:b)" or r"=\\s*(?:b)" != c'),
    ("b.cpp", r'bool a = b == R"(=\\s*(?:b))";'),
    ("Makefile", "a:\n\techo $(a (; grep -E '*(' f"),
    ("b.py", 'write(r"filter = ^\\s*a$<MORE>^b")'),
    ("b.py", 'HEAD_RE = r"(\\d+"\nALL = HEAD_RE + ")"'),
    ("b.py", 'PATTERN = (r"(?:a|"\n  r"\\d+$)")'),
    ("b.py", 'A_PATTERN = r"(\\d+" + TAIL\nhead = r"(\\d+"'),
    ("b.py", """say("no match for '^([0-9]+)$' here", r"/^\\d+$/i", r"s/\\s*$//")"""),
    ("b.py", """run(r"ls *.c | grep -E 'a\\s+' || true")"""),
    ("b.cpp", 'QRegExp r("*.(c", Qt::CaseSensitive, QRegExp::Wildcard);'),
    ("b.cpp", 'QRegularExpression r(QString("(%1").arg(rest));'),
    ("a.py", 'A = OPEN = "["\nre.compile(OPEN + "=s*]")'),
    ("a.py", 'def f(p, plain):\n  return p in x if plain else re.search(p, x)\nf("(", True)'),
    ("a.py", 'def f(p, plain):\n  if plain:\n    p = re.escape(p)\n  re.search(p, x)\nf("(", True)'),
    ("a.py", 'def f(p): re.search(p, x)\nwith raises(E):\n  f("(")\nother.f("(")'),
    ("a.py", 'def f(p):\n  try:\n    re.compile(p)\n  except re.error:\n    pass\nf("(")'),
    ("a.py", 'for p, r in [("(a)", r"\\1"), ("b", "c")]: re.sub(p, r, x)'),
    ("a.py", 'for p, flags in [("a # (", re.X), ("b", 0)]: re.compile(p, flags)'),
    ("a.py", 'p = "("\nif a:\n  p = p + ")"\nre.compile(p)'),
    ("a.py", 'p = "("\ndef f():\n  global p\n  p += ")"\nre.compile(p)'),
    ("a.py", 'p = "("\ndef f():\n  a, p = g()\n  re.compile(p)'),
    ("a.py", 'g(\n  p="(",\n)\nre.compile(p)'),
    ("a.py", 'class A:\n  p = "("\n  def f(self): re.compile(p)'),
    ("a.py", 'class A:\n  P = "("\n  def __init__(self):\n    self.P += ")"\n    re.compile(self.P)'),
    ("a.py", 'T = ["("]\nT.append(")")\nre.compile("".join(T))'),
    ("b.py", 'A = r"re:^(?:a)$"\nB = r"(?:$name){0}|"\nC = r"|(?:a"'),
    ("b.py", LEXER + 'flags = re.X\n  tokens = {"root": [("a # (", Name)]}'),
    ("a.py", 'T = ["(?:a", "b"]\nT.append("c)")\nre.compile("|".join(T))'),
    ("a.py", 'T = ["(a", "b"]\nU = T\nU += ["c)"]\nre.compile("|".join(T))'),
    ("a.py", 'T = ["(a", "b"]\nclose(T)\nre.compile("|".join(T))'),
    ("a.py", 'T = ["("]\nT[0] = "a"\nfor p in T: re.compile(p)'),
    ("a.py", 'p = "("\nf = lambda p: re.compile(p)'),
    ("a.py", 'p = "("\ndef f():\n  match a:\n    case [p]: re.compile(p)'),
    ("a.py", 'p = "("\ndef f():\n  with g() as (a, p): re.compile(p)'),
    ("a.py", 'def f(p):\n  if a: p = "("\n  re.compile(p + ")" * a)'),
    ("a.py", 'p = "("\nre.compile(p)\n1 +'),
    ("b.py", 'from acme_platform.text.matching.engines import re\nre.compile("(")'),
    ("b.py", 'from .re import compile\ncompile("(")'),
    ("b.py", '# self.assertRegex(a, "=s*")\n"""self.assertRegex(a, "=s*")"""'),
    ("b.py", 'with self.assertRaises(error):\n  self.assertRegex(a, "(")'),
    ("a.py", 'self.assertRaises(E, lambda: re.compile("("))'),
    ("a.py", 'def f(p):\n  return p.startswith("^") and re.search(p, x)\nf("(")'),
    ("a.py", 'm = re.match(r"(yes)|(no)|", x)\nif m.group(1): pass'),
    ("b.py", '# import re\nre.compile("(")'),
    ("a_test.cc", 'TEST(A, B) { EXPECT_DEATH(f("("), ""); EXPECT_DEATH(f(), HasSubstr("pop(12")); }'),
    ("a_test.cc", 'TEST(A, B) { EXPECT_DEATH(f(), "(a" + b); /* EXPECT_DEATH(f(), "("); */ }'),
    ("a_test.cc", 'TEST(A, B) { EXPECT_DEATH(f(), "\\\\d+ (?:a|ab) [[:alpha:]]{2} \\\\<b"); }'),
    ("b.cpp", 'out << "\\"regex\\": \\""\n  "(?:a)\\\\\\\\s*(.*)" "\\"";'),
    ("b.cpp", 'Engine e{"(.+)[/\\\\]?([^]]*)"};'),
    ("a.sh", "GREP=grep\n[ $a ] && GREP='grep -P'\n$GREP '\\d+' f"),
    ("a.sh", "GREP=rg\n$FGREP '[' f; $USED '['"),
    ("a.sh", "git -c grep.patternType=perl grep '\\d+'; git log --grep '['"),
    ("a.sh", "f() { shift; grep -E \"$1\"; }\nf '(' a"),
    ("a.sh", 'f() { if a; then grep -F "$1"; else grep -E "$1"; fi; }\nf \'(\''),
    ("a.sh", "sed 's/a/b/w /tmp/c'; sed '/a/r/etc/b'; sed '/a/s/b/c/'; sed \"/a/$b/\"; sed '/a/,/b/d'"),
    ("a.cmake", 'set(r "(")\nstring(APPEND r ")")\nif(a MATCHES "${r}")\nendif()'),
    ("a.cmake", 'set(r "(a)")\nif(a)\nset(r b)\nendif()\nstring(REGEX REPLACE "${r}" "\\\\1" a b)'),
    ("a.cmake", '# if(a MATCHES "(")\nmessage("\nif(a MATCHES \\"(\\")")\n#[[\nif(a MATCHES "(")\n]]'),
    ("a.cmake", 'set_tests_properties(t PROPERTIES PASS_REGULAR_EXPRESSION "a[;(]$<IF:1,(;a,b>")'),
    ("Tests/BadRegex.cmake", 'string(REGEX MATCH "(" a b)'),
    ("Tests/a.cmake", 'if(a) # fail\n  string(REGEX MATCH "(" a b)\nendif()'),
    ("test_a.py", 'import re\nre.compile("(")  # an invalid pattern'),
    (
        "Makefile",
        "define a\n\tgrep -E 'a$$$$|b$$(C)' f\nendef\nb = \\\n\tgrep -E '('\nc:\n\tgrep -E '$(d))' f",
    ),
    ("Dockerfile", "FROM alpine\nRUN grep -E '\\d+' f"),
    ("Dockerfile", "FROM a\nCOPY <<EOF b\nRUN grep -E '(' f\nEOF"),
    (WORKFLOW, STEP + "grep -E '(' f\n      shell: pwsh"),
    (WORKFLOW, STEP + "grep -E '(' f\n    runs-on: windows-latest"),
    (WORKFLOW, STEP + "grep -E '\\d+' f\n    runs-on: [macos-14]"),
    ("a.yml", STEP + "grep -E '(' f"),
    (".clang-tidy", "Checks: '*'\nHeaderFilterRegex: '.*'\nExcludeHeaderFilterRegex: ''"),
    (".pre-commit-config.yaml", HOOK + "entry: '*('\n    language: system\n    exclude: ^$"),
    ("pyproject.toml", "[tool.ruff]\nexclude = ['*.py']\n[tool.coverage.report]\nomit = ['*']"),
    ("hygiene.toml", "[[grep]]\nmultiline = true\npattern = 'a\\n\\tb'"),
    ("setup.cfg", "[flake8]\nexclude = *.py"),
]


@pytest.mark.parametrize(
    "code",
    [
        'class A(Base):\n  SIZE_PATTERN = r"size: (\\d+"\n  OTHER = 1',
        'SCHEMA = {"pattern": r"\\w+)"}',
        'self._search_regex(\n  r"id=(\\d+", page)',
    ],
)
def test_an_evident_pattern_that_stands_alone_is_judged_as_a_whole(code):
    assert [finding.rule for finding in found("b.py", f"{code}\n".encode(), "regex")] == ["regex-invalid"]


def versions(name, body):
    """The text before and after its repair."""
    before, after = PRELUDE.get(name, ""), PRELUDE.get(name, "")
    for piece in (body + "\n").split("«"):
        faulty, repaired, rest = piece.split("»") if "»" in piece else ("", "", piece)
        before, after = before + faulty + rest, after + repaired + rest
    return before.encode(), after.encode()


@pytest.mark.parametrize(("name", "body"), REPAIRS)
def test_repair(name, body):
    before, after = versions(name, body)
    assert fixed(name, before, "regex", unsafe=True) == after
    assert not found(name, after, "regex")


@pytest.mark.parametrize(("name", "body"), [row for row in REPAIRS if not row[0].endswith(".sh")])
def test_a_bom_and_crlf_change_nothing(name, body):
    before, after = (b"\xef\xbb\xbf" + each.replace(b"\n", b"\r\n") for each in versions(name, body))
    assert fixed(name, before.rstrip(), "regex", unsafe=True) == after.rstrip()


@pytest.mark.parametrize(("name", "body"), LOOK_ALIKES)
def test_look_alike(name, body):
    assert found(name, versions(name, body)[0], "regex") == []


@pytest.mark.parametrize(
    ("name", "body", "rule"),
    [
        ("a.py", 're.search("a", re.I | re.M)', "regex-flag-as-count"),
        ("a.py", 'A = re.compile("a")\nA.findall(re.I)', "regex-flag-as-count"),
        ("a.sh", "sed 's/a//usr/bin/' f", "regex-sed-delimiter"),
        ("a.sh", "sed '/usr/share/a/s/b/c/' f", "regex-sed-delimiter"),
        ("BadRegex.cmake", 'string(REGEX MATCH "(" a b) # fail', "regex-invalid"),
    ],
)
def test_a_fault_without_a_repair(name, body, rule):
    assert [(each.rule, each.fix) for each in found(name, versions(name, body)[0], "regex")] == [(rule, None)]


@pytest.mark.parametrize(
    ("name", "body", "whole", "extent_matters"),
    [
        ("a.py", 'm = re.fullmatch("a", x)', True, True),
        ("a.py", 'if a and not re.search("a", x): pass', False, False),
        ("a.py", 'if m := re.search("a", x): f(m)', False, True),
        ("a.py", 'if re.search("a", x).group(): pass', False, True),
        ("a.py", 'f(re.compile("a"), fullmatch)', None, True),
        ("a.sh", "grep -x a+", True, False),
        ("a.sh", "grep --color -w a", None, True),
        ("a.sh", "sed s/a/b/", False, True),
        ("a.cmake", "if(a MATCHES b+)", False, False),
        ("a.cmake", "if(a MATCHES b+)\nf(${CMAKE_MATCH_0})", False, True),
        ("a.cpp", 'bool a = RE2::FullMatch(s, "a");', True, False),
        ("a.cpp", 'bool a = std::regex_search(s, m, std::regex("a"));', False, True),
    ],
)
def test_what_a_site_says_of_its_match(name, body, whole, extent_matters):
    data = versions(name, body)[0]
    site = next(hosts.sites(Source(data, name, detect(name, data)), lambda site: True))
    assert (site.whole, site.extent_matters) == (whole, extent_matters)


def test_a_test_is_known_by_a_word_of_its_path():
    tests = "test_a.py a_test.cc tests/a.py Tests/a.cmake aTest.cpp TestA.py testA.py a_unittest.cc"
    others = "latest.py contest/a.py LATEST.py attests.py special.py inspect.py testimony.py"
    assert [name for name in f"{tests} {others}".split() if is_test(name)] == tests.split()


@pytest.mark.parametrize(
    ("code", "is_read"),
    [
        ('m = re.match("(a)|", x)\nif m.group(1): pass', True),
        ('if re.match("(a)|", x)[1]: pass', True),
        ('R = re.compile("(a)|")\ndef f():\n  return [m.lastindex for m in R.finditer(x)]', True),
        ('m = re.match("(a)|", x)\nprint(m.group(), m[0], m.end())', False),
        ('def f():\n  m = re.match("(a)|", x)\ndef g(m): m.group(1)', False),
    ],
)
def test_a_site_says_whether_the_caller_reads_a_group(code, is_read):
    data = versions("a.py", code)[0]
    assert next(hosts.sites(source_of("a.py", data), lambda site: True)).groups_are_read == is_read


def test_a_file_without_a_syntax_tree_keeps_the_findings_in_its_literals(repo):
    repo.write({"a.py": 'import re\nre.compile("=s*")\n# re.compile("=s*")\n1 +\n'})
    done = repo.hygiene("check", "-v")
    assert done.out.count("regex-lost-backslash") == 1
    assert "a.py: the parser rejects this file (line 4" in done.err

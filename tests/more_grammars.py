"""Grammars like those of `grammars.py`, for Fortran, markup and the languages that are read cautiously."""

_JUNK = ["a", "a", "", "\t", "//", "/*", "*/", '"', "'", "`", "#", "{", "\\\\", "é", "«junk»«junk»"]
_TEXT = {"text": ["a", "\n", "«junk»\n«text»", "a\n«text»"], "junk": _JUNK}
_COMMENTS = ("// «junk»\n", "/* «text» */\n", "\n")
_C_VALUES = ("1", "a / b", '"«junk»"', "'\"'", "'\\''", "'é'", "«value» +\n«value»", "f(«value», «value»)")

JAVASCRIPT = {
    "item": [
        "x = «value»;\n",
        "x = «value»\n",
        "if (a) «regex».test(«value»);\n",
        "{}\n«regex».a;\n",
        *_COMMENTS,
    ],
    "value": [
        *_C_VALUES,
        *(
            "«regex»",
            "`«text»`",
            "`«text»${«value»\n}«text»`",
            "(a) / «value»",
            "a++ / «value»",
            "a.in / «value»",
        ),
        *("«element»", "«element»", "() => «value»", "a < b", "typeof «regex»", "({a: «value»})", "!«regex»"),
    ],
    "regex": ["/a/", "/`/", "/[/'`]/g", '/\\/"/', "/[/*]/", "/<a>/"],
    "element": ["<a>«child»</a>", "<>«child»\n«child»</>", "<a b='«text»' c={«value»}\n/>", "<a // '\n></a>"],
    "child": ["\n", "it's\n", "http://a «child»", "/* «child»", "` «child»", "{«value»}«child»", "«element»"],
    **_TEXT,
}
TYPESCRIPT = {
    **JAVASCRIPT,
    "element": [
        "<T>(«value»)",
        "<T,>(a: T) => «value»",
        "a! / «value»",
        "f<T>(«value»)",
        "<T extends U>() => 1",
    ],
}
GO = {
    "item": ["var x = «value»\n", *_COMMENTS],
    "value": [*_C_VALUES, "`«text»`", "`\\`", "'`'"],
    **_TEXT,
}
JAVA = {
    "item": ["class A { Object x = «value»; }\n", *_COMMENTS],
    "value": [*_C_VALUES, '"""\n«text»"""', '"""\n\\"""«text»"""'],
    **_TEXT,
}
RUST = {
    "item": ["const X: &'static T = «value»;\n", "fn f<'a,'é>() {}\n", "/* /* */ «text» */\n", *_COMMENTS],
    "value": [*_C_VALUES, '"«text»"', 'r"«text»\\"', 'br#"«text»"«text»"#', "['é','\"']", "['\\u{e9}','\"']"],
    **_TEXT,
}
CSHARP = {
    "item": ["var x = «value»;\n", "#region «junk»\n#endregion\n", *_COMMENTS],
    "value": [
        *_C_VALUES,
        *('@"«text»""«text»\\"', '$"{«value»}"', '$@"«text»{«value»}«text»"', '"""\n«text»\n"""', "@class"),
    ],
    **_TEXT,
}
KOTLIN = {
    "item": ["val x = «value»\n", "val `it's` = 1\n", "/* /* */ «text» */\n", *_COMMENTS],
    "value": [*_C_VALUES, '"${«value»}"', '"""«text»${«value»}«text»"""', '"""«text»\\"""', '"""a\n""""'],
    **_TEXT,
}
SCALA = {
    **KOTLIN,
    "value": [*_C_VALUES, 's"${«value»}"', 's"""«text»${«value»}"""', '"""«text»"""', "<a>«text»</a>", "'a"],
}
SWIFT = {
    "item": ["let x = «value»\n", "/* /* */ «text» */\n", *_COMMENTS],
    "value": ["1", "a / b", '"«junk»"', '"\\(«value»)"', '"""\n«text»\\(«value»)\n"""', '#"«junk»"#', '/"/'],
    **_TEXT,
}
LUA = {
    "item": ["x = «value»\n", "-- «junk»\n", "--[[«text»]]\n", "--[=[]]«text»]=]\n", "\n"],
    "value": ["1", '"«junk»"', "'[['", "[[«text»]]", "[==[]]«text»]==]", '"a\\\nb"', "«value» ..\n«value»"],
    **_TEXT,
}
CSS = {
    "item": ["a {\nb: «value»;\n}\n", "/* «text» */\n", "\n"],
    "value": ["a", '"\'\t"', "'\"//'", "url(//a/b)", '"a\\\nb"', "«value»\n«value»"],
    **_TEXT,
}
RUBY = {
    "item": [
        "x = «value»\n",
        "# «junk»\n",
        "=begin\n«text»\n=end\n",
        "\n",
        "x = <<~E.f(«value»)\n«text»\nE\n",
    ],
    "value": [
        *_C_VALUES,
        *('"«text»"', "'«text»'", '"#{«value»}"', "/«text»/", "%q(«text»)", "%(«text»)", '?"', "$'", "a % b"),
    ],
    **_TEXT,
}
PERL = {
    "item": [
        *(
            "print «value»;\n",
            "# «junk»\n",
            "\n",
            "\n=pod\n\n«text»\n\n=cut\n",
            "print <<E, «value»;\n«text»\nE\n",
        ),
        *("print <<'E';\n«text»\nE\n", "$_ = 'a'; s/a/«text»/; print;\n", "$_ = 'a'; s{a}{«text»}; print;\n"),
    ],
    "value": [
        *(
            "1",
            '"«text»"',
            "'«text»'",
            "q{«text»}",
            "qq(«text»)",
            "q#«text»#",
            "qr/«text»/",
            "$#a",
            '$"',
            "$'",
        ),
        *("4 / 2", "$h{s}", "y => «value»", "«value»,\n«value»", "split(/'/, «value»)"),
    ],
    **_TEXT,
}
FORTRAN = {
    "item": [
        "print *, «values»\n",
        "! «junk»\n",
        "\n",
        "!$ print *, 'a&\n!$ &«junk»'\n",
        "print *, 1 ! «junk»\n",
    ],
    "values": ["«value»", "«value», &\n«value»", "«value», & ! «junk»\n\t&«value»"],
    "value": ["1", "'«text»'", '"«text»"', "4ha\t'!", "2ha"],
    "text": ["«junk»", "«junk»&\n&«text»", "«junk»&\n! '\n\n\t«text»"],
    "junk": ["a", "", "\t", "!", "''", '""', "&", "\\", "«junk»«junk»"],
}
FIXED_FORTRAN = {
    "item": [
        *(
            "      print *, «values»\n",
            "\tprint *, «values»\n",
            "C «junk»'\n",
            "* «junk»\n",
            "\t ! «junk»\n",
            "\n",
        ),
        *(
            "c$    print *, 'a\n     $«junk»'\n",
            "d     print *, 'a\n     $b'\n",
            f"{'      print *, 1':72}'\n",
        ),
    ],
    "values": ["«value»", "«value»,«next»«value»", "«value», ! «junk»'«next»«value»"],
    "value": ["1", "'«text»'", '"«text»"', "4ha\t'!", "4ha«next»bc", "3«next»ha«next»b"],
    "text": ["«junk»", "«junk»«next»«text»"],
    "next": ["\n     $", "\n     !", "\n\t1", "\nC '\n\n     &"],
    "junk": FORTRAN["junk"],
}
XML = {
    "item": ["«prolog»<a«attributes»>«content»</a\n>\n«comment»"],
    "prolog": ["", "«comment»", '<!DOCTYPE a [\n<!ENTITY e "«text»">\n«comment»]\n>\n', "<?a «text»?>\n"],
    "comment": ["", "<!-- «text» -->\n"],
    "attributes": ["", "\n\tb='«text»'\n", ' b="«text»"\nc\n=\n"/>\n"'],
    "content": [
        "«text»",
        "\n<b«attributes»/>\n«content»",
        "<![CDATA[«text»]]>«content»",
        "«comment»«content»",
    ],
    "text": ["a", "\n", "«junk»\n«text»"],
    "junk": ["a", "", "\t", ">", '"', "'", "]", "<b", "«junk»«junk»"],
}
HTML = {
    "item": ["<!doctype html>\n<html«attributes»>«content»«content»</html>\n", "«content»\n"],
    "attributes": [*XML["attributes"], " b=c'\nd='«text»'", ' \'\nb="«text»"', " b=\n«text»"],
    "content": [
        *(
            "«text»",
            "<p«attributes»>«content»",
            "<!--«text»-->«content»",
            "<!-->«text»",
            "<pre>«content»</pre>",
        ),
        *(
            "<script>«content»</script>",
            "<textarea>«content»</textarea>",
            "<svg><![CDATA[>«content»]]></svg>",
        ),
    ],
    "text": XML["text"],
    "junk": [*XML["junk"], "<!--", "<script>", "--!>"],
}
R = {
    "item": ["x <- «value»\n", "x <- «value»\n", "# «junk»\n", "#' «junk»\n", "\n"],
    "value": [
        *("1", '"«line»"', "'«line»'", '"\\"«line»"', "`it's«line»`", "a %'% «value»", "\\(x) «value»"),
        *('r"(«text»\\)"', "R'--[]'«text»]--'", 'r"{)"«text»}"', "c(«value»,\n«value»)"),
    ],
    "line": ["a\n", "#\n«line»", "\n\n"],
    **_TEXT,
}
_C_CODE = {
    "code": [
        'auto a = "\t";\n',
        'auto b = R"(«text»\n)";\n',
        "/* ' \n*/\n",
        "#define C \\\n 1\n",
        "«code»«code»",
    ],
    **_TEXT,
}
LEX = {
    "item": ["%{\n#define D\n«code»%}\nE [e]\n%%\n«rule»«rule»%%\n«code»"],
    "rule": ['\\" f();\n', '"/*" {\ng("\'");\n}\n', "{E}' |\na;\n", "\\ \n", "b {\n«code»}\n", "[\t ]+ ;\n"],
    **_C_CODE,
}
YACC = {
    "item": ['%{\n#define D\n«code»%}\n%token E "e"\n%%\na: «rule»\n| «rule»\n;\n%%\n«code»'],
    "code": [each for each in _C_CODE["code"] if 'R"' not in each],  # bison rejects raw strings
    "rule": ["'\"'", "'\\'' E", '"e" {\n«code»}', "/* '\n*/ '{'", "'%' // \"\n"],
}

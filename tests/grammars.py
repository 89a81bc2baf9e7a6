"""Small grammars of the awkward corners of each language. `«name»` refers to another production."""

import re

from hypothesis import strategies as st

PYTHON = {
    "item": [
        *("x = «value»\n", "«string»\n", "# «junk»\n", "\n", "x = 1; «string»\n", "x = 1 + \\\n  «value»\n"),
        *("def f():\n\t«string»\n\treturn «value»\n", "class K: «string»\n", "x: «string»\n", "«string».x\n"),
        *(
            "if x:\n\tif y:\n\t\tz = «value»\n\tz = 1\n",
            "x = \\\n«string»\n",
            "x = 1 \\\n\n",
            "x = (\n«string»\n)\n",
        ),
    ],
    "value": [
        "1",
        "«string»",
        "[\n«value»,\t# «junk»\n«string»\n]",
        "{1:\n«string»\n}",
        "1 if«string»else 2",
    ],
    "string": [
        *("'«junk»'", '"a\\\nb"', '"""«text»"""', "'''«text»'''", 'r"""«text»"""', "b'''«text»'''"),
        *('f"""«text»{«field»}«text»"""', "rf'''«text»{«field»}'''", 'f"{«field»}"'),
    ],
    "field": [
        "x",
        "x\n",
        "x =\n",
        "x\n=",
        "x:\n>{y\n}",
        "x!r",
        "x[1:\n]",
        "«string»\n",
        "x ==\n1",
        "x # «junk»\n",
        "x()",
        "x[0]:1",
    ],
    "text": [
        "a",
        "\n",
        "«junk»\n«text»",
        "\\\n«text»",
        "\\\\\n",
        '\\"«text»',
        "{{\n}}«text»",
        "\\N{BULLET}\n",
        "\\ \n",
    ],
    "junk": ["a", "", "\t", "#", "(", "]", '"', "'", '"""', "\\\\", "«junk»«junk»"],
}
CPP = {
    "item": [
        *(
            "x = «value»;\n",
            "// «junk»\n",
            "/* «text» */\n",
            "#define M «value»\nM\n",
            "\n",
            "// a\\\n«junk»\n",
        ),
        *(
            "#if 0\n«junk»\n#endif\n",
            "#define N a \\\n\tb\nN\n",
            "/\\\n* «junk» *\\\n/\n",
            "#define E \\\n\n",
        ),
    ],
    "value": [
        *("1'0", "'\"'", "'\\''", '"«junk»"', 'R"(«text»)"', 'u8R"x(«text»)"«text»)x"', 'R\\\n"(«text»)"'),
        *(
            '"a\\\nb"',
            'FOOR"("',
            "u8'a'",
            "«value»\t«value»",
            "«value» /* «junk» */ «value»",
            "0x1'f'f «value»",
        ),
    ],
    "text": ["a", "\n", "«junk»\n«text»", "\\\n«text»"],
    "junk": ["a", "", "\t", "//", "/*", 'R"(', '"', "'", "\\\\", "«junk»«junk»"],
}
CMAKE = {
    "item": [
        'set(v «arguments»)\nmessage("<${v}>")\n',
        "# «junk»\n",
        "#[[«text»]]\n",
        "#[=[«text»]]]=]\n",
        "\n",
    ],
    "arguments": [
        "«argument»",
        "«argument»\n\t«arguments»",
        "«argument» # «junk»\n«arguments»",
        "(«arguments»)",
    ],
    "argument": [
        *("a", "a\\\\", "a\\ ", '"«text»"', "[[«text»]]", "[=[«text»]]]=]", "a[[b", 'a"b\tc"d', 'a"«text»"'),
        *("a\\#", '\\"', "$(A)[[", "a#[[«text»]]", '"a"[[«text»]]', "=[[a", "[a[["),
    ],
    "text": ["a", "\n", "«junk»\n«text»", "\\\n«text»"],
    "junk": ["a", "", "\t", "#", "[[", '\\"', '"', "(", "\\\\", "«junk»«junk»"],
}
SHELL = {
    "item": [
        *(
            "printf '<%s>' «words»\n",
            "# «junk»\n",
            "\n",
            'v=«word»\necho "<$v>"\n',
            "«heredoc»",
            "((v = 1 << 2))\n",
        ),
        *("case a in\n a|esac) «item»;;\n (b) «item» esac\n", "if :; then\n\t«item»:\nfi\n", "(\n«item»:)\n"),
        *(
            "v=(«word»\n# «junk»\n«word»)\nprintf '<%s>' \"${v[@]}\"\n",
            "f() { «item» :; }; f\n",
            "cat <<<«word»\n",
        ),
        *(
            '[[ a =~ (a|\n#b) ]] && echo "<${BASH_REMATCH[0]}>"\n',
            "echo a |\ncat\n",
            "for v in case; do «item» :; done\n",
        ),
    ],
    "heredoc": [
        *(
            "cat <<E\n«text»\nE\n",
            "cat <<-'E' | cat\n\t«text»\n\tE\n",
            "cat <<A; cat <<\\B\n«text»\nA\n«text»\nB\n",
        ),
        *("cat <<E; echo «word»\n«text»\nE\n", "cat <<E\nE \n«text»\nE\n"),
    ],
    "words": ["«word»", "«word»\t«words»", "«word» \\\n«words»", "«word» # «junk»", "«word»«word»"],
    "word": [
        *(
            "a",
            "a#",
            "\\\\",
            "\\ ",
            "\\'",
            "'«text»'",
            '"«quoted»"',
            "$'«text»\\''",
            "${u:-«text»}",
            "$#",
            "case",
        ),
        *("$(«item»:)", "`«item»:`", "$((1 <<\n2))", "$((echo a) )", "${u:-«word»}", "<(:)#"),
    ],
    "quoted": ["«text»", "$(«item»:)«quoted»", "${u:-«word»}«quoted»", '\\"«quoted»', "`«item»:`\n"],
    "text": ["a", "\n", "«junk»\n«text»", "\\\n«text»"],
    "junk": ["a", "", "\t", "#", ")", '"', "'", "<<E", "\\\\", "«junk»«junk»"],
}
MAKE = {
    "item": [
        *(
            "X «operator» «value»\n$(info <$(X)>)\n",
            "# «value»\n",
            "define X\n«value»\n\n\tendef\nendef\n$(info <$(X)>)\n",
        ),
        *("all::\n\techo «value»\n", "all:: ; echo «value»\n", "\n", "ifeq (a\t,a )\n$(info same)\nendif\n"),
        *("all: Y = «value»\nall:: ; echo <$(Y)>\n", "$(info «value»)\n"),
    ],
    "operator": ["=", ":=", "+="],
    "value": ["a", "", "a\tb", "a # b", "a \\\n«value»", "a\\ ", "a\\#", "$(subst a,#,a\t)", "a;b", "\\\\"],
}
YAML = {
    "item": [
        "k: «node»\n",
        "k:\n  - «nested»\n  - «nested»\n",
        "# «junk»\n",
        "\n",
        "---\n",
        "? «node»\n: «node»\n",
    ],
    "node": [
        *(
            "a",
            "a\n  «junk»",
            "«header»\n  «lines»",
            '"a\n  «junk»\\\n  b"',
            "'a\n\n  «junk»'",
            "&a !t «node»",
        ),
        *(
            "[a,\n  'b\n  c', {d: e}] # «junk»",
            "a # «junk»",
            "\n  «header»\n  «lines»",
            "\n  j: «nested»",
            "a\tb",
        ),
    ],
    "nested": [
        "a",
        "«header»\n     «deep»",
        "j: «header»\n       «deep»\n    i: a",
        "a\n     «junk»",
        "- «header»\n     «deep»",
    ],
    "header": ["|", ">", "|+", ">-", "|1", "|2+", "| # «junk»"],
    "lines": ["«junk»", "«junk»\n  «lines»", "a\n\n", "a\n    «lines»", "a\n # b"],
    "deep": ["«junk»", "a\n\n       b", "a\n"],
    "junk": ["a", "", "\t", "#", "|", '"', "'", "k: |", "- ", "[", "\\", "«junk»«junk»"],
}
TOML = {
    "item": ["[[t]]\nk =\t«value»\n", "# «junk»\n", "\n"],
    "value": ["1", '"«junk»"', "'«junk»'", '"""«text»"""', "'''«text»'''", "[\n«value», # «junk»\n«value»]"],
    "text": ["a", "\n", "«junk»\n«text»", "\\\n«text»"],
    "junk": ["a", "", "\t", "#", '"', "'", '\\"', "\\\\", "«junk»«junk»"],
}
MARKDOWN = {
    "item": ["«prefix»«line»\n", "\n", "«prefix»«line»\n«prefix»«line»\n"],
    "prefix": ["", "", "> ", "- ", "1. ", "2) ", "  ", "    ", "\t", ">", "«prefix»«prefix»"],
    "line": [
        *(
            "a",
            "a",
            "",
            "```",
            "~~~~",
            "``` a",
            "# a",
            "---",
            "===",
            "a `b",
            "a`",
            "a\\",
            "<div>",
            "<pre>",
            "</pre>",
        ),
        *('[a](b "c', 'd")', "<a b='", "c'>", "* * *", "a\tb", "<b>", "[r]: u 't", "t'", "[r]"),
    ],
}
GITIGNORE = {"item": ["a\n", "a\\\n", "#a\n", "\n", "a\\ \n", "a\tb\n", "!a\n"]}


def _expand(grammar, name, random, depth):
    choices = grammar[name]
    template = random.choice(choices) if depth < 5 else min(choices, key=lambda each: each.count("«"))
    return re.sub("«(\\w+)»", lambda match: _expand(grammar, match[1], random, depth + 1), template)


def generate(grammar, random, items=5):
    """A text with stray blanks on some lines, and any of the ways to end a file."""
    lines = "".join(_expand(grammar, "item", random, 0) for _ in range(random.randint(1, items))).split("\n")
    share = random.choice((0.2, 0.5, 0.9))
    # Blanks after a backslash or a terminator mostly make the text invalid, so they are rarer.
    odds = [share / 8 if re.search(r"\\$|^\t?[ABE]$", line) else share for line in lines]
    dirty = [
        line + random.choice((" ", " ", "  ", "\t")) * (random.random() < p)
        for line, p in zip(lines, odds, strict=True)
    ]
    text = "\n".join(dirty[:-1]) + random.choice(("\n", "\n", "", "\n\n\n", "\n  ", "\n \n"))
    return text.replace("\n", random.choice(("\n", "\n", "\n", "\r\n"))).encode()


def texts(grammar):
    return st.randoms(use_true_random=True).map(lambda random: generate(grammar, random))

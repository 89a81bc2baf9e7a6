"""What each scanner takes for data. `·` is a trailing blank that goes, and `␣` one that stays."""

import pytest
from support import fixed, found, need

from hygiene.core.encoding import BOM
from hygiene.languages.overlays import notebooks, templates
from hygiene.languages.regions import Kind, Regions
from hygiene.languages.table import LANGUAGES

TEXTS = [
    ("a.R", "a <- r\"-(b)\"␣\n)-\"·\n`it's` <- 'c␣\n' %'% d·\nf <- \\(x) x # '·\n"),
    ("a.R", "#' a␣␣\n#' b·\n#'·\n#' ```\n#' c␣\n#' ```\nf <- 1·\n"),
    ("a.r", "REBOL []␣\nprint {a␣\n}\n"),
    ("a.y", '%{·\n#include <a.h>·\n%}\n%%·\na: \'"\' { f(R"(␣\n)"); }·\n ;·\n%%\nint b;·\n'),
    ("a.y", "%{\npackage a␣\n%}\n%%\na: { f(`␣\n`); }\n"),
    ("a.l", '%{\nint a;·\n%}\nB [b]␣\n%%\n\\"  f();·\n"/*" {·\n}·\n\\␣\n%%\nauto c = R"(␣\n)";·\n'),
    ("a.l", '%%\na f(R"(;␣\n%%\n␣\n)");\n'),
    ("a.l", "(defun a ()␣\n 1)\n"),
    ("a.sh", "a{% if b %}␣\nc {%- endif -%}·\n{# d #}␣\n{{ e }}·\n{% endif %}\n\n"),
    ("a.sh", "echo ${#a} ${#}·\n"),
    ("a.yml", "<% if a %>␣\nb: 1·\n"),
    ("a.sh", "a·\nb <?php c() ?>␣\nd·\n"),
    ("a.sh", "a·\n[% IF b %]␣\nc·\n"),
    ("a.cpp", "a;·\n<#= b #>␣\nc;·\n"),
    ("a.sh", "{* a *}␣\n{if $a}␣\nb·\n{/if}␣\nc·\n"),
    ("a.sh", "awk '{if ($1) print}' a; b=${c}·\nls {/usr,/opt}·\n"),
    ("a.sh", "#jinja2:block_end_string:'@)'\n(@ if a @)␣\nb·\n"),
    ("a.py", "# <markdowncell>\n# a␣␣\n# b\n\n# <codecell>\nc = 1·\n"),
    ("a.py", "# MARKDOWN ********************\n\n# a␣␣\n# b\n\n# CELL ********************\nc = 1·\n"),
    ("a.py", "# jupyter:\n#   kernelspec: a\n\n# a␣␣\n# b\n\nc = 1·\n"),
    ("a.scala", "// MAGIC %md\n// MAGIC a␣␣\nval b = 1·\n"),
    ("a.js", "//%% [markdown]\n// a␣␣\n// b\n\n//%%\nc;·\n"),
    ("a.md", "{% trans 'a' %} b·\n{% blocktranslate with a=b %}c␣\nd{% endblocktranslate %} e·\n"),
    ("a.md", "{% trans trimmed %}a·\nb{% endtrans %}\n"),
    ("a.py", "# %%·\n# %%sql\n# select 'a␣\n# '\n\n# %%\n# %%time\n# b·\nc = 1·\n"),
    ("a.py", '# %% Title [md]\n"""\na␣␣\nb\n"""\n\n# %%\n# c·\n'),
    ("a.py", '# + language="bash"\n# a␣\n# -\nb = 1·\n# c·\n'),
    ("a.py", "# jupytext:\n#   format_name: light\n\n# a␣␣\n# b␣\n\n# c·\nd = 1·\n"),
    ("a.py", "# %%\n# %%writefile a.txt\nb␣\n\nc␣\n\n# %%\nd = 1·\n"),
    ("a.py", "# %%writefile a.txt\nb␣\n\nd = 1·\n"),
    ("a.py", "# MAGIC %md\n# MAGIC a␣␣\n# b·\n"),
    ("a.R", "# %% [markdown]\n# a␣␣\n# b\n\n# %%\n# c·\n"),
    ("a.py", '"""a␣\n"""\ndef f():\n  """b·\n  """\n  print(__doc__)\n'),
    ("a.py", '"""a·\n"""\ndef f():\n  """b␣\n  """\ndef g():\n  """c·\n  """\nprint(f"{f.__doc__}")\n'),
    ("a.py", 'def f():\n  """a·\n  """\nclass B:\n  """c␣\n  """\n  help = __doc__\n'),
    ("a.py", 'def f():\n  """a␣\n  """\ndef g(g):\n  return g.__doc__\n'),
    ("a.py", 'def f():\n  """a␣\n  """\nprint(getattr(f, "__doc__"))\n'),
    ("a.py", 'from inspect import getdoc as text\nclass A:\n  """b␣\n  """\n'),
    ("a.py", 'import os, click\ndef f():\n  """a␣\n  """\n'),
    ("a.py", 'from ._vendor.sly import Parser\ndef f():\n  """a␣\n  """\n'),
    ("a.py", 'def t_GAP(t):\n  """[␣\n]"""\n'),
    ("a.py", 'import clicker\ndef f():\n  """a·\n  """\nf.__doc__ = "b"  # getdoc(f), f.__doc__\n'),
    ("a.py", 'try: import asyncclick\nexcept: pass\ndef f():\n  """a␣\n  """\n'),
    ("a.py", 'import ast\ndef f():\n  """a␣\n  """\nast.get_docstring(b)\n'),
    ("a.py", '@bot.command()\n@other\ndef f():\n  """a␣\n  """\n@retool\ndef g():\n  """b·\n  """\n'),
    ("a.py", '@function_tool\nasync def f():\n  """a␣\n  """\n@tool.cache\ndef g():\n  """b·\n  """\n'),
    ("a.py", 'def p_sum(rule: Rule):\n  """a␣\n  """\ndef p_value(a, b):\n  """b·\n  """\n'),
    ("a.py", 'class A(B):\n  def do_a(self, line):\n    """a␣\n"""\n  def do_b(self):\n    """b·\n"""\n'),
    ("a.py", "# %% [markdown]\n# -\n# a␣␣\n# +\n# b␣␣\n# %%\n# c·\n"),
    ("a.py", '# + tags=["a"]\nb = 1·\n# -\n\n# c␣␣\n# d\n'),
    ("a.py", "# {{{\n# %%writefile a\nb␣\n\nc␣\n# }}}\nd = 1·\n"),
    ("a.py", "#%% md\n# a␣␣\n# b\n#%% md5 sums\n# c·\n"),
    ("a.py", "# %%\n\n# %%sql\n# a␣\n\n# b␣\n# %%\n%%bash\nc␣\n# %%\nd = 1·\n"),
    (
        "a.js",
        "// jupyter:\n//   jupytext:\n\n// region [markdown]\n// a␣␣\n// b\n// endregion\n\n// c·\nd()·\n",
    ),
    ("a.py", "# MARKDOWN ****\n\n# a␣␣\n# b\n\n# CELL ****\n\n# c·\n# MAGIC d␣\n"),
    ("a.R", "#' a·\n#' @examples\n#' b <- \"c␣\n#' d\"·\n#' @export·\n"),
    ("a.R", 'a <- scan("b")·\nc <- scan(what = "", text = d)·\ne <- scan(sep = ",")\nf,␣\n'),
    ("a.R", "a <- 1·\nb <- readLines(stdin(), 1)\nc␣\n"),
    ("a.l", "%top{\n#include <a.h>·\n}\n%%\na ECHO;·\n"),
    ("a.l", "\n%%\n<<EOF>> { f(); }·\na ECHO;·\n"),
    ("a.y", "%%\na: B { $$ = `␣\n`;\nf();\n};\n"),
    ("a.y", "%%\na: B { $c = <<<D\ne␣\nD;\n};\n"),
    ("a.y", '%%\na: B { let c = r#"d"\ne␣\n"#;\nf();\n};\n'),
    ("a.rs", "let v = ['é','\"'];·\nf(\"a␣\nb\");·\n"),
    ("a.rs", "let v = ['\\u{e9}','\\x41','\"'];·\n'a: loop { \"␣\n\" }·\n"),
    ("a.rs", '/// a·\n///·\n/// ```·\n/// "b␣\n///␣␣\n/// ```·\n/// c␣␣\n/// d·\nfn f() {}·\n'),
    ("a.rs", '//! a\n//!\n//!     "b␣\n//!     "\n\n/// c·\n//// d··\n//// e\n'),
    ("a.rs", '/// ```\n#[inline]\n// a·\n/// "b␣\n/// ```\nfn f() {}\n/// c·\nfn g() {}\n'),
    ("a.rs", '#[doc = "```"]\n/// "a␣\n/// "\n#[doc = "```"]\nfn f() {}·\n'),
    ("a.rs", '/** ```\n"a␣\n``` */\n/* b·\n*/\n'),
    ("a.jsx", "a = <a>https://x {`a␣\nb`}</a>;·\n"),
    ("a.jsx", "a = <>·\n<a>/* it's␣\n</a>·\n<b c='␣\n'·\n/>{`*/␣\n`}</>;·\n"),
    ("a.jsx", "a = <a><b></a>␣\nb␣\n"),
    ("a.js", "a = `${ {b: `␣\n`}·\n}␣\n`;·\n"),
    ("a.js", "if (a) /`/.test(b);·\nc = (d) / `/␣\n`;·\ne.in / `/␣\n`;·\n"),
    ("a.js", "{}·\n/`/.test(`␣\n`);␣\n"),
    ("a.js", "// a\u2028b = `␣\n`\n"),
    ("a.ts", "a = <T>b;·\nc = <T,>(d: T) => d! / `/␣\n`;·\n"),
    ("a.go", "func Example() {·\n// a·\n// Output:\n// b␣\n// c\n\n// d·\n}·\n"),
    ("a.go", '// a·\npackage a\n\n// #define A \\␣\nimport "C"·\n'),
    ("A.java", 'int a;·\n// \\u000a String b = """\nc␣\n""";\n'),
    ("a.cs", '#region it\'s·\na = $"{b["c"]}";·\nd = """\ne␣\n""";·\n'),
    ("a.kt", 'fun `it\'s`() = "${a["b"]}"·\nval c = """␣\n"""·\n'),
    ("a.scala", "val a = b < c·\nval s = <a>x␣\ny</a>␣\n"),
    ("a.css", "a { b: url(/*) }·\n.\\31␣\nb {}·\n"),
    ("a.scss", "// it's·\na {}·\n"),
    ("a.lua", "--[[ '·\n]] a = [=[]]␣\n]=]·\n"),
    ("a.rb", "a = <<~B\n c␣\n B\nd = e / 2·\nf(/'/)·\n"),
    ("a.pl", "print <<B;\nc␣\nB\n$d =~ s/'/e/;·\n\n=pod\n\n'␣\n\n=cut\n$h{s};·\n"),
    ("meson.build", "a = 'it\\'s' # '·\nb = f'''\\␣\n'''·\n"),
    ("a.zsh", "[[ A = (#i)a ]] && print -r 'x␣\ny'·\nls a(#c2) (#b)(c)·\n"),
    ("a.zsh", "case A in·\n(#i)a) print 'x␣\n';;·\nesac·\n"),
    ("a.zsh", "ls·\n[[ a = (a|b)# ]] && print 'x␣\ny'\n"),
    ("a.sh", "(# a·\nb)·\n"),
    ("a.sh", 'tail -n +3 "$0" && exit·\ndata␣\n\n'),
    ("a.sh", 'a || exit 1·\nme=$(realpath "$0")·\nif sed \'1,/^$/d;p\' <"$me"; then·\nexit·\nfi·\ndata␣\n'),
    ("a.sh", "main() { awk 'f' \"${BASH_SOURCE[0]}\" | sh; exit; }; main·\ndata␣\n"),
    ("a.sh", 'cd "$(dirname "$0")" && awk \'{print $0}\' a && exit·\nb·\n'),
    ("a.sh", "usage() { sed -n '2,9p' \"$0\"; grep '^#' \"$0\"; exit; }·\nb·\n"),
    ("a.yaml", "a: |·\n  x\n{% if y %}\n  b =␣\n{% endif %}\nc: 1·\n"),
    ("a.yaml", "a:\n  b: |\n{{- if .c }}\n    d␣\n{{/* e\nf */}}\n    g␣\n  h: 1·\n"),
    ("a.yaml", "a: |\n      {{ b }}\n  c␣\nd: 1·\n"),
    ("a.yaml", "a: |\n  b\n{{ c }}: 1·\n"),
    ("a.yaml", "{# a #}␣\n{{/* see #1 [ */}}·\nb: |·\n  c␣\n  }}\n"),
    ("a.yaml", "a: 1·\nb: [␣\nc: |\n  d␣\n"),
    ("a.md", "a·\n\n::::{tab-set}\n:::{code-block}\nb␣\n:::\nc␣\n::::\n\nd·\n"),
    ("a.md", "- a\n\n  :::{code}\n\n  b␣\n\n"),
    ("a.md", "a | b\n--- | ---\nc | d·\n    code␣\n"),
    ("a.md", "- a\n\n    | b |\n    |:-|\n    | c |·\n"),
    ("a.md", "::: tip·\na·\n:::\n"),
    ("a.md", "a·\n\n>>> print('b ')\nb␣\n\nc·\n\n--␣\nd·\n"),
    ("a.pyx", 'cdef extern from "a.h":·\n    # b\n    """␣\n    """\ndef f():\n    """c·\n    """\n'),
    ("a.py", 'def f(): return (), lambda: """a␣\n"""\n'),
    ("a.py", 'class A(B): f = (), lambda: """a␣\n"""\n'),
    ("a.py", 'async def f(a: "):" = lambda: 1) -> {1: 2}: """a·\n"""\n'),
    ("a.c", "// RUN: a | FileCheck --strict-whitespace %s·\n// CHECK:a␣\n// B-NEXT:␣\n// c·\nint d;·\n"),
    ("a.py", "# RUN: a | FileCheck -strict-whitespace %s\na = {1: 2}·\nb = 1  # CHECK:a␣\n"),
    ("a.c", "// RUN: a | FileCheck %s\n// CHECK: a·\n"),
    ("a.f", "C it's·\n      A = 'B␣\n*·\n·\n     $C␣\n     $' ! it's·\n      END·\n"),
    ("a.f", "   10 FORMAT(4H'␣\n     $AB)\n      A = 1·\n"),
    ("a.f", f"{'      A = 1':72}'\n     $//'B␣\n     $'\n"),
    ("a.f", "C$    A = 'B␣\nC$   $C'·\n"),
    ("a.F", "      A = 1·\nC \\"),
    ("a.F", "#define A \\␣\n      B = 1·\n"),
    ("a.f90", "call a(1, & ! b·\n&4h'␣\n"),
    ("a.f90", "a = 'b &·\n  ! it's·\n  &c' ! it's·\n"),
    ("a.xml", "<?xml version='1.0'?>·\n<!-- a·\n-->·\n<a·\nb='>␣\n'·\n>␣\n<![CDATA[<c␣\n]]></a·\n>·\n"),
    ("a.xml", '<!DOCTYPE a [·\n<!ENTITY b "␣\n">·\n]>·\n<a/>·\n'),
    ("a.xml", "<a/>␣\n<b/>␣\n\n"),
    ("a.props", "a = <b␣\n>␣\n"),
    ("a.xml", "<a·\n>{% b %}<c␣\n/></a>␣\n"),
    ("a.html", "<!doctype html>·\n<html·\n><p a=b'·\nc='␣\n'>d␣\n<!-- e·\n--></html>·\n"),
    ("a.html", "<script>a = `<b␣\n>`</script·\n><textarea><!--␣\n--></textarea>␣\n\n"),
    ("a.html", "<script><!--<script></script><a␣\n></script>\n"),
    ("a.html", "<!--[if IE]><pre>␣\n<![endif]--><a·\n><?php echo '<b␣\n>' ?>\n"),
]


def before_and_after(text):
    kept = text.replace("␣", " ")
    return kept.replace("·", " ").encode(), kept.replace("·", "").encode()


@pytest.mark.parametrize(("name", "text"), TEXTS)
def test_trailing_blanks(name, text):
    before, after = before_and_after(text)
    assert fixed(name, before) == after


@pytest.mark.parametrize(("name", "text"), [(name, text) for name, text in TEXTS if not name.endswith("sh")])
def test_with_a_bom_and_crlf(name, text):
    before, after = (BOM + each.replace(b"\n", b"\r\n") for each in before_and_after(text))
    assert fixed(name, before) == after


@pytest.mark.parametrize(
    ("overlay", "text"),
    [
        (templates, "a <?php b ?>␣\nc <?= d ?>␣\ne·\n"),
        (templates, "<?xml a ?>·\n${#}·\n[a%]·\n"),
        (templates, "<# a #>␣\n[% b %]␣\n"),
        (templates, '#jinja2:block_start_string:"((*", block_end_string:"*))"\n((* a *))␣\nb·\n'),
        (notebooks, "# <markdowncell>\n\n# a␣\n\n# <codecell>\n# b·\n"),
        (notebooks, "# ---\n# jupyter:\n# ---\n\n# a␣\n\n# b·\nc·\n"),
        (notebooks, "// MAGIC a␣\n// b·\n"),
    ],
)
def test_what_an_overlay_keeps(overlay, text):
    data = before_and_after(text)[0]
    regions = Regions(len(data))
    overlay.mark(data, regions)
    blanks = {offset: mark == "␣" for offset, mark in enumerate(text) if mark in "␣·"}
    assert {offset: regions.at(offset) is Kind.DATA for offset in blanks} == blanks


@pytest.mark.parametrize("text", [text for name, text in TEXTS if name == "a.zsh"])
def test_zsh_prints_the_same(text, folder):
    need("zsh")
    outputs = set()
    for script in before_and_after(text):
        folder.write({"a.zsh": script})
        outputs.add(folder.run("zsh", "-f", "-o", "extendedglob", "a.zsh").stdout)
    (output,) = outputs
    assert b"x \n" in output


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("a.f", b"\tA = 1\t\nC\tb\n", b"\tA = 1\nC\tb\n"),
        ("a.f90", b"\ta = '\t'\n", b"    a = '\t'\n"),
        ("a.xml", b"<a\tb='\t'>\t</a>\n", b"<a  b='\t'>\t</a>\n"),
        (
            "a.c",
            b"//\ta\n// --strict-whitespace\n// CHECK:\ta\n",
            b"//  a\n// --strict-whitespace\n// CHECK:\ta\n",
        ),
    ],
)
def test_tabs(name, before, after):
    assert fixed(name, before, "whitespace,tab") == after


@pytest.mark.parametrize(
    ("name", "text", "fixes"),
    [
        ("meson.build", b"a = '''b \n'''\n", []),
        ("a.rs", b"/// a  \n/// b\n", []),
        ("a.xml", b"<a>b \n</a>\n", []),
        ("a.xml", b"<a> \n</a>\n", ["unsafe"]),
        ("a.html", b"<pre>a \n</pre>\n", []),
        ("a.html", b"<p>a \n</p>", ["unsafe", "unsafe"]),
        ("a.html", b"<html></html>", ["safe"]),
    ],
)
def test_data_is_no_finding_and_doubt_is_one(name, text, fixes):
    assert [finding.fix for finding in found(name, text)] == fixes


@pytest.mark.parametrize("name", LANGUAGES)
@pytest.mark.parametrize("text", [b"", BOM, b"a", b"\\", b"'\"`<{(/*\r\xff"])
def test_each_byte_and_the_end_get_a_kind(name, text):
    assert len(LANGUAGES[name].scan(text).kinds) == len(text) + 1

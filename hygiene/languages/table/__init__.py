"""The table of languages."""

from hygiene.languages.language import CarriageReturn as Cr
from hygiene.languages.language import Language
from hygiene.languages.regions import Kind
from hygiene.languages.table.simple import SIMPLE_LANGUAGES
from hygiene.languages.table.text_formats import TEXT_FORMATS

_CODE = (Kind.CODE,)
_ANYWHERE = tuple(Kind)

_WITH_OWN_SCANNER = (
    Language(
        "python",
        "python",
        extensions="py pyi pyw pyx pxd pxi bzl bazel star gyp gypi",
        file_names="sconstruct sconscript build.bazel",
        interpreters="python pypy uv",
        carriage_return=Cr.ENDS_LINE,
        continues_in=_CODE,
    ),
    Language(
        "cpp",
        "cpp",
        extensions="c h cc hh cpp hpp cxx hxx c++ h++ cppm ixx inl ipp tpp tcc inc cu cuh hip mm "
        "ino metal glsl",
        carriage_return=Cr.ENDS_LINE,
        continues_in=_ANYWHERE,
        continues_past_blanks=True,
    ),
    Language("lex", "lex_yacc:LEX", extensions="l lpp", continues_in=_ANYWHERE, continues_past_blanks=True),
    Language(
        "yacc", "lex_yacc:YACC", extensions="y yy ypp", continues_in=_ANYWHERE, continues_past_blanks=True
    ),
    Language(
        "cmake",
        "cmake",
        extensions="cmake ctest",
        file_names="cmakelists.txt",
        interpreters="cmake",
        carriage_return=Cr.DROPPED,
    ),
    Language(
        "shell",
        "shell",
        extensions="sh bash ksh zsh zsh-theme dash bats ebuild",
        file_names=".bashrc .bash_profile .bash_aliases .bash_logout .profile .zshrc .envrc pkgbuild",
        interpreters="sh bash dash ash ksh mksh zsh bats",
        carriage_return=Cr.KEPT,
        continues_in=_CODE,
    ),
    Language(
        "make",
        "make",
        extensions="mk mak make makefile",
        file_names="makefile gnumakefile makefile.am makefile.inc kbuild",
        interpreters="make",
        carriage_return=Cr.DROPPED,
        continues_in=_ANYWHERE,
    ),
    Language(
        "yaml",
        "yaml",
        extensions="yml yaml cff",
        file_names=".clang-format .clang-tidy .clangd",
        carriage_return=Cr.DROPPED,
    ),
    Language("toml", "toml", extensions="toml", file_names="cargo.lock poetry.lock uv.lock pipfile"),
    Language("markdown", "markdown", extensions="md markdown mdown mkd", carriage_return=Cr.DROPPED),
    Language(
        "dockerfile",
        "dockerfile",
        extensions="dockerfile containerfile",
        file_names="dockerfile containerfile",
        continues_in=(Kind.CODE, Kind.DATA),
        continues_past_blanks=True,
    ),
    Language(
        "gitignore",
        "gitignore",
        extensions="gitignore dockerignore npmignore prettierignore eslintignore",
        carriage_return=Cr.DROPPED,
    ),
    Language("fortran", "fortran:FREE_FORM", extensions="f90 f95 f03 f08 f18", continues_in=_ANYWHERE),
    Language("fortran-fixed", "fortran:FIXED_FORM", extensions="f for ftn f77", continues_in=_ANYWHERE),
    Language(
        "xml",
        "xml",
        extensions="xml xsd xsl xslt xhtml svg wsdl rss atom plist ui qrc xaml resx natvis nuspec csproj "
        "fsproj vbproj vcxproj props targets xib storyboard xlf xliff urdf",
        carriage_return=Cr.DROPPED,
    ),
    Language("html", "html", extensions="html htm", carriage_return=Cr.DROPPED),
    Language(
        "javascript",
        "javascript",
        extensions="js mjs cjs jsx ts mts cts tsx",
        interpreters="node",
        continues_in=_CODE,
    ),
    Language("perl", "perl:SYNTAX", extensions="pl pm", interpreters="perl", continues_in=_CODE),
    Language(
        "ruby",
        "ruby:SYNTAX",
        extensions="rb rake gemspec",
        file_names="gemfile rakefile",
        interpreters="ruby",
        continues_in=_CODE,
    ),
)

LANGUAGES = {language.name: language for language in (*_WITH_OWN_SCANNER, *SIMPLE_LANGUAGES, *TEXT_FORMATS)}

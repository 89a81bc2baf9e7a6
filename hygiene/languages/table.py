"""The table of languages."""

from functools import partial

from hygiene.languages import loaders
from hygiene.languages.language import CarriageReturn as Cr
from hygiene.languages.language import Language
from hygiene.languages.regions import Kind
from hygiene.languages.text_formats import TEXT_FORMATS

_CODE = (Kind.CODE,)
_ANYWHERE = tuple(Kind)

_PROGRAMS_AND_MARKUP = (
    Language(
        "python",
        loaders.python,
        extensions="py pyi pyw pyx pxd pxi bzl bazel star gyp gypi",
        file_names="sconstruct sconscript build.bazel",
        interpreters="python pypy uv",
        carriage_return=Cr.ENDS_LINE,
        continues_in=_CODE,
    ),
    Language(
        "cpp",
        loaders.cpp,
        extensions="c h cc hh cpp hpp cxx hxx c++ h++ cppm ixx inl ipp tpp tcc inc cu cuh hip mm "
        "ino metal glsl",
        carriage_return=Cr.ENDS_LINE,
        continues_in=_ANYWHERE,
        continues_past_blanks=True,
    ),
    Language(
        "cmake",
        loaders.cmake,
        extensions="cmake ctest",
        file_names="cmakelists.txt",
        interpreters="cmake",
        carriage_return=Cr.DROPPED,
    ),
    Language(
        "shell",
        loaders.shell,
        extensions="sh bash ksh zsh zsh-theme dash bats ebuild",
        file_names=".bashrc .bash_profile .bash_aliases .bash_logout .profile .zshrc .envrc pkgbuild",
        interpreters="sh bash dash ash ksh mksh zsh bats",
        carriage_return=Cr.KEPT,
        continues_in=_CODE,
    ),
    Language(
        "make",
        loaders.make,
        extensions="mk mak make makefile",
        file_names="makefile gnumakefile makefile.am makefile.inc kbuild",
        interpreters="make",
        carriage_return=Cr.DROPPED,
        continues_in=_ANYWHERE,
    ),
    Language(
        "yaml",
        loaders.yaml,
        extensions="yml yaml cff",
        file_names=".clang-format .clang-tidy .clangd",
        carriage_return=Cr.DROPPED,
    ),
    Language("toml", loaders.toml, extensions="toml", file_names="cargo.lock poetry.lock uv.lock pipfile"),
    Language("markdown", loaders.markdown, extensions="md markdown mdown mkd", carriage_return=Cr.DROPPED),
    Language(
        "dockerfile",
        loaders.dockerfile,
        extensions="dockerfile containerfile",
        file_names="dockerfile containerfile",
        continues_in=(Kind.CODE, Kind.DATA),
        continues_past_blanks=True,
    ),
    Language(
        "gitignore",
        loaders.gitignore,
        extensions="gitignore dockerignore npmignore prettierignore eslintignore",
        carriage_return=Cr.DROPPED,
    ),
    Language("fortran", loaders.fortran, extensions="f90 f95 f03 f08 f18"),
    Language("fortran-fixed", loaders.fortran_fixed, extensions="f for ftn f77"),
    Language(
        "xml",
        loaders.xml,
        extensions="xml xsd xsl xslt xhtml svg wsdl rss atom plist ui qrc xaml resx natvis nuspec csproj "
        "fsproj vbproj vcxproj props targets xib storyboard xlf xliff urdf",
        carriage_return=Cr.DROPPED,
    ),
    Language("html", loaders.html, extensions="html htm", carriage_return=Cr.DROPPED),
    Language(
        "meson",
        partial(loaders.cautious, "meson"),
        file_names="meson.build meson.options meson_options.txt",
        carriage_return=Cr.DROPPED,
        continues_in=_CODE,
    ),
    Language("css", partial(loaders.cautious, "css"), extensions="css scss less", continues_in=_CODE),
    Language("csharp", partial(loaders.cautious, "csharp"), extensions="cs", continues_in=_CODE),
    Language("go", partial(loaders.cautious, "go"), extensions="go", continues_in=_CODE),
    Language("java", partial(loaders.cautious, "java"), extensions="java proto", continues_in=_CODE),
    Language(
        "javascript",
        partial(loaders.cautious, "javascript"),
        extensions="js mjs cjs jsx ts mts cts tsx",
        interpreters="node",
        continues_in=_CODE,
    ),
    Language("kotlin", partial(loaders.cautious, "kotlin"), extensions="kt kts scala", continues_in=_CODE),
    Language(
        "lua", partial(loaders.cautious, "lua"), extensions="lua", interpreters="lua", continues_in=_CODE
    ),
    Language(
        "perl", partial(loaders.cautious, "perl"), extensions="pl pm", interpreters="perl", continues_in=_CODE
    ),
    Language(
        "ruby",
        partial(loaders.cautious, "ruby"),
        extensions="rb rake gemspec",
        file_names="gemfile rakefile",
        interpreters="ruby",
        continues_in=_CODE,
    ),
    Language("rust", partial(loaders.cautious, "rust"), extensions="rs", continues_in=_CODE),
    Language("swift", partial(loaders.cautious, "swift"), extensions="swift", continues_in=_CODE),
)

LANGUAGES = {language.name: language for language in (*_PROGRAMS_AND_MARKUP, *TEXT_FORMATS)}

"""The rows of the table of languages that need no scanner of their own. `Syntax` explains the patterns."""

from hygiene.languages.language import CarriageReturn, Language
from hygiene.languages.regions import Kind
from hygiene.languages.table.syntax import Syntax

SIMPLE_LANGUAGES = (
    Language(
        "csharp",
        Syntax(
            literal=rb"""
                @" (?: [^"]++ | "" )* "(?!")
                | \$"(?!"") (?: [^"\\{\n]++ | (?&escape) | \{\{ | (?&field) )* "
                | (?: \$@ | @\$ ) " (?: [^"{]++ | "" | \{\{ | (?&field) )* "(?!")
                | (?P<quotes> "{3,}+ ) .*? (?P=quotes)
                | (?&double_quoted) | (?&character)
            """,
            field=rb"""\{ (?: [^{}"'@$/\n]++ | /(?![/*]) | (?&double_quoted) | (?&character) )* \}""",
            comment=rb"(?&line_comment) | (?&block_comment) | ^ [ \t]*+ \# (?&rest_of_line)",
            doubt=rb""" [$@]{0,9}+ " | ' | /\* """,
        ),
        extensions="cs",
    ),
    Language(
        "css",
        Syntax(
            literal=rb"""
                (?&double_quoted) | (?&single_quoted)
                | (?i:url) \( [^"'()\n]*+ \)
                | \\ [0-9a-fA-F]{1,6}+ [ \t]?  # the blank ends the escape, so a newline after it counts
                | (?&escape)
            """,
            # In plain CSS `//` is no comment, and does not hide the start of one.
            comment=rb"(?&block_comment) | // (?: [^\r\n\\/]++ | /(?!\*) )* (?= [\r\n] | \Z )",
            doubt=rb"""["'`] | /\* | //""",
        ),
        extensions="css scss less",
        continues_in=(Kind.CODE,),
    ),
    Language(
        "go",
        Syntax(
            literal=rb"""
                `[^`]*+` | (?&double_quoted) | (?&character)
                | (?&expected_output) | (?&cgo_preamble)
            """,
            expected_output=rb"(?= (?&output) ) (?&one_comment) (?: (?&next_line) (?&one_comment) )*",
            cgo_preamble=rb"""(?&comment) (?= \s*+ (?: import [\s(]*+ )? "C" )""",
            comment=rb"(?&one_comment) (?: (?&next_line) (?! (?&output) ) (?&one_comment) )*",
            one_comment=rb"(?&line_comment) | (?&block_comment)",
            next_line=rb"[ \t\r]*+ \n? [ \t]*+",
            output=rb"(?: // [ \t]*+ | /\* \s*+ ) (?i: (?: unordered [ ] )? output: )",
            doubt=rb"""["'`] | /\*""",
        ),
        extensions="go",
    ),
    Language(
        "java",
        Syntax(
            literal=rb"""
                "{3} (?: [^"\\]++ | \\. | "(?!"") )* "{3}
                | (?&double_quoted) | (?&single_quoted)
            """,
            comment=rb"(?&line_comment) | (?&block_comment)",
            doubt=rb"""["'] | /\*""",
            # The compiler decodes these first: they are line endings, quotes, `*`, `/` and the backslash.
            unreadable=rb"\\u++ 00 (?i: 0a | 0d | 22 | 27 | 2a | 2f | 5c )",
        ),
        extensions="java proto",
    ),
    Language(
        "kotlin",
        Syntax(
            literal=rb"(?&template_string) | (?&character) | `[^`\n]++`",
            comment=rb"(?&line_comment) | (?&unnested_comment)",
            doubt=rb"""["'`] | /\*""",
        ),
        extensions="kt kts",
    ),
    Language(
        "lua",
        Syntax(
            literal=rb"""
                \[ (?P<level> =*+ ) \[ .*? \] (?P=level) \]
                | (?&double_quoted) | (?&single_quoted)
            """,
            comment=rb"""
                -- \[ (?P<comment_level> =*+ ) \[ .*? \] (?P=comment_level) \]
                | -- (?! \[=*+\[ ) (?&rest_of_line)
            """,
            doubt=rb"""["'`] | \[=*+\[""",
        ),
        extensions="lua",
        interpreters="lua",
    ),
    Language(
        "meson",
        Syntax(
            literal=rb""" '{3} .*? '{3} | '(?!'') (?: [^'\\]++ | \\. )* ' """,
            comment=rb"\# (?&rest_of_line)",
            doubt=rb"""["']""",
            literal_kind=Kind.DATA,
        ),
        file_names="meson.build meson.options meson_options.txt",
        carriage_return=CarriageReturn.DROPPED,
        continues_in=(Kind.CODE,),
    ),
    Language(
        "r",
        Syntax(
            literal=rb"""
                (?&raw_start) (?P<dashes> -*+ )
                (?: \( .*? \) (?= (?&raw_end) ) | \[ .*? \] (?= (?&raw_end) ) | \{ .*? \} (?= (?&raw_end) ) )
                -*+ ["']
                | " (?: [^"\\]++ | \\. )* " | ' (?: [^'\\]++ | \\. )* ' | ` (?: [^`\\]++ | \\. )* `
                | % [^%\n]*+ %  # an operator
            """,
            raw_start=rb""" (?<![\w.\x80-\xff]) [rR] (?P<quote> ["'] ) """,
            raw_end=rb"(?P=dashes) (?P=quote)",
            comment=rb"\# (?&rest_of_line)",
            markdown_comment=rb"\#'",
            doubt=rb"""["'`%] | (?<![\w.\x80-\xff]) (?: [rR] ["'] | (?&reads_the_lines_below) )""",
            reads_the_lines_below=rb"""
                stdin\(\)
                | scan\( (?! [^()]*? \b (?:file|text) [ ]*+ = [ ]*+ (?!"") )
                  \s*+ (?: [),] | "" | [\w.]++ [ ]*+ = )
            """,
            unreadable=rb"^ (?: (?i:rebol) \s*+ \[ | resource [ ] ' )  # Rebol and Rez have `.r` too",
            literal_kind=Kind.DATA,
        ),
        extensions="r rprofile",
        interpreters="Rscript",
    ),
    Language(
        "rust",
        Syntax(
            literal=rb"""
                (?&raw_prefix) (?P<hashes> \#*+ ) " .*? " (?P=hashes)
                | " (?: [^"\\]++ | \\. )* "
                | (?&character)
                | (?= /\* (?: ! | \*[^*/] ) ) (?&unnested_comment)  # documentation, which may hold tests
            """,
            raw_prefix=rb"(?<!\w) [bc]? r",
            comment=rb"(?&line_comment) | (?&unnested_comment)",
            markdown_comment=rb"//! | ///(?!/)",
            code=rb"' [\w\x80-\xff]++ (?!')  # a lifetime or a label",
            doubt=rb"""["'] | /\* | (?&raw_prefix) \#*+ " | ^---  # a script's manifest""",
        ),
        extensions="rs",
    ),
    Language(
        "scala",
        Syntax(
            literal=rb"(?&template_string) | (?&character) | `[^`\n]++`",
            comment=rb"(?&line_comment) | (?&unnested_comment)",
            code=rb"' (?: \w++ (?!') | [{\[] )  # a symbol, or quoted code",
            doubt=rb"""["'`] | /\* | (?<![\w)\]<]) < [A-Za-z_!?\x80-\xff]  # XML""",
        ),
        extensions="scala",
    ),
    Language(
        "swift",
        Syntax(
            literal=rb"""
                "{3} (?: [^"\\]++ | \\[^(] | "(?!"") | (?&field) )* "{3}
                | "(?!"") (?: [^"\\\n]++ | \\[^(\n] | (?&field) )* "
                | \#"(?!"") (?: [^"\\\n]++ | "(?!\#) | \\(?!\#) )* "\#
            """,
            field=rb"\\ \( (?: (?&plain) | \( (?&plain)* \) )* \)",
            plain=rb""" [^()"\#/\n]++ | "(?!"") [^"\\\n]*+ " """,
            comment=rb"(?&line_comment) | (?&unnested_comment)",
            doubt=rb"""(?<!\#) \#*+ " | /\* | \#/ | / [^\s/] [^\n/]*+ /  # a regex""",
        ),
        extensions="swift",
    ),
)

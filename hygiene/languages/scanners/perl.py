"""Perl, in which only the interpreter can tell every literal. These are the forms that leave no doubt."""

from hygiene.languages.table.syntax import Syntax

SYNTAX = Syntax(
    literal=rb"""
        (?<![\w$]) (?: (?&double_quoted) | (?&single_quoted) )
        | (?&word_start) (?: q[qwrx]? | m ) (?: [ ]? (?&bracketed) | / (?&to_slash) ) [a-z]*+
        | (?&word_start) (?: s | tr | y ) (?: / (?&to_slash){2} | (?&braced){2} ) [a-z]*+
        | (?: [=!]~ | [(,] | (?&word_start) (?: split | if | unless ) ) [ \t]*+ / (?&to_slash) [a-z]*+
        | (?&heredoc)
        | (?&pod)
    """,
    word_start=rb"(?<![\w$@%*:>-])",
    to_slash=rb"(?: [^/\\\n]++ | (?&escape) )* /",
    bracketed=rb"""
        \( (?: [^()\\]++ | \\. | \( [^()\\]*+ \) )* \)
        | \[ (?: [^][\\]++ | \\. )* \]
        | (?&braced)
    """,
    braced=rb"\{ (?: [^{}\\]++ | \\. | \{ [^{}\\]*+ \} )* \}",
    heredoc=rb"""
        << (?P<indented> ~ )? (?P<quote> ["']? ) (?P<name> [A-Za-z_]\w*+ ) (?P=quote)
        [\w \t\r$,;.()]*+ \n  # nothing else opens on this line
        (?: [^\n]*+ \n )*?
        (?(indented) [ \t]*+ ) (?P=name) (?= \r?$ )
    """,
    # A program can print its own, as its usage.
    pod=rb"(?: (?<=\n\n) | (?<=\n\r\n) ) = (?!cut) [a-z] .*? ^=cut \b (?&rest_of_line)",
    comment=rb"(?<![^\s;]) \# (?&rest_of_line)",
    code=rb"""
        (?: \$\w++ | [\d)\]] ) [ \t]*+ / [ ]  # a division
        | \$ (?: \# (?= [\w{$] ) | ["/] )     # $#array, and two variables
        | [$@%] \w++ | -> \w++                # names, though they be `s` or `y`
        | \{ \w++ \} | \b \w++ [ \t]*+ =>     # and keys
        | < \$? \w++ >
    """,
    doubt=rb"""
        ["'`/\#] | < [<\w*$]
        | \b (?: q[qwrx]? | [msy] | tr ) \b
        | \b format \b [^\n=;]{0,80}+ = \s*? $
        | __(?:END|DATA)__ | ^=\w
    """,
    unreadable=rb"""
        (?: @\{\[ | \$\{\\ | [/{] ) [ ]*+ << ["'~A-Z]  # a heredoc that starts inside another literal
        | ^ use [ ] Filter::
    """,
)

"""Ruby, in which only the interpreter can tell every literal. These are the forms that leave no doubt."""

from hygiene.languages.table.syntax import Syntax

SYNTAX = Syntax(
    literal=rb"""
        " (?: [^"\\\n\#]++ | (?&insert) )* "
        | (?&single_quoted)
        | (?&before_operand) / (?: [^/\\\n\#]++ | (?&insert) )* /
        | (?<![\w)\]}]) % [wiq] (?: \[ [^][\\]*+ \] | \( [^()\\]*+ \) | \{ [^{}\\]*+ \} )
        | (?&heredoc)
    """,
    insert=rb"(?&escape) | \#(?!\{) | \#\{ (?&plain)* \}",
    plain=rb"""
        [\w \t@.,:()\[\]+*=!&|>-]++ | (?<=\w) \? | [ ]\?[ ]
        | " [^"\\\n\#]*+ " | ' [^'\\\n]*+ '
    """,
    before_operand=rb"(?: (?<![:.]) [(,=~\[] | (?&keyword) ) [ \t]*+",
    keyword=rb"""
        (?<![\w.:@$])
        (?: if | elsif | unless | when | while | until | case | in | and | or | not | then | else | do
          | begin | rescue | ensure | return | break | next | yield )
    """,
    heredoc=rb"""
        << (?P<indented> [-~] )? (?P<quote> ["']? ) (?P<name> [A-Za-z_]\w*+ ) (?P=quote)
        [\w \t\r@.,:()]*+ \n  # nothing else opens on this line
        (?: (?: [^\n\\\#]++ | (?&insert) )* \n )*?
        (?(indented) [ \t]*+ ) (?P=name) (?= \r?$ )
    """,
    comment=rb"(?<!\S) \# (?&rest_of_line) | ^=begin \s .*? ^=end \b (?&rest_of_line)",
    code=rb"""
        \$ [^\w\s]                      # a variable such as $' or $/
        | (?<= [\w)\]"'][ ] ) [/%] [ ]  # an operator
    """,
    doubt=rb"""
        ["'`/\#%] | << \S
        | (?&keyword) [ \t]*+ [/%]
        | (?<!\w) \? [^\w\s]  # a character
        | ^__END__ | ^=begin
    """,
)

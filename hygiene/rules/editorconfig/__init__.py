"""Rules that hold a file to its `.editorconfig`."""

from hygiene.rules.editorconfig import charset as charset
from hygiene.rules.editorconfig import indent_style as indent_style
from hygiene.rules.editorconfig import line_length as line_length

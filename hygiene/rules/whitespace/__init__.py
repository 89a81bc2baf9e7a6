"""Rules about blanks and line endings."""

from hygiene.rules.whitespace import extra_final_newlines as extra_final_newlines
from hygiene.rules.whitespace import invisible_character as invisible_character
from hygiene.rules.whitespace import line_ending as line_ending
from hygiene.rules.whitespace import literal_trailing_whitespace as literal_trailing_whitespace
from hygiene.rules.whitespace import missing_final_newline as missing_final_newline
from hygiene.rules.whitespace import space_after_backslash as space_after_backslash
from hygiene.rules.whitespace import tab as tab
from hygiene.rules.whitespace import trailing_whitespace as trailing_whitespace

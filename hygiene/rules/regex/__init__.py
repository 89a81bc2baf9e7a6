"""Rules about malformed patterns."""

from hygiene.rules.regex import bad_replacement as bad_replacement
from hygiene.rules.regex import broken_quantifier as broken_quantifier
from hygiene.rules.regex import doubled_backslash as doubled_backslash
from hygiene.rules.regex import flag_as_count as flag_as_count
from hygiene.rules.regex import glob as glob
from hygiene.rules.regex import invalid as invalid
from hygiene.rules.regex import lost_backslash as lost_backslash
from hygiene.rules.regex import lost_pipe as lost_pipe
from hygiene.rules.regex import matches_everything as matches_everything
from hygiene.rules.regex import misplaced_anchor as misplaced_anchor
from hygiene.rules.regex import misplaced_backslash as misplaced_backslash
from hygiene.rules.regex import misplaced_quantifier as misplaced_quantifier
from hygiene.rules.regex import never_matches as never_matches
from hygiene.rules.regex import sed_delimiter as sed_delimiter
from hygiene.rules.regex import shadowed_alternative as shadowed_alternative
from hygiene.rules.regex import string_escape as string_escape
from hygiene.rules.regex import suspect_class as suspect_class
from hygiene.rules.regex import unescaped_operator as unescaped_operator
from hygiene.rules.regex import ungrouped_alternatives as ungrouped_alternatives
from hygiene.rules.regex import unportable as unportable
from hygiene.rules.regex import wrong_dialect as wrong_dialect

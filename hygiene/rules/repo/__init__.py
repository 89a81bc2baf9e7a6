"""Rules about what a repository holds: markers, shebangs, modes, links and names."""

from hygiene.rules.repo import broken_shebang as broken_shebang
from hygiene.rules.repo import broken_symlink as broken_symlink
from hygiene.rules.repo import byte_order_mark as byte_order_mark
from hygiene.rules.repo import case_conflict as case_conflict
from hygiene.rules.repo import conflict_marker as conflict_marker
from hygiene.rules.repo import executable_without_shebang as executable_without_shebang
from hygiene.rules.repo import large_file as large_file
from hygiene.rules.repo import mixed_line_ending as mixed_line_ending
from hygiene.rules.repo import shebang_not_executable as shebang_not_executable
from hygiene.rules.repo import smart_quote as smart_quote
from hygiene.rules.repo import space_before_tab as space_before_tab

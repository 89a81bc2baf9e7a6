"""Sets git to work on the other cores, while we load what will use its answers."""

import os
from functools import cache
from typing import TYPE_CHECKING

from hygiene.cli.lint_options import LintOptions
from hygiene.files import git
from hygiene.files.git import index
from hygiene.files.paths import working_root

if TYPE_CHECKING:
    from hygiene.files.git.contents import Survey


def give_git_a_head_start(options: LintOptions) -> None:
    if options.everything:
        if not (options.no_cache or options.changed_lines or options.staged):
            begin_survey()
        index.ask_ahead(working_root())


@cache
def begin_survey() -> "Survey | None":
    """Has git compare the files, if the cache can be used. Where git distrusts a repository, so do we."""
    root = working_root()
    if os.environ.get("HYGIENE_NO_CACHE", "") not in ("", "0") or not git.can_ask(root):
        return None
    from hygiene.files.git.contents import Survey

    return Survey(root)

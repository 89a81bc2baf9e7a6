"""What applies to one file: our settings first, then `.gitattributes`, then `.editorconfig`."""

from hygiene.files.git.conversion import checkout_ending
from hygiene.files.paths import relative_name
from hygiene.files.target import Target
from hygiene.settings.model import Settings
from hygiene.settings.opt_outs import Policy as Policy
from hygiene.settings.opt_outs import repository_policy


def policy_for(target: Target, settings: Settings) -> Policy:
    policy = repository_policy(target, settings)
    style = policy.style._replace(
        line_ending=settings.line_ending or policy.style.line_ending,
        tab_width=settings.tab_width or policy.style.tab_width,
        keep_docstrings=settings.keep_docstrings,
        max_file_size=settings.max_file_size,
    )
    if target.staged and style.line_ending == b"\r\n" and checkout_ending(target):
        style = style._replace(line_ending=None)  # where git converts, the index has LF
    return policy._replace(style=style, off={**policy.off, **_off_by_settings(target, settings)})


def _off_by_settings(target: Target, settings: Settings) -> dict[str, str]:
    off: dict[str, str] = {}
    name = relative_name(target.location, settings.folder)
    for patterns, rules in settings.per_file_ignores:
        if patterns.matches(name):
            off.update(dict.fromkeys(rules, "per-file-ignores in the settings"))
    for rule, lists in settings.rule_files:
        if not any(files.holds(name) for files in lists):
            off[rule] = "its include and exclude lists in the settings"
    return off

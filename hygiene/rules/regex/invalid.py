"""A pattern that its engine rejects.

The line fails when it is reached, often on a path that no test takes. Only patterns that are constant
as a whole are judged, and not where the code expects the error.

There is no fix.
"""

from hygiene.regex.parsed_site import Faults, Regex
from hygiene.rules.rule import Example, LookAlike

EXAMPLES = (
    Example("a.py", 'import re\nre.compile(r"(\\d+")\n', 'import re\nre.compile(r"(\\d+)")\n'),
    LookAlike("a.py", 'HEAD_PATTERN = r"(?:\\d+"\nALL = HEAD_PATTERN + ")"\n'),
    LookAlike("a.py", 'import re\nre.compile("(" + "|".join(words) + ")")\n'),
)


def inspect(regex: Regex) -> Faults:
    problems = regex.tree.problems
    if problems and regex.dialect.open_ended:
        # Verbs and nested sets change what counts as a bracket.
        exotic = any(mark in regex.text for mark in ("(*", "[[", "(?V", "(?x", "(?C"))
        problems = [] if exotic else [each for each in problems if "close" in each.text or each.start == 0]
    if problems and regex.site.pattern.is_constant:
        start, end, cause, _ = problems[0]
        hint = "; a regex spells the glob `*` as `.*`" if regex.text.startswith("*") else ""
        yield regex.fault(
            start, end, f"{regex.dialect.name} rejects this pattern: {cause}{hint}", rejected=True
        )

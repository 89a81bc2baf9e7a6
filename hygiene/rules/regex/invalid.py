"""A pattern that its engine rejects.

The line fails when it is reached, often on a path that no test takes. Nothing is reported where the code
expects the error. In a pattern with parts that are only known at run time, only what no such part could mend
is reported, such as the range `z-a`.

There is no fix.
"""

from hygiene.regex.parsed_site import Faults, Regex
from hygiene.regex.tree import HOLE, Problem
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
        sure = [each for each in problems if each.local or each.unpaired or each.start == 0]
        problems = [] if exotic else sure
    if not regex.site.pattern.is_constant:
        problems = [each for each in problems if each.local or _is_out_of_reach(regex, each)]
    if problems:
        start, end, cause, *_ = problems[0]
        is_glob = regex.text.startswith("*") or regex.text[start - 1 : end] == "|*"
        hint = "; a regex spells the glob `*` as `.*`" if is_glob else ""
        yield regex.fault(
            start, end, f"{regex.dialect.name} rejects this pattern: {cause}{hint}", rejected=True
        )


def _is_out_of_reach(regex: Regex, problem: Problem) -> bool:
    """A `(` that no placeholder follows, or a `)` that none precedes."""
    before, after = regex.text[: problem.start], regex.text[problem.end :]
    if problem.unpaired == "(":
        return HOLE not in after and "]" not in after
    return problem.unpaired == ")" and HOLE not in before

"""A flag such as `re.I` where the function takes a count or a position.

In `re.sub(p, r, s, re.I)` the flag is ignored, and only two matches are replaced.

The fix passes it as `flags=`. It is unsafe: the call then behaves differently.
"""

from hygiene.regex.parsed_site import Fault, Faults, Regex
from hygiene.rules.rule import Example

EXAMPLES = (
    Example("a.py", 'import re\nre.sub("a", "b", s, re.I)\n', 'import re\nre.sub("a", "b", s, flags=re.I)\n'),
)


def inspect(regex: Regex) -> Faults:
    if flag := regex.site.flag:
        advice = "did you mean `flags=`?" if flag.edit else "flags go to `re.compile`, or in `flags=`"
        message = f"this flag is passed as `{flag.parameter}`, and sets no flag; {advice}"
        yield Fault(flag.start, flag.end, message, (flag.edit,) if flag.edit else (), False)

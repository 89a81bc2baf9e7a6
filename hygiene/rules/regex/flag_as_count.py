"""A flag such as `re.I` where the function takes a count, a position or the text.

In `re.sub(p, r, s, re.I)` the flag is ignored, and only two matches are replaced. `re.search(p, re.I)` has
no text to search, and raises `TypeError`. Flags are lost in `re.I & re.M` and `re.I or re.M` too.

The fix passes a count as `flags=`, or joins flags with `|`. It is unsafe: the call then behaves differently.
"""

from hygiene.regex.parsed_site import Fault, Faults, Regex
from hygiene.rules.rule import Example, LookAlike

EXAMPLES = (
    Example("a.py", 'import re\nre.sub("a", "b", s, re.I)\n', 'import re\nre.sub("a", "b", s, flags=re.I)\n'),
    LookAlike("a.py", 'import re\nre.compile("a", re.I).search(s)\n'),
)


def inspect(regex: Regex) -> Faults:
    flag = regex.site.flag
    if not flag:
        return
    if flag.parameter == "flags":
        message = "this does not give both flags; did you mean `|`?"
    elif flag.parameter == "string":
        message = "this flag stands where the text to search belongs, so the call raises `TypeError`"
    else:
        advice = "did you mean `flags=`?" if flag.edit else "flags go to `re.compile`, or in `flags=`"
        message = f"this flag is passed as `{flag.parameter}`, and sets no flag; {advice}"
    yield Fault(flag.start, flag.end, message, (flag.edit,) if flag.edit else (), False)

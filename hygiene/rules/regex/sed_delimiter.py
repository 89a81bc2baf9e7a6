"""A sed delimiter inside the pattern or the replacement that it encloses, or one that is missing.

In `sed '/^/opt/x/d'` the second `/` ends the address, and `sed 's/a/b'` lacks its last. sed rejects
such a script, and edits nothing.

Where it is plain which delimiter was meant as the last, the fix escapes the others. It is unsafe: the
script then runs.
"""

from hygiene.regex.parsed_site import Fault, Faults, Regex
from hygiene.rules.rule import Example, LookAlike

EXAMPLES = (
    Example("a.sh", "sed '/^/opt/x/d' f\n", "sed '/^\\/opt\\/x/d' f\n"),
    LookAlike("a.sh", "sed 's/[^/]*$//; /x/s/a/b/w /tmp/log' f\n"),
)


def inspect(regex: Regex) -> Faults:
    if broken := regex.site.broken_script:
        yield Fault(*broken, rejected=True)

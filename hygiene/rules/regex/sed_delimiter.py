"""A sed delimiter inside the pattern or the replacement that it encloses.

In `sed '/^/opt/x/d'` the second `/` ends the address, so sed rejects the script and edits nothing.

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
    if stray := regex.site.stray_delimiter:
        message = (
            f"an unescaped `{stray.delimiter}` ends this part of the script early, so sed rejects it; "
            "escape those inside it, or use another delimiter"
        )
        yield Fault(stray.start, stray.end, message, stray.edits, True)

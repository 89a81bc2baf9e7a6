"""A suppression comment whose rule ran and found nothing there, or a `hygiene: on` that ends no block.

It would hide the next real finding.

There is no fix. The rule runs whatever is selected, unless it is ignored by name.
"""

from hygiene.rules.rule import Example, LookAlike

EXAMPLES = (
    Example("a.py", "x = 1  # hygiene: ignore[trailing-whitespace]\n", "x = 1\n"),
    LookAlike("a.py", "# hygiene: ignore-next-line[trailing-whitespace]\nx = 1 \n"),
)

"""A suppression comment that names no rule, or one that does not exist.

It silences nothing, although its author believes that it does.

There is no fix. The rule runs whatever is selected, unless it is ignored by name.
"""

from hygiene.rules.rule import Example, LookAlike

EXAMPLES = (
    Example(
        "a.py",
        "x = 1  # hygiene: ignore[trailing-space] \n",
        "x = 1  # hygiene: ignore[trailing-whitespace] \n",
    ),
    LookAlike("a.py", "# hygiene: off by default in this package\n"),
)

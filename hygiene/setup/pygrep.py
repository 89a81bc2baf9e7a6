"""Turns pygrep hooks into grep rules."""

import re
from argparse import Namespace
from collections.abc import Mapping
from typing import Any

from hygiene.setup.carried import Carried, Stays
from hygiene.setup.known_hooks import SWITCH, Known


def _carry(arguments: Namespace, hook: Mapping[str, Any]) -> Carried:
    pattern = hook.get("entry")
    if not isinstance(pattern, str) or not pattern:
        raise Stays("it has no pattern")
    try:
        re.compile(pattern.encode())
    except (re.error, RecursionError, OverflowError) as error:
        raise Stays(f"its pattern is malformed: {error}") from None
    rule = {
        "pattern": pattern,
        "message": " ".join(str(hook.get("name") or "").split()),
        "syntax": "python",
        "ignore-case": arguments.ignore_case,
        "multiline": arguments.multiline,
        "negate": arguments.negate,
    }
    return Carried("", grep={key: value for key, value in rule.items() if value})


PYGREP = Known(_carry, dict.fromkeys(("-i --ignore-case", "--multiline", "--negate"), SWITCH))

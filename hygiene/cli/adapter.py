"""What the two lintrunner adapters share: they exit 0, and report each failure as a message."""

from collections.abc import Iterable

from hygiene.core.errors import describe_failure
from hygiene.output.console import Console
from hygiene.output.lintrunner import message


def print_messages(messages: Iterable[str], words: list[str], default_code: str) -> int:
    try:
        Console().write(messages)
    except BrokenPipeError:
        raise
    except Exception as error:
        print_failure(describe_failure(error), words, default_code)
    return 0


def print_failure(cause: str, words: list[str], default_code: str) -> None:
    """The message bears the entry's code, even if the rest of its command line is wrong."""
    parts = [part for word in words for part in (word.split("=", 1) if word.startswith("--") else [word])]
    code = parts[parts.index("--linter-name") + 1] if "--linter-name" in parts[:-1] else default_code
    Console().write([message(code, "command-failed", cause)])

"""What the shell scanner remembers from one word to the next."""

from hygiene.languages.scanners.shell.heredocs import Heredoc

# The parts of a `case` command that can be the innermost open block.
SUBJECT, IN, PATTERN_START, PATTERN, BRANCH = "subject", "in", "pattern start", "pattern", "branch"


class Commands:
    """Where the reader stands in one list of commands."""

    def __init__(self, nested: bool) -> None:
        self.nested = nested
        self.blocks: list[str] = []
        self.heredocs: list[Heredoc] = []
        self.at_command = True
        self.conditional = False
        self.in_test = False
        self.exits = False
        self.previous = b""

    @property
    def block(self) -> str:
        return self.blocks[-1] if self.blocks else ""

    def close(self, *kinds: str) -> None:
        if self.block in kinds:
            self.blocks.pop()

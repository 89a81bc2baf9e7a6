"""What a rule is to the engine and to the manual."""

from collections.abc import Collection, Iterable, Sequence
from enum import IntEnum
from typing import Generic, NamedTuple, Protocol, TypeVar

from hygiene.core.finding import Finding
from hygiene.core.lazy import lazy, load
from hygiene.languages.source import Screen, Source


class Example(NamedTuple):
    file: str
    bad: str
    good: str
    """What the rule's fix makes of it; for a rule without one, what the author should write."""
    editorconfig: str = ""
    """The properties that the example needs, one a line."""


class LookAlike(NamedTuple):
    """Text that resembles the rule's fault, and is none."""

    file: str
    text: str
    editorconfig: str = ""


class Documented(Protocol):
    """A rule's module. Its docstring says what it finds, why that is bad, and when its fix is safe."""

    @property
    def EXAMPLES(self) -> Sequence[Example | LookAlike]: ...


class Checker(Documented, Protocol):
    def check(self, source: Source) -> Iterable[Finding]: ...


Module = TypeVar("Module", bound=Documented)


class Reach(IntEnum):
    """Which files a rule sees. Each takes in those before it."""

    OUR_TEXT = 0
    ALL_TEXT = 1  # also what is not ours to edit, such as test input: whatever grep would read
    EVERY_PATH = 2  # also binaries and symlinks


def about_the_file(message: str) -> Finding:
    """Shown at line 1, whichever lines have changed."""
    return Finding(0, 0, message, whole_file=True)


def _always(source: Source) -> bool:
    return True


class Rule:
    def __init__(
        self,
        name: str,
        fix: str | None,
        screen: Screen = _always,
        *,
        default: bool = True,
        reach: Reach = Reach.OUR_TEXT,
        sees_unmerged: bool = False,
        once_a_file: bool = False,
    ) -> None:
        self.name = name
        self.fix = fix
        """The best that its fixes can be: "safe", "unsafe" or None."""
        self.screen = screen
        """A quick test that every file with a finding passes. Rules that share one pay for it once."""
        self.default = default
        self.reach = reach
        self.sees_unmerged = sees_unmerged
        """It also checks the files of a merge that are still in conflict."""
        self.once_a_file = once_a_file
        """It reports one line for all that are at fault, so the baseline records no text for it."""

    @property
    def manual(self) -> Documented | None:
        return None

    @property
    def description(self) -> str:
        return self.manual.__doc__ or ""

    def check(self, source: Source, running: Sequence["Rule"]) -> Iterable[Finding]:
        """`running` are all the rules that apply to this file."""
        return ()


class ModuleRule(Rule, Generic[Module]):
    """A rule with a module of its own, which is imported on first need."""

    def __init__(
        self,
        name: str,
        module: str,
        fix: str | None,
        screen: Screen = _always,
        *,
        default: bool = False,
        reach: Reach = Reach.OUR_TEXT,
        sees_unmerged: bool = False,
        once_a_file: bool = False,
    ) -> None:
        super().__init__(
            name,
            fix,
            screen,
            default=default,
            reach=reach,
            sees_unmerged=sees_unmerged,
            once_a_file=once_a_file,
        )
        self._module = module

    @lazy
    def module(self) -> Module:
        module: Module = load(f"hygiene.rules.{self._module}")
        return module

    @property
    def manual(self) -> Documented:
        return self.module


class TextRule(ModuleRule[Checker]):
    """Its module checks one file. Its safe fixes may touch nothing but whitespace and a byte order mark."""

    def check(self, source: Source, running: Sequence[Rule]) -> Iterable[Finding]:
        return self.module.check(source)


def has_suppressions(source: Source) -> bool:
    return source.holds(b"hygiene:")


class SuppressionRule(ModuleRule[Documented]):
    """Reported by `hygiene.lint.suppression`, which sees what all other rules found."""

    def __init__(self, name: str, module: str, known: Collection[str] = ()) -> None:
        super().__init__(name, module, None, has_suppressions, default=True)
        self.known = known

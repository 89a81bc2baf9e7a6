"""The text rules by their package, so that a run imports only those whose screen a file has passed."""

from hygiene.rules.rule import TextRule


class WhitespaceRule(TextRule):
    def import_family(self) -> None:
        import hygiene.rules.whitespace  # noqa: F401


class RepoRule(TextRule):
    def import_family(self) -> None:
        import hygiene.rules.repo  # noqa: F401


class EditorConfigRule(TextRule):
    def import_family(self) -> None:
        import hygiene.rules.editorconfig  # noqa: F401

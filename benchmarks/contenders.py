"""The tools that the benchmark runs, and how each is called."""

import json
from pathlib import Path
from typing import NamedTuple

import trees
from timing import Contender

PEERS = ("pre-commit-hooks", "ruff", "prek", "pre-commit", "lintrunner")
_NAMES_A_COMMAND = 5000  # keeps a command line within the system's limit
_SPACES_ENTRY = (
    *("--pattern=[[:blank:]]$", "--replace-pattern=s/[[:blank:]]+$//", "--linter-name=SPACES"),
    *("--error-name=trailing spaces", "--error-description=This line has trailing spaces."),
)
_FIXERS = ("trailing-whitespace-fixer", "end-of-file-fixer")
_PREK_HOOKS = {"repo": "builtin", "hooks": [{"id": "trailing-whitespace"}, {"id": "end-of-file-fixer"}]}


class Bench(NamedTuple):
    tools: Path
    scratch: Path
    adapters: Path | None
    """PyTorch's `tools/linter/adapters`."""

    def hygiene(self, command: str, statuses: tuple[int, ...] = (0, 1)) -> Contender:
        return Contender(f"`hygiene {command}`", [[str(self.tools / "hygiene"), *command.split()]], statuses)

    def prek(self) -> Contender:
        config = self._write("prek.yaml", json.dumps({"repos": [_PREK_HOOKS]}))
        return Contender(
            "prek, two built-in hooks", [[str(self.tools / "prek"), "run", "--all-files", "-c", config]]
        )

    def on_a_dirty_tree(self, names: list[str]) -> dict[str, Contender]:
        """`names` are the text files, as pre-commit would pass them."""
        spaces = [*_SPACES_ENTRY, "--", "@" + self._write("paths", "\n".join(names))]
        ruff = [
            str(self.tools / "ruff"),
            "check",
            "--fix",
            "--no-cache",
            "--isolated",
            "--preview",
            "--quiet",
        ]
        adapter = [str(self.tools / "hygiene"), "grep", *spaces]
        found = {
            "whitespace": self.hygiene("fix --all --select whitespace --no-cache"),
            "default": self.hygiene("fix --all --no-cache"),
            "adapter": Contender("`hygiene grep`, SPACES entry", [adapter], (0,), finish=_apply_replacements),
            "hooks": Contender("pre-commit-hooks, two fixers", self._fixers(names)),
            "ruff": Contender(
                "ruff, W291 W292 W293 W391 (Python only)", [[*ruff, "--select=W291,W292,W293,W391"]]
            ),
            "prek": self.prek(),
        }
        if self.adapters:
            command = [str(self.tools / "python"), str(self.adapters / "grep_linter.py"), *spaces]
            found["grep"] = Contender(
                "`grep_linter.py`, SPACES entry", [command], (0,), finish=_apply_replacements
            )
        return found

    def on_a_clean_tree(self) -> dict[str, Contender]:
        everything, clone = self.hygiene("check --all"), self.scratch / "clone"
        return {
            "prek": self.prek(),
            "whitespace": self.hygiene("check --all --select whitespace --no-cache"),
            "groups": self.hygiene("check --all --select whitespace,repo,editorconfig --no-cache"),
            "default": self.hygiene("check --all --no-cache"),
            "first": everything._replace(name=f"{everything.name}, first run", prepare=_forget),
            "second": everything._replace(name=f"{everything.name}, second run"),
            "clone": everything._replace(
                name=f"{everything.name} in a new clone, given the cache",
                prepare=lambda tree: trees.clone_with_cache(tree, clone),
                folder=clone,
            ),
        }

    def on_a_commit(self, names: list[str]) -> dict[str, Contender]:
        def stage(tree: Path) -> None:
            trees.save_and_stage(tree, names)

        hook = [str(self.tools / "hygiene"), "fix", "--force-exclude", "--hook", *names]
        return {
            "hooks": Contender("pre-commit-hooks, two fixers", self._fixers(names), prepare=stage),
            "hook": Contender("`hygiene fix --hook FILES`", [hook], prepare=stage),
            "staged": self.hygiene("fix --staged")._replace(prepare=stage),
        }

    def through_pre_commit(self) -> dict[str, Contender]:
        """The hooks are installed already, as they are after a first run."""

        def runs(key: str, *hooks: dict[str, object]) -> Contender:
            local = [
                {"id": str(number), "name": key, "language": "system", **hook}
                for number, hook in enumerate(hooks)
            ]
            config = self._write(f"{key}.yaml", json.dumps({"repos": [{"repo": "local", "hooks": local}]}))
            command = [str(self.tools / "pre-commit"), "run", "--all-files", "-c", config]
            return Contender(f"`pre-commit run --all-files`, {key}", [command])

        entry = f"{self.tools / 'hygiene'} fix --force-exclude --hook"
        theirs: list[dict[str, object]] = [
            {"entry": str(self.tools / name), "types": ["text"]} for name in _FIXERS
        ]
        return {
            "theirs": runs("two fixers", *theirs),
            "uncached": runs(
                "hygiene without its cache", {"entry": f"{entry} --no-cache", "require_serial": True}
            ),
            "cached": runs("hygiene, second run", {"entry": entry, "require_serial": True}),
        }

    def through_lintrunner(self) -> dict[str, Contender]:
        def runs(key: str, **commands: list[str]) -> Contender:
            entries = "".join(
                f'[[linter]]\ncode = "{code}"\ninclude_patterns = ["**"]\n'
                f"command = {json.dumps([*command, '--', '@{{PATHSFILE}}'])}\n"
                for code, command in commands.items()
            )

            def configure(tree: Path) -> None:
                (tree / ".git/info/exclude").write_text("/.benchmark.toml\n")
                if not (config := tree / ".benchmark.toml").exists() or config.read_text() != entries:
                    config.write_text(entries)

            data = f"--data-path={self.scratch / 'lintrunner'}"
            command = [str(self.tools / "lintrunner"), data, "--configs=.benchmark.toml", "--all-files"]
            return Contender(
                f"`lintrunner --all-files`, {key}", [[*command, "--output=json"]], prepare=configure
            )

        ours, found = [str(self.tools / "hygiene"), "lintrunner"], {}
        if self.adapters:
            python = str(self.tools / "python")
            spaces = [python, str(self.adapters / "grep_linter.py"), *_SPACES_ENTRY]
            newline = [python, str(self.adapters / "newlines_linter.py")]
            found["theirs"] = runs("SPACES and NEWLINE", SPACES=spaces, NEWLINE=newline)
        found["uncached"] = runs("hygiene without its cache", HYGIENE=[*ours, "--no-cache"])
        found["cached"] = runs("hygiene, second run", HYGIENE=ours)
        return found

    def _fixers(self, names: list[str]) -> list[list[str]]:
        starts = range(0, len(names), _NAMES_A_COMMAND)
        return [
            [str(self.tools / fixer), "--", *names[start : start + _NAMES_A_COMMAND]]
            for fixer in _FIXERS
            for start in starts
        ]

    def _write(self, name: str, text: str) -> str:
        (self.scratch / name).write_text(text, errors="surrogateescape")
        return str(self.scratch / name)


def _forget(tree: Path) -> None:
    (tree / ".git/hygiene-cache").unlink(missing_ok=True)


def _apply_replacements(tree: Path, output: Path) -> None:
    with output.open("rb") as lines:
        for message in map(json.loads, lines):
            if message["replacement"] is not None:
                (tree / message["path"]).write_bytes(message["replacement"].encode())

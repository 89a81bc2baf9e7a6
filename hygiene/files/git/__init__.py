"""Runs git so that the repository's own configuration cannot run anything."""

import codecs
import os
import subprocess
from collections.abc import Container, Mapping
from functools import cache
from io import BufferedReader

from hygiene.core.errors import HygieneError
from hygiene.files.memos import repository_memo
from hygiene.files.paths import working_repository
from hygiene.files.repository import git_folder as git_folder
from hygiene.files.repository import is_partial, is_true, named_repository

FOLDER_MODE, SYMLINK_MODE, SUBMODULE_MODE = "40000", "120000", "160000"
_INERT = {
    "core.fsmonitor": "false",
    "core.hooksPath": os.devnull,
    "core.attributesFile": os.devnull,
    "log.showSignature": "false",
}
# These start no hook, so they need not wait for the configuration to be read.
_ONLY_READING = ("cat-file", "config", "ls-files", "merge-base", "rev-parse")
_NEVER_PASSED = (
    *("GIT_DIR", "GIT_DIFF_OPTS", "GIT_ATTR_SOURCE"),
    *("GIT_ICASE_PATHSPECS", "GIT_GLOB_PATHSPECS", "GIT_NOGLOB_PATHSPECS"),
)
_PIPE_BYTES = 65536
_ABOUT_ONE_REPOSITORY = ("GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY")

Config = Mapping[str, str | None]
"""Over git's own configuration. None keeps a value that we would otherwise override."""


class GitError(HygieneError):
    pass


@cache
def _executable() -> str | None:
    # Only absolute entries: a relative one would find a `git` that the repository ships.
    name = "git.exe" if os.name == "nt" else "git"
    candidates = (os.path.join(folder, name) for folder in os.get_exec_path() if os.path.isabs(folder))
    return next((path for path in candidates if os.path.isfile(path) and os.access(path, os.X_OK)), None)


def can_ask(root: str) -> bool:
    """Whether `root` is a repository, and git is there and willing to read it."""
    return bool(git_folder(root) and _executable()) and _refusal(root) is None


@repository_memo
def _refusal(root: str) -> str | None:
    """Git distrusts another user's repository, unless `safe.directory` names it. That stays its decision."""
    paths = (root, os.path.join(root, ".git"), git_folder(root) or root)
    if os.name != "nt" and all(
        os.path.exists(path) and os.lstat(path).st_uid == os.geteuid() for path in paths
    ):
        return None
    try:
        run_git(root, "rev-parse", "--git-dir")
    except GitError as error:
        return str(error)
    return None


def require_trust(root: str) -> None:
    """Raise with git's own advice if it is there, but refuses this repository."""
    if git_folder(root) and _executable() and (refusal := _refusal(root)):
        raise GitError(refusal)


def require_repository(purpose: str) -> str:
    root = working_repository()
    require_trust(root)
    if not can_ask(root):
        cause = "git is not on PATH" if root and not _executable() else "this is not a git repository"
        raise GitError(f"{cause}, so {purpose}")
    return root


def run_git(
    root: str,
    *arguments: str,
    stdin: bytes = b"",
    config: Config | None = None,
    env: Mapping[str, str] | None = None,
    allowed: Container[int] = (0,),
) -> bytes:
    return Running(root, *arguments, config=config, env=env).output(stdin, allowed)


class Running:
    """A git command that has been started. In a partial clone, it fetches the objects that it lacks."""

    def __init__(
        self, root: str, *arguments: str, config: Config | None = None, env: Mapping[str, str] | None = None
    ) -> None:
        self._name = arguments[0]
        settings, environment = list({**_INERT, **(config or {})}.items()), _environment(root)
        may_fetch = self._name != "config" and is_partial(root)
        if may_fetch:
            from hygiene.files.git.promisor import fetching

            settings += fetching(root).config
            environment.update(fetching(root).environment)
        if may_fetch or self._name not in _ONLY_READING:
            settings += ((f"hook.{name}.enabled", "false") for name in subsections(root, "hook", "event"))
        options = []
        for number, (key, value) in enumerate(settings):
            if value is not None and "=" in key:  # `-c` would end the key there
                environment[f"HYGIENE_GIT_{number}"] = value
                options.append(f"--config-env={key}=HYGIENE_GIT_{number}")
            elif value is not None:
                options += ("-c", f"{key}={value}")
        command, pipe = [_executable() or "git", *options, *arguments], subprocess.PIPE
        self._process = subprocess.Popen(
            command, cwd=root, env={**environment, **(env or {})}, stdin=pipe, stdout=pipe, stderr=pipe
        )

    def output(self, stdin: bytes = b"", allowed: Container[int] = (0,)) -> bytes:
        output, errors = self._process.communicate(stdin)
        if self._process.returncode not in allowed:
            cause = " ".join(os.fsdecode(errors).split()) or f"exit status {self._process.returncode}"
            raise GitError(f"git {self._name}: {cause}")
        return output

    def ask(self, question: bytes) -> BufferedReader:
        """For a command that answers each line as it comes. Returns its output, to read the answer from."""
        assert self._process.stdin and isinstance(self._process.stdout, BufferedReader)
        self._process.stdin.write(question)
        self._process.stdin.flush()
        return self._process.stdout

    def records(self) -> list[str]:
        """Splits `-z` output while git still writes it. Only for a command that says little on stderr."""
        assert self._process.stdout
        found, unfinished = [], b""
        while chunk := os.read(self._process.stdout.fileno(), _PIPE_BYTES):
            finished, end, unfinished = (unfinished + chunk).rpartition(b"\0")
            found += records(finished + end)
        self.output()
        return found


def _environment(root: str) -> dict[str, str]:
    # A hook's variables are about the repository that we were started in.
    dropped = _NEVER_PASSED if root == working_repository() else _NEVER_PASSED + _ABOUT_ONE_REPOSITORY
    environment = {name: value for name, value in os.environ.items() if name not in dropped}
    named_root, named_folder = named_repository()
    if root == named_root:
        environment["GIT_DIR"] = named_folder
    environment.update(
        GIT_WORK_TREE=root,
        GIT_OPTIONAL_LOCKS="0",
        GIT_LITERAL_PATHSPECS="1",
        GIT_ATTR_NOSYSTEM="1",
        GIT_ALLOW_PROTOCOL="none",
        GIT_NO_LAZY_FETCH="1",
    )
    return environment


def records(output: bytes) -> list[str]:
    """The fields of output that was asked for with `-z`."""
    return os.fsdecode(output).split("\0")[:-1]


def unescape(text: bytes) -> str:
    """What stands between the quotes of a name that is written as in C."""
    return os.fsdecode(codecs.decode(text, "unicode_escape").encode("latin-1"))


@repository_memo
def configuration(root: str) -> dict[str, str]:
    entries = (record.partition("\n") for record in records(run_git(root, "config", "--list", "-z")))
    return {key: value if separator else "true" for key, separator, value in entries}


def subsections(root: str, section: str, *variables: str) -> set[str]:
    """Each NAME for which the configuration has `section.NAME.variable`."""
    inside = (key.partition(".")[2] for key in configuration(root) if key.startswith(section + "."))
    parts = (key.rpartition(".") for key in inside)
    return {name for name, dot, variable in parts if dot and variable in variables}


def clean_filters(root: str) -> set[str]:
    """Those that git would run on a file before it stores it."""
    return subsections(root, "filter", "clean", "process")


def without_filters(root: str) -> dict[str, str]:
    """The configuration for a command that reads working files, as any that writes the index may."""
    off = {"clean": "", "smudge": "", "process": "", "required": "false"}
    return {
        f"filter.{name}.{key}": value
        for name in subsections(root, "filter", *off)
        for key, value in off.items()
    }


def diff(root: str, *arguments: str) -> bytes:
    """`git diff`, without the filters and drivers that it would run on working files."""
    config = without_filters(root)
    config["diff.autoRefreshIndex"] = "true"  # or a file that was only touched is listed
    plain = ("--no-ext-diff", "--no-textconv", "--no-color", "--ignore-submodules=dirty")
    return run_git(
        root, "diff", *plain, "--submodule=short", "--find-renames", *arguments, "--", config=config
    )


def checks_out_crlf(root: str, is_text: bool) -> bool:
    """Whether the configuration asks for CRLF in a file that has no `eol`, and may be marked `text`."""
    settings = configuration(root) if can_ask(root) else {}
    autocrlf = settings.get("core.autocrlf", "false").lower()
    eol = settings.get("core.eol", "native").lower()
    text_gets_crlf = eol == "crlf" or (eol == "native" and os.name == "nt")
    return is_true(autocrlf) or (is_text and text_gets_crlf and autocrlf != "input")


def untracked(root: str, folder: str = ".") -> list[str]:
    names = records(run_git(root, "ls-files", "--others", "--exclude-standard", "-z", "--", folder))
    return [name for name in names if not name.endswith("/")]

"""What the names of the files say about a repository."""

import os
from collections.abc import Iterator, Sequence

from hygiene.files.paths import locate
from hygiene.files.target import Target

LINTRUNNER_CONFIG = ".lintrunner.toml"
# prek reads the first of these that it finds.
HOOK_CONFIGS = ("prek.toml", ".pre-commit-config.yaml", ".pre-commit-config.yml")
_MAX_NAMED = 5
_VENDORED = frozenset(
    {"third_party", "third-party", "thirdparty", "3rdparty", "3rd_party", "3rd-party"}
    | {"vendor", "_vendor", "vendored", "external", "externals", "extern"}
)
_SAMPLES = frozenset({"test", "tests", "testdata", "fixtures", "example", "examples", "node_modules"})


def lintrunner_files(root: str, files: Sequence[Target]) -> list[str]:
    """Those at the root and here, and each other one that is neither a sample nor another project's."""
    paths = [os.path.join(folder, LINTRUNNER_CONFIG) for folder in (root, os.getcwd())]
    paths += [target.location for target in _own(files, LINTRUNNER_CONFIG)]
    return [path for path in dict.fromkeys(paths) if os.path.lexists(path)]


def hook_configs(root: str) -> list[str]:
    """prek reads the first. pre-commit reads only the second, so one beside a `prek.toml` is in use too."""
    present = [name for name in HOOK_CONFIGS if os.path.lexists(locate(root, name))]
    return [locate(root, name) for name in present if name in (present[0], ".pre-commit-config.yaml")]


def nested_hook_configs(files: Sequence[Target]) -> list[str]:
    return [target.name for target in _own(files, *HOOK_CONFIGS) if "/" in target.name]


def vendored_folder(name: str) -> str | None:
    folders = name.split("/")[:-1]
    depths = (depth for depth, folder in enumerate(folders, 1) if folder.lower() in _VENDORED)
    return next(("/".join(folders[:depth]) for depth in depths), None)


def is_prose(name: str) -> bool:
    return name.endswith((".md", ".mdx", ".rst", ".adoc"))


def some_of(names: Sequence[str]) -> str:
    more = len(names) - _MAX_NAMED
    return ", ".join(names[:_MAX_NAMED]) + (f" and {more:,} more" if more > 0 else "")


def _own(files: Sequence[Target], *file_names: str) -> Iterator[Target]:
    for target in files:
        *folders, file_name = target.name.split("/")
        if file_name in file_names and (_VENDORED | _SAMPLES).isdisjoint(map(str.lower, folders)):
            yield target

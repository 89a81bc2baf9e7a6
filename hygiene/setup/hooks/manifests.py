"""A published hook's definition, from the copy of its repository that pre-commit or prek has installed."""

import json
import os
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import yaml


def installed_definition(url: str, revision: str, hook_id: str) -> Mapping[str, Any] | None:
    for clone in (*_clones_of_pre_commit(url, revision), *_clones_of_prek(url, revision)):
        with suppress(OSError, yaml.YAMLError, TypeError, KeyError):
            hooks = yaml.safe_load((clone / ".pre-commit-hooks.yaml").read_bytes())
            return next((hook for hook in hooks if hook["id"] == hook_id), None)
    return None


def _store(variable: str, name: str) -> Path:
    caches = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return Path(os.environ.get(variable) or caches / name).absolute()


def _clones_of_pre_commit(url: str, revision: str) -> Iterator[Path]:
    address = (_store("PRE_COMMIT_HOME", "pre-commit") / "db.db").as_uri() + "?mode=ro"
    with suppress(sqlite3.Error), closing(sqlite3.connect(address, uri=True)) as database:
        for (path,) in database.execute("SELECT path FROM repos WHERE repo = ? AND ref = ?", (url, revision)):
            yield Path(path)


def _clones_of_prek(url: str, revision: str) -> Iterator[Path]:
    for marker in sorted(_store("PREK_HOME", "prek").glob("repos/*/.prek-repo.json")):
        with suppress(OSError, ValueError, KeyError):
            clone = json.loads(marker.read_bytes())
            if (clone["repo"], clone["rev"]) == (url, revision):
                yield marker.parent

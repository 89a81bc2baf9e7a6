"""Reads the settings file of one folder."""

import os
from typing import Any

from hygiene.core.errors import HygieneError
from hygiene.files.paths import locate
from hygiene.files.reading import read_config_text
from hygiene.files.target import SETTINGS_NAMES
from hygiene.settings.model import Settings


def settings_in(folder: str) -> Settings | None:
    for name in SETTINGS_NAMES:
        path = locate(folder, name)
        if os.access(path, os.F_OK) and os.path.isfile(path) and (table := _settings_table(path)) is not None:
            from hygiene.settings.parse import parse_settings

            try:
                return parse_settings(table, path)
            except HygieneError as error:
                raise HygieneError(f"{os.path.relpath(path)}: {error}") from None
    return None


def parse_toml(text: str, path: str) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise HygieneError(f"{os.path.relpath(path)}: not valid TOML: {error}") from None
    except RecursionError:
        raise HygieneError(f"{os.path.relpath(path)}: nested too deeply") from None


def _settings_table(path: str) -> object:
    if path.endswith("hygiene.toml"):
        return parse_toml(read_config_text(path), path)
    # Most `pyproject.toml` files are not about us: do not pay for them, or fail on them.
    if "hygiene" not in read_config_text(path, strict=False):
        return None
    tools = parse_toml(read_config_text(path), path).get("tool")
    return tools.get("hygiene") if isinstance(tools, dict) else None

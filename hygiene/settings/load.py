"""Reads the settings file of one folder."""

import os
from typing import Any

from hygiene.core.errors import HygieneError
from hygiene.files.paths import locate
from hygiene.files.reading import config_text
from hygiene.files.target import SETTINGS_NAMES
from hygiene.files.tree import judged
from hygiene.settings.model import Settings


def settings_in(folder: str) -> Settings | None:
    for name in SETTINGS_NAMES:
        path = locate(folder, name)
        if (data := judged().read(path)) is not None and (table := _settings_table(data, path)) is not None:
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


def _settings_table(data: bytes, path: str) -> object:
    if path.endswith("hygiene.toml"):
        return parse_toml(config_text(data, path), path)
    # Most `pyproject.toml` files are not about us: do not pay for them, or fail on them.
    if "hygiene" not in config_text(data, path, strict=False):
        return None
    tools = parse_toml(config_text(data, path), path).get("tool")
    return tools.get("hygiene") if isinstance(tools, dict) else None

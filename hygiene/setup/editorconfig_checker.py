"""Turns editorconfig-checker, as a hook or an entry, into the rules that its configuration asks for."""

import json
import os
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from hygiene.core.encoding import BOM, is_utf8
from hygiene.core.errors import HygieneError
from hygiene.files.editorconfig import plain_values
from hygiene.files.globs.patterns import Patterns
from hygiene.files.paths import relative_name
from hygiene.files.reading import read_config_text
from hygiene.files.target import Target
from hygiene.settings.file_lists import parse_files
from hygiene.settings.table import Table
from hygiene.setup import old_checks
from hygiene.setup.carried import TRAILING_BLANKS, Carried, FileList, Stays
from hygiene.setup.document import text_at
from hygiene.setup.project import Project

# From a property to the switch under `Disable`, and to our rules.
_CHECKS = {
    "trim_trailing_whitespace": ("trimtrailingwhitespace", TRAILING_BLANKS),
    "insert_final_newline": ("insertfinalnewline", ("missing-final-newline",)),
    "end_of_line": ("endofline", ("line-ending",)),
    "indent_style": ("indentation", ("indent-style",)),
    "charset": ("charset", ("charset",)),
    "max_line_length": ("maxlinelength", ("line-length",)),
    "indent_size": ("indentsize", ()),
}
_CONFIGS = (".editorconfig-checker.json", ".ecrc")
# The kinds of text that it passes over by default.
_PASSED_OVER = (
    *("*.lock", "*.lockfile", "*.lock.hcl", "package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml"),
    *("go.mod", "go.sum", "go.work", "go.work.sum", "gradlew", "gradlew.bat", "mvnw", "mvnw.cmd"),
    *(
        "gradle-wrapper.properties",
        "maven-wrapper.properties",
        "target/",
        "node_modules/",
        ".yarn/",
        ".pnp.*",
    ),
    *("*.svg", "*.p[bgnp]m", "*.bak", "*.bin", "*.pdf", "*.snap", "*.log", "*.patch", "*~"),
    *("*.css.map", "*.js.map", "*min.css", "*min.js"),
)
_DIRECTIVE = b"editorconfig-checker-disable"


def carry_checker(words: Sequence[str], files: FileList, folder: str, base: str, project: Project) -> Carried:
    """It runs in `folder` with these arguments. `files` are relative to `base`, the settings' folder."""
    options = _options(words, folder)
    if options["exclude"] and folder != base:
        raise Stays("its `Exclude` is relative to another folder than the settings are")
    if options["exclude"]:
        files = {**files, "exclude-regex": [*files.get("exclude-regex", ()), *options["exclude"]]}
    chosen = parse_files(Table(dict(files), ""), base)
    names = {target: relative_name(target.location, base) for target in project.tracked}
    read = {target: name for target, name in names.items() if chosen.holds(name)}
    defaults = () if options["ignoredefaults"] else _PASSED_OVER
    if present := [each for each in defaults if any(map(Patterns([each]).matches, read.values()))]:
        files, passed_over = {**files, "exclude": present}, Patterns(present)
        read = {target: name for target, name in read.items() if not passed_over.matches(name)}
    asked = {target: _asked(target, options["disable"]) for target in read}
    by_location = {target.location: properties for target, properties in asked.items()}
    for target, properties in asked.items():
        for lack in _beyond_our_rules(properties):
            raise Stays(f"no rule checks {lack}, which holds for {target.name}")
    for name, location, data in project.texts_on_linting():
        if _DIRECTIVE in data and location in by_location:
            raise Stays(f"{name} has a `{_DIRECTIVE.decode()}` comment, which hygiene does not read")
    keys = [key for key in _CHECKS if any(key in properties for properties in asked.values())]
    rules = tuple(rule for key in keys for rule in _CHECKS[key][1])
    if not rules:
        raise Stays("no `.editorconfig` asks anything of its files")
    return Carried(
        "",
        rules,
        files=files,
        fails_in=lambda target: partial(_fails, by_location.get(target.location, {})),
        warning=_wider_reach(asked, keys),
        package="editorconfig-checker",
    )


def _options(words: Sequence[str], folder: str) -> dict[str, Any]:
    """Its JSON file and its flags together. Go reads the keys in any case."""
    flags: dict[str, str] = {}
    remaining = iter(words)
    for word in remaining:
        flag, equals, value = word.lstrip("-").partition("=")
        if flag in ("config", "exclude", "format", "f") and not equals:
            value = next(remaining, "")
        flags[flag.replace("-", "")] = value
    switches = {f"disable{switch}" for switch, _ in _CHECKS.values()}
    harmless = {"format", "f", "nocolor", "color", "v", "verbose", "debug"}
    if unknown := sorted(set(flags) - switches - harmless - {"config", "exclude", "ignoredefaults", ""}):
        raise Stays(f"hygiene has nothing like its `{unknown[0]}`")
    paths = [os.path.join(folder, name) for name in ([flags["config"]] if "config" in flags else _CONFIGS)]
    options = next((_read_options(path) for path in paths if os.path.exists(path)), {})
    turned_on = {flag for flag, value in flags.items() if value != "false"}
    disabled = {key for key, value in (options.get("disable") or {}).items() if value}
    return {
        "disable": disabled | {flag.removeprefix("disable") for flag in turned_on & switches},
        "exclude": [each for each in (*(options.get("exclude") or ()), flags.get("exclude")) if each],
        "ignoredefaults": options.get("ignoredefaults") or "ignoredefaults" in turned_on,
    }


def _read_options(path: str) -> dict[str, Any]:
    try:
        options: dict[str, Any] = json.loads(
            read_config_text(path), object_hook=lambda pairs: {key.lower(): pairs[key] for key in pairs}
        )
        table = Table(options, os.path.basename(path))
        table.get("disable", dict), table.get("exclude", list)  # each raises for another type
    except (ValueError, HygieneError) as error:
        raise Stays(f"its {os.path.basename(path)} cannot be read: {error}") from None
    return options


def _asked(target: Target, disabled: Collection[str]) -> dict[str, str]:
    """The properties that it holds this file to."""
    values = plain_values(target.folder.location, target.base, target.folder.root)
    if values.get("trim_trailing_whitespace") != "true":
        values.pop("trim_trailing_whitespace", None)
    return {
        key: value
        for key, value in values.items()
        if key in _CHECKS and _CHECKS[key][0] not in disabled and value not in ("unset", "off", "")
    }


def _beyond_our_rules(asked: Mapping[str, str]) -> Iterator[str]:
    size = asked.get("indent_size", "")
    if asked.get("indent_style") == "space" and size.isdecimal() and int(size) > 1:
        yield "that indentation is a multiple of `indent_size` (its `-disable-indent-size` drops that check)"
    for key, value in (("insert_final_newline", "false"), ("end_of_line", "cr")):
        if asked.get(key) == value:
            yield f"`{key} = {value}`"


def _wider_reach(asked: Mapping[Target, Mapping[str, str]], keys: Sequence[str]) -> str | None:
    """Our whitespace rules need no property to ask for them."""
    for key in ("trim_trailing_whitespace", "insert_final_newline"):
        silent = (
            each
            for each in asked
            if key not in plain_values(each.folder.location, each.base, each.folder.root)
        )
        if key in keys and (target := next((each for each in silent if text_at(each.location)), None)):
            return f"left out files without `{key}`, and our rules read them, such as {target.name}."
    return None


def _fails(asked: Mapping[str, str], data: bytes) -> bool:
    wrong_indent = {"space": rb"(?m)^ *\t", "tab": rb"(?m)^\t* (?!\*)"}.get(asked.get("indent_style", ""))
    wrong_ending = {"lf": old_checks.has_cr, "crlf": old_checks.has_other_than_crlf}.get(
        asked.get("end_of_line", "")
    )
    limit, charset = asked.get("max_line_length", ""), asked.get("charset", "")
    lines = data.decode("utf-8" if charset.startswith("utf-8") else "latin-1", "replace").split("\n")
    return bool(
        ("trim_trailing_whitespace" in asked and re.search(rb"(?m)[ \t]\r?$", data))
        or ("insert_final_newline" in asked and not data.endswith((b"\n", b"\r")))
        or (wrong_ending and wrong_ending(data))
        or (wrong_indent and re.search(wrong_indent, data))
        or (limit.isdecimal() and any(len(line.removesuffix("\r")) > int(limit) for line in lines))
        or (charset == "utf-8" and (data.startswith(BOM) or not is_utf8(data)))
    )

"""The lines that select checks by a retired code or hook id. They must go on selecting the same."""

import re
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Mapping
from itertools import pairwise

from hygiene.core.encoding import decode, is_utf8
from hygiene.core.role import RoleKind
from hygiene.files.roles import role_of
from hygiene.languages.detect import detect
from hygiene.settings.model import BASELINE_NAME
from hygiene.setup.layout import HOOK_CONFIGS, LINTRUNNER_CONFIG, is_prose, some_of
from hygiene.setup.lintrunner.old_entries import ADAPTER
from hygiene.setup.project import Project

_LINTRUNNER = re.compile(r"(?i)lintrunner|--take\b|--skip\b")
_HOOK_RUNNER = re.compile(r"(?i)pre.commit|\bprek\b|(?<![a-z])skip\b")
_CODE_LIST = re.compile(
    r"""(?P<flag> --(?:take|skip) (?: = | ["']? ,? (?: \s | \\\r?\n )+ ) ["']? )
        (?P<codes> [\w-]++ (?: ,[\w-]++ )*+ )
        (?! ,?[$%{] | \\ )  # or the shell adds to the list
    """,
    re.VERBOSE,
)
_DEFINITION = re.compile(r"""\b(?:id|alias)["']? *[:=]""")
# In a program or in settings, a word such as NEWLINE nearly always means something else.
_PROGRAMS = (".py", ".pyi", ".c", ".cc", ".cpp", ".h", ".hpp", ".cu", ".js", ".ts", ".rs", ".go", ".java")
_UNRELATED = (*_PROGRAMS, ".toml")
_OURS = (LINTRUNNER_CONFIG, "hygiene.toml", BASELINE_NAME)
# Where a command line is one to run. In a log or in a program's string it may be data.
_HOLD_COMMANDS = ("yaml", "shell", "make", "dockerfile", "toml", "ini", "markdown", "rst")
_HISTORY = re.compile(r"(?i)(?:^|/)(?:change(?:log|s)|history|news|release.?notes)\b")


def usage_of_codes(project: Project, codes: Collection[str], may_rename: bool) -> dict[str, Hashable]:
    """The codes that some line selects. Those with equal values are never apart, so one code can serve them.

    A code that is used in a way that we cannot edit is equal to no other, and so keeps its name.
    """
    lists: dict[str, list[tuple[str, int]]] = defaultdict(list)
    fixed: set[str] = set()
    for name, _, text, is_editable in _texts(project, _LINTRUNNER, codes):
        for found in _CODE_LIST.finditer(text):
            for code in set(found["codes"].split(",")).intersection(codes):
                lists[code].append((name, found.start()))
                if not (may_rename and is_editable and "lintrunner" in (name + text).lower()):
                    fixed.add(code)
        if not is_prose(name):
            fixed.update(_used(_CODE_LIST.sub("", text), codes, _LINTRUNNER, name.endswith(_UNRELATED)))
    return {**{code: tuple(places) for code, places in lists.items()}, **{code: code for code in fixed}}


def rename_codes(project: Project, renamed: Mapping[str, str]) -> None:
    def edited(found: re.Match[str]) -> str:
        codes = dict.fromkeys(renamed.get(code, code) for code in found["codes"].split(","))
        return found["flag"] + ",".join(codes)

    for name, location, text, _ in list(_texts(project, _LINTRUNNER, renamed)):
        if any(code in renamed for found in _CODE_LIST.finditer(text) for code in found["codes"].split(",")):
            document = project.open(location)
            document.text = _CODE_LIST.sub(edited, document.text)
            project.notes.append(
                f"{name} is edited, so that its `--take` or `--skip` selects the same checks."
            )


def name_stale_prose(project: Project, gone: Collection[str]) -> None:
    """`gone` are the codes that no entry has any more."""
    for name, _, text, _ in _texts(project, _LINTRUNNER, gone):
        if is_prose(name) and (found := list(dict.fromkeys(_words(gone).findall(text)))):
            project.notes.append(f"{name} still speaks of {some_of(found)}.")


def used_hook_ids(project: Project, ids: Collection[str]) -> set[str]:
    """Those in a `SKIP`, after `pre-commit run`, or anywhere in a workflow that runs hooks."""
    return {
        hook_id
        for name, _, text, _ in _texts(project, _HOOK_RUNNER, ids)
        if not name.endswith(HOOK_CONFIGS)
        for hook_id in _used(text, ids, _HOOK_RUNNER, not name.endswith((".yml", ".yaml", ".sh")))
    }


def _texts(
    project: Project, sign: re.Pattern[str], words: Collection[str]
) -> Iterator[tuple[str, str, str, bool]]:
    """Each file of the project's with the sign and a word: name, location, text, and whether to edit it."""
    for name, location, data in project.texts_on_linting() if words else ():
        if (
            any(word.encode() in data for word in words)
            and not name.endswith(_OURS)
            and not ADAPTER.search(name)
            and not (is_prose(name) and _HISTORY.search(name))
        ):
            text, language = decode(data), detect(name, data)
            role = role_of(location, name, data, language)
            is_inert = role.kind in (RoleKind.TEST_INPUT, RoleKind.OTHER_PROJECT)
            if not is_inert and (sign.search(text) or sign.search(name)):
                yield name, location, text, role.is_ours and language.name in _HOLD_COMMANDS and is_utf8(data)


def _used(text: str, words: Collection[str], sign: re.Pattern[str], needs_sign_nearby: bool) -> Iterator[str]:
    pattern = _words(words)
    for previous, line in pairwise(["", *text.splitlines()]):
        is_near = sign.search(line) or (previous.rstrip().endswith((",", "\\")) and sign.search(previous))
        if (
            (is_near or not needs_sign_nearby)
            and not line.lstrip().startswith("#")
            and not _DEFINITION.search(line)
        ):
            yield from pattern.findall(line)


def _words(words: Collection[str]) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w-])(?:{'|'.join(map(re.escape, words))})(?![\w-])")

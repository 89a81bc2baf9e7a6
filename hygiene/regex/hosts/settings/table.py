"""The settings of other tools, and our own, that hold a pattern.

A new file's name also goes into the screen, `hosts._SETTINGS_FILES`.
"""

from enum import Enum, auto
from typing import NamedTuple

from hygiene.regex.dialects import GREP_EXTENDED, LLVM, PYTHON, Dialect
from hygiene.regex.site import Subject

PATH, LINE = Subject.PATH, Subject.LINE


class Form(Enum):
    """How a value holds its patterns."""

    ONE = auto()
    VERBOSE_IF_MULTILINE = auto()
    ONE_A_LINE = auto()
    WARNING_FILTERS = auto()  # action:message:category:module:line
    PYGREP_ENTRY = auto()  # a pattern only in a hook whose language is pygrep
    GREP_RULE = auto()  # its dialect is in the keys beside it
    SED_SCRIPT = auto()
    GREP_COMMAND = auto()  # the words of a lintrunner entry


class Setting(NamedTuple):
    files: str
    table: str
    keys: str
    dialect: Dialect
    subject: Subject
    form: Form = Form.ONE


_CLANG_FORMAT = ".clang-format _clang-format"
_PRE_COMMIT = ".pre-commit-config.yaml .pre-commit-config.yml"
_COVERAGE = "exclude_lines exclude_also partial_branches partial_also"
_BLACK = "include exclude extend-exclude force-exclude extend_exclude force_exclude"
_PYTEST_INI = "pytest.ini .pytest.ini tox.ini pytest.toml .pytest.toml"
_LINTRUNNER = ".lintrunner.toml .lintrunner.private.toml"

SETTINGS = (
    Setting(".clang-tidy", "", "HeaderFilterRegex ExcludeHeaderFilterRegex", LLVM, PATH),
    Setting(_CLANG_FORMAT, "", "IncludeIsMainRegex IncludeIsMainSourceRegex", LLVM, PATH),
    Setting(_CLANG_FORMAT, "", "CommentPragmas MacroBlockBegin MacroBlockEnd", LLVM, LINE),
    Setting(_CLANG_FORMAT, "IncludeCategories", "Regex", LLVM, PATH),
    Setting(_PRE_COMMIT, "", "files exclude", PYTHON, PATH),
    Setting(_PRE_COMMIT, "repos.hooks", "files exclude", PYTHON, PATH),
    Setting(_PRE_COMMIT, "repos.hooks", "entry", PYTHON, LINE, Form.PYGREP_ENTRY),
    Setting(".pre-commit-hooks.yaml", "", "files exclude", PYTHON, PATH),
    Setting(".pre-commit-hooks.yaml", "", "entry", PYTHON, LINE, Form.PYGREP_ENTRY),
    Setting(".coveragerc", "report", _COVERAGE, PYTHON, LINE, Form.ONE_A_LINE),
    Setting(".coveragerc setup.cfg tox.ini", "coverage:report", _COVERAGE, PYTHON, LINE, Form.ONE_A_LINE),
    Setting("pyproject.toml", "tool.coverage.report", _COVERAGE, PYTHON, LINE),
    Setting(_PYTEST_INI, "pytest", "filterwarnings", PYTHON, Subject.WARNING, Form.WARNING_FILTERS),
    Setting("setup.cfg", "tool:pytest", "filterwarnings", PYTHON, Subject.WARNING, Form.WARNING_FILTERS),
    Setting(
        "pyproject.toml",
        "tool.pytest",
        "filterwarnings ini_options.filterwarnings",
        PYTHON,
        Subject.WARNING,
        Form.WARNING_FILTERS,
    ),
    Setting("pyproject.toml", "tool.black", _BLACK, PYTHON, PATH, Form.VERBOSE_IF_MULTILINE),
    Setting("mypy.ini .mypy.ini setup.cfg", "mypy", "exclude", PYTHON, PATH),
    Setting("pyproject.toml", "tool.mypy", "exclude", PYTHON, PATH),
    Setting(_LINTRUNNER, "", "linter.command command", GREP_EXTENDED, LINE, Form.GREP_COMMAND),
    *(
        setting
        for file, root in (("hygiene.toml", ""), ("pyproject.toml", "tool.hygiene."))
        for setting in (
            Setting(file, root + "grep", "pattern allowlist", GREP_EXTENDED, LINE, Form.GREP_RULE),
            Setting(file, root + "grep", "replacement", GREP_EXTENDED, LINE, Form.SED_SCRIPT),
            Setting(file, root + "grep", "include-regex exclude-regex", PYTHON, PATH),
            Setting(file, root + "rule-files.*", "include-regex exclude-regex", PYTHON, PATH),
            Setting(file, root.rstrip("."), "exclude-regex", PYTHON, PATH),
        )
    ),
)


def settings_of(file: str) -> dict[str, Setting]:
    """By their dotted keys, in which `*` is any name."""
    return {
        f"{setting.table}.{key}".lstrip("."): setting
        for setting in SETTINGS
        if file in setting.files.split()
        for key in setting.keys.split()
    }

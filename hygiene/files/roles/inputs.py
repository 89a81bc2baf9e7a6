"""What tests read and compare. Its whitespace is often the very thing that is tested."""

import os
import re

from hygiene.core.role import Role, RoleKind
from hygiene.files.roles.expected import expected_output_of, is_named_as_expected, likely_output_of
from hygiene.files.roles.folders import Folders, read_folders
from hygiene.files.roles.place import Place, count_of_extension, names_in, word_set
from hygiene.files.roles.suite_code import (
    defines_tests,
    is_code,
    is_named_as_test,
    is_test_program,
    uses_a_framework,
)
from hygiene.files.roles.text import reads_as_guide
from hygiene.languages.regions import Kind
from hygiene.languages.table import LANGUAGES

_OUTPUT_FORMATS = word_set("text unknown rst json ini xml html")
_BUILD_FILES = word_set(
    """cmakelists.txt makefile gnumakefile makefile.am makefile.in meson.build dockerfile build.gradle
    build build.bazel buck targets
    pyproject.toml setup.cfg tox.ini pytest.ini mypy.ini ruff.toml package.json tsconfig.json cargo.toml
    go.mod go.sum pom.xml docker-compose.yml docker-compose.yaml compose.yaml __init__.py conftest.py
    .gitignore .gitattributes .clang-format .clang-tidy .flake8 .coveragerc owners codeowners
    contributing.md agents.md claude.md"""
)
# Of a name below a test folder: any word, the first, the last, and the whole stem.
_SAMPLE_WORDS = word_set("whitespace whitespaces trailing newline newlines crlf eol eof tabs blank bom")
_SAMPLE_FIRST_WORDS = word_set("bad invalid malformed broken unformatted")
_SAMPLE_LAST_WORDS = word_set("input output sample example bad unformatted")
_SAMPLE_STEMS = word_set("in out before after actual fixture")
# As linters name the samples of their rules. `py39`, `x509`, `v100` and `t1000` are none.
_RULE_CODE = r"(?x) (?: [ew]\d\d | (?![htvx])[a-z]\d{3,4} | [a-z]{2,3}0\d\d ) (?: $ | _ )"
# LLVM's lit runs the commands in these comments on the file itself.
_RUNS_ON_ITSELF = rb"(?m)^[ \t]*+(?://|[#;!]|/?\*)++[ \t]*+RUN:"
_ABOUT_TESTS = rb"(?i)\b(?:tests|testing|suites?|(?:each|every|new) test|pytest|ctest)\b"
_SUITE_FILE = r"(?:spec|test|spec_helper)\.(?!md|rst|txt|html|ya?ml|json)|^test_"
_MOST_GUIDES = 5  # in one folder; cases come in greater numbers


def role_among_tests(place: Place, data: bytes, language: str) -> Role | None:
    """None for a file that shows no sign of being test input."""
    folders = read_folders(place.folders)
    if sign := _why_surely_input(place, data, language, folders):
        return Role(RoleKind.TEST_INPUT, sign)
    sign = _why_likely_input(place, data, language, folders)
    if not sign:
        return None
    may_be_snippet = folders.inputs and not is_named_as_test(place) and _may_be_snippet(place, data, language)
    if not may_be_snippet and defines_tests(place, data, language):
        return Role(RoleKind.SOURCE, "it defines tests")
    if (
        folders.tests
        and not folders.inputs
        and len(place.words) > 1
        and is_test_program(place, data, language)
    ):
        return Role(RoleKind.SOURCE, "it is named as a test, and asserts")
    return Role(RoleKind.TEST_INPUT, sign)


def _why_surely_input(place: Place, data: bytes, language: str, folders: Folders) -> str | None:
    """These signs hold even for a file that is shaped like a test."""
    if folders.expected_output:
        return f"expected output, below {folders.expected_output}/"
    is_chapter = language == "rst" and folders.documentation
    is_data_format = language in _OUTPUT_FORMATS and not is_code(place, data, language)
    if is_named_as_expected(place, is_data_format or place.extension == "txt") and not is_chapter:
        return "expected output, by its name"
    # `a.test.js` writes `a.test.js.snap`, but `test_a.py.expected` is what a tool makes of `test_a.py`.
    output = expected_output_of(place)
    if output and ("expected" in output or not _is_named_test_module(place, data, language)):
        return f"beside its expected output, {output}"
    if folders.tests and b"RUN:" in data and _runs_on_itself(place, data, language):
        return "its RUN lines make it the input of its own test"
    if folders.only_inputs and not _mirrors_a_package(place, data, language, folders.only_inputs):
        return f"below {folders.only_inputs}/, a folder of test input"
    if folders.fixtures and not _is_library(place, data, language, folders.fixtures):
        return f"below {folders.fixtures}/"
    return None


def _runs_on_itself(place: Place, data: bytes, language: str) -> bool:
    """A test module that only quotes such lines in its strings does not."""
    commands = [each.end() - 1 for each in re.finditer(_RUNS_ON_ITSELF, data)]
    if not commands or not defines_tests(place, data, language):
        return bool(commands)
    regions = LANGUAGES[language].scan(data)
    return any(regions.at(each) is not Kind.DATA for each in commands)


def _may_be_snippet(place: Place, data: bytes, language: str) -> bool:
    """Samples quote tests too. In Python, a test module by another name needs a framework to be run."""
    return _is_named_like_a_sample(place) or (language == "python" and not uses_a_framework(data))


def _is_named_test_module(place: Place, data: bytes, language: str) -> bool:
    return is_named_as_test(place) and defines_tests(place, data, language)


def _mirrors_a_package(place: Place, data: bytes, language: str, folder: str) -> bool:
    """Beside `test_models/`, `test_data/test_loader.py` holds the tests of `data.loader`."""
    if (
        not folder.startswith("test_")
        or language != "python"
        or not _is_named_test_module(place, data, language)
    ):
        return False
    below = place.folders[place.folders.index(folder) :]
    parent = os.path.normpath(os.path.join(place.directory, *[os.pardir] * len(below)))
    siblings = [name for name in names_in(parent) if re.fullmatch(r"test_\w+", name)]
    mirrors = any(not read_folders(("tests", name)).only_inputs for name in siblings)
    return mirrors and all(each.startswith("test_") for each in below)


def _is_library(place: Place, data: bytes, language: str, fixtures: str) -> bool:
    """Outside the tests, `fixture/`, `expect/` and a Python package `fixtures` may hold tools for tests."""
    is_package = not {"src", "packages"}.isdisjoint(place.folders)
    if fixtures.lower() == "fixture" or (fixtures == "expect" and is_package):
        return is_code(place, data, language) or _is_housekeeping(place, language)
    return language == "python" and "__init__.py" in names_in(place.directory)


def _why_likely_input(place: Place, data: bytes, language: str, folders: Folders) -> str | None:
    if folders.inputs:
        return f"below {folders.inputs}/, a folder of test input"
    # Snapshots are written as JavaScript too. Other code there is a package of that name.
    is_program = language != "javascript" and is_code(place, data, language)
    if folders.recordings and not is_program and "readme" not in place.words:
        return f"below {folders.recordings}/"
    if place.stem == "bad" or place.folders[-1:] == ("bad",):
        return "a sample that is called bad"
    if not folders.tests or _is_housekeeping(place, language):
        return None
    if not is_code(place, data, language):
        is_ours = _is_guide(place, data, language, folders) or _is_manual_of_shipped_code(place, language)
        return None if is_ours else f"no code, and below {folders.tests}/"
    if _is_in_shipped_package(place):
        return None
    if _is_named_like_a_sample(place):
        return f"named like a sample, and below {folders.tests}/"
    output = likely_output_of(place)
    return f"beside {output}, which may be its expected output" if output else None


def _is_housekeeping(place: Place, language: str) -> bool:
    return place.base in _BUILD_FILES or language == "requirements" or "readme" in place.words


def _is_named_like_a_sample(place: Place) -> bool:
    words = place.words
    return bool(
        place.stem in _SAMPLE_STEMS
        or re.match(_RULE_CODE, place.stem)
        or _SAMPLE_WORDS.intersection(words)
        or _SAMPLE_FIRST_WORDS.intersection(words[:1])
        or _SAMPLE_LAST_WORDS.intersection(words[-1:])
    )


def _is_guide(place: Place, data: bytes, language: str, folders: Folders) -> bool:
    """A page about the tests, and not one that they render or lint."""
    if language not in ("markdown", "rst") or _is_named_like_a_sample(place) or likely_output_of(place):
        return False
    if (folders.tests or "").lower() in ("spec", "specs") and not _has_suite_beside(place):
        return reads_as_guide(data)  # a specification
    is_rare = folders.documentation or count_of_extension(place.directory, place.extension) <= _MOST_GUIDES
    return bool(
        is_rare
        and reads_as_guide(data)
        and re.search(_ABOUT_TESTS, data + place.stem.encode(errors="replace"))
    )


def _has_suite_beside(place: Place) -> bool:
    """In the file's folder, or in one above it as far as `spec/`."""
    directory = place.directory
    for folder in reversed(place.folders):
        if any(re.search(_SUITE_FILE, name) for name in names_in(directory)):
            return True
        if folder == read_folders(place.folders).tests:
            break
        directory = os.path.dirname(directory)
    return False


def _is_in_shipped_package(place: Place) -> bool:
    """A Python package such as `django/test/`, which has the name of a test folder and holds no tests."""
    if place.folders[-1] not in ("test", "testing") or read_folders(place.folders[:-1]).tests:
        return False
    names = names_in(place.directory)
    has_tests = any(name.startswith(("test_", "tests.")) or name.endswith("test.py") for name in names)
    return len(place.folders) > 1 and "__init__.py" in names and not has_tests


def _is_manual_of_shipped_code(place: Place, language: str) -> bool:
    return (
        language == "yaml"
        and _is_in_shipped_package(place)
        and f"{place.stem}.py" in names_in(place.directory)
    )

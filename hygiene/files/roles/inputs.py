"""What tests read and compare. Its whitespace is often the very thing that is tested."""

import re

from hygiene.files.roles.expected import expected_output_of, is_named_as_expected, likely_output_of
from hygiene.files.roles.folders import Folders, read_folders
from hygiene.files.roles.place import Place, names_in, word_set

_OUTPUT_FORMATS = word_set("text unknown rst json ini xml html")
_PROGRAMS = word_set("python cpp cmake shell make")
_NOT_CODE = word_set("text unknown data markdown rst json yaml toml ini xml html css")
_BUILD_FILES = word_set(
    """cmakelists.txt makefile gnumakefile makefile.am makefile.in meson.build dockerfile build.gradle
    build build.bazel buck targets
    pyproject.toml setup.cfg tox.ini pytest.ini mypy.ini ruff.toml package.json tsconfig.json cargo.toml
    go.mod go.sum pom.xml docker-compose.yml docker-compose.yaml compose.yaml __init__.py conftest.py
    .gitignore .gitattributes .clang-format .clang-tidy .flake8 .coveragerc owners codeowners"""
)
_TEST_MODULE_WORDS = word_set("test tests spec unittest")
# As a word of a name below a test folder.
_SAMPLE_WORDS = word_set(
    """whitespace whitespaces trailing newline newlines crlf eol eof tabs blank bom
    bad invalid malformed broken unformatted"""
)
_SAMPLE_STEMS = word_set("in out before after actual fixture")
_SAMPLE_LAST_WORDS = word_set("input output sample example")
_RULE_CODE = r"[a-z]{1,2}\d{2,4}$|[a-z]\d{3,4}_"  # as linters name the samples of their rules: `W291.py`

_DEFINES_TESTS = rb"""(?xm) ^[ \t]*+ (?:
      (?:async[ ])? def[ ]test | class[ ]\w{0,80}Test | (?:import|from)[ ](?:unittest|pytest)\b
    | (?:[A-Z]++_){0,2}? TEST\w*+\( | func[ ](?:Test|test) | @[Tt]est\b | \#\[test\] | \[(?:Test|Fact|Theory)
    | (?:RSpec\.)? (?:describe|it|test) [ ]?[("']
)"""
# LLVM's lit runs the commands in these comments on the file itself.
_RUNS_ON_ITSELF = rb"(?m)^[ \t]*+(?://|[#;!]|/?\*)++[ \t]*+RUN:"


def why_test_input(place: Place, data: bytes, language: str) -> str | None:
    folders = read_folders(place.folders)
    if folders.expected_output:
        return f"expected output, below {folders.expected_output}/"
    is_chapter = language == "rst" and folders.documentation
    is_data_format = language in _OUTPUT_FORMATS or place.extension == "txt"
    if is_named_as_expected(place, is_data_format) and not is_chapter:
        return "expected output, by its name"
    if output := expected_output_of(place):
        return f"beside its expected output, {output}"
    if folders.tests and b"RUN:" in data and re.search(_RUNS_ON_ITSELF, data):
        return "its RUN lines make it the input of its own test"
    sign = _why_by_folder(place, language, folders)
    if sign and not _is_test_module(place, data, language):
        return sign
    return None


def _why_by_folder(place: Place, language: str, folders: Folders) -> str | None:
    if folders.inputs:
        return f"below {folders.inputs}/, a folder of test input"
    if folders.fixtures and not (language == "python" and "__init__.py" in names_in(place.directory)):
        return f"below {folders.fixtures}/"
    if folders.recordings and language not in _PROGRAMS:
        return f"below {folders.recordings}/"
    if place.stem == "bad" or place.folders[-1:] == ("bad",):
        return "a sample that is called bad"
    is_build_file = place.base in _BUILD_FILES or language == "requirements"
    if not folders.tests or is_build_file or "readme" in place.words:
        return None
    if language in _NOT_CODE or place.extension == "txt":
        return f"no code, and below {folders.tests}/"
    if _is_named_like_a_sample(place):
        return f"named like a sample, and below {folders.tests}/"
    output = likely_output_of(place)
    return f"beside {output}, which may be its expected output" if output else None


def _is_named_like_a_sample(place: Place) -> bool:
    if place.stem in _SAMPLE_STEMS or re.match(_RULE_CODE, place.stem):
        return True
    return not (_SAMPLE_WORDS.isdisjoint(place.words) and _SAMPLE_LAST_WORDS.isdisjoint(place.words[-1:]))


def _is_test_module(place: Place, data: bytes, language: str) -> bool:
    """By its name and its content: many a sample is called `test.py`."""
    if language in _NOT_CODE or _TEST_MODULE_WORDS.isdisjoint(place.words[:1] + place.words[-1:]):
        return False
    return bool(re.search(_DEFINES_TESTS, data))

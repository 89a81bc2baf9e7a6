"""What the names of the folders above a file say about it."""

from functools import cache, reduce
from typing import NamedTuple

from hygiene.files.roles.place import word_set, words_of

_TEST_WORDS = word_set(
    "test tests testing testsuite testsuites unittest unittests selftest selftests autotest autotests testdir"
)
_TEST_FOLDERS = word_set("t xt spec specs e2e regress regression fuzz fuzzing conformance")
_DOCUMENTATION = word_set("doc docs documentation manual help man")
_EXPECTED_OUTPUT = word_set("expected golden goldens __snapshots__")
# Below a test folder: as the last word of a name, and as a whole name.
_INPUT_WORDS = word_set(
    """data dataset datasets samples examples resources assets roots cases files inputs outputs snapshots
    baselines suite snippets corpus corpora"""
)
_ONLY_INPUT_WORDS = word_set("fixture fixtures expect expected golden goldens")
_INPUT_NAMES = word_set(
    """sample example resource res input output in out source sources target snapshot baseline gold reference
    references results templates projects repos static before after good bad valid invalid pass fail"""
)
# Wherever they stand, with their words run together.
_ONLY_INPUT_FOLDERS = word_set(
    """testdata testfiles testinput testinputs testoutput testresources testassets testsamples
    testfixtures examplefiles seedcorpus"""
)
_FIXTURES = word_set("fixture fixtures __fixtures__ expect")
_RECORDINGS = word_set("snapshots baselines")
_DATA_WORDS = word_set(
    """vocab vocabs vocabulary dict dicts dictionary dictionaries wordlist wordlists stopwords tokenizer
    data dataset datasets corpus corpora prompt prompts secret secrets template templates
    resources res assets static locale locales inputs samples texts"""
)
_JVM_LANGUAGES = word_set("java kotlin scala groovy")


class Folders(NamedTuple):
    """Each is the name of the outermost folder of its kind, if there is one."""

    tests: str | None = None
    inputs: str | None = None
    """Its name may as well mirror a package, as `tests/data/` does, or head test modules."""
    only_inputs: str | None = None
    expected_output: str | None = None
    fixtures: str | None = None
    """Outside the tests, this and the next may as well name a package."""
    recordings: str | None = None
    documentation: str | None = None
    tooling: str | None = None
    """`.github/`, `.agents/` and the like."""
    data: str | None = None


@cache
def read_folders(folders: tuple[str, ...]) -> Folders:
    found = reduce(_enter, folders, Folders())
    for depth in range(3, len(folders)):
        # Below `src/test/java/` the names are those of packages, such as `com/example/`.
        if folders[depth - 3] == "src" and folders[depth - 1] in _JVM_LANGUAGES:
            return found._replace(inputs=reduce(_enter, folders[:depth], Folders()).inputs)
    return found


@cache
def _enter(above: Folders, folder: str) -> Folders:
    name, words = folder.lower(), words_of(folder) or ("",)
    return Folders(
        tests=above.tests or (folder if _holds_tests(name, words, above) else None),
        inputs=above.inputs or (folder if _holds_inputs(name, words, above) else None),
        only_inputs=above.only_inputs or (folder if _holds_only_inputs(words, above) else None),
        expected_output=above.expected_output or (folder if name in _EXPECTED_OUTPUT else None),
        fixtures=above.fixtures or (folder if name in _FIXTURES else None),
        recordings=above.recordings or (folder if name in _RECORDINGS else None),
        documentation=above.documentation or (folder if name in _DOCUMENTATION else None),
        tooling=above.tooling or (folder if _holds_tooling(name, words) else None),
        data=above.data or (folder if words[-1] in _DATA_WORDS else None),
    )


def _holds_inputs(name: str, words: tuple[str, ...], above: Folders) -> bool:
    if above.tests and (name in _INPUT_NAMES or words[-1] in _INPUT_WORDS):
        return True
    return "".join(words) == "testcases"


def _holds_only_inputs(words: tuple[str, ...], above: Folders) -> bool:
    if above.tests and words[-1] in _ONLY_INPUT_WORDS:
        return True
    return "".join(words) in _ONLY_INPUT_FOLDERS


def _holds_tooling(name: str, words: tuple[str, ...]) -> bool:
    return name == "skills" or (name.startswith(".") and _TEST_WORDS.isdisjoint(words))


def _holds_tests(name: str, words: tuple[str, ...], above: Folders) -> bool:
    # `docs/testing/` is a chapter, and `.github/actions/run-tests/` is a step.
    if above.documentation or above.tooling:
        return words in (("test",), ("tests",))
    return name in _TEST_FOLDERS or words[0] in _TEST_WORDS or words[-1] in _TEST_WORDS

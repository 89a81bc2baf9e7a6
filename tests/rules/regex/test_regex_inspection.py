"""What holds across the regex rules: who speaks, how often, how gravely, and with what repair."""

# hygiene: ignore-file[regex]

import pytest
from regex_files import cmake, egrep, mypy, python, search, shell, whole
from support import fixed, found


@pytest.mark.parametrize(
    ("loud", "quiet", "code"),
    [
        ("a.py", "test_a.py", b"case = {'regex': '[a|b|c]'}\n"),
        ("a.cpp", "tests/a.cpp", rb'CHECK("\\d+ [A-z]");'),
        ("machine.sh", "mac.sh", rb"grep -E '\d' f"),
        ("get_mac.sh", "build_mac.sh", rb"grep -E '\d' f"),
        ("mac-address/a.sh", "ci/macos/a.sh", rb"grep -E '\d' f"),
    ],
)
def test_the_name_of_a_file_can_excuse_a_pattern(loud, quiet, code):
    assert found(loud, code, "regex")
    assert not found(quiet, code, "regex")


def test_coverage_fills_in_variables():
    settings = b"[report]\nexclude_lines =\n    skip ${PLATFORM} only\n    cost $5\n"
    assert [each.line for each in found(".coveragerc", settings, "regex")] == [4]


@pytest.mark.parametrize(
    ("file", "minors"),
    [
        (cmake(r'string(REGEX MATCH "a\.b\.c" a b)'), [True]),
        (cmake(r'string(REGEX MATCH "a\.b\+" a b)'), [False]),
        (cmake(r'string(REGEX MATCH "a\.b$c" a b)'), [True, False]),
        (cmake(r'string(REGEX MATCH "a\.(b" a b)'), [True, False]),
        (egrep("^arm*"), [True]),
        (whole("arm*"), [False]),
        (search("[a|b|c]"), [True]),
        (search("[0-9+-.]"), [True]),
        (search("[a-z0-9+-:]"), [True]),
        (search("[a-z+-:]"), [False]),
        (search("[a-z0-9/-:]"), [False]),
        (search("[^a-z0-9+-:]"), [False]),
        (search("(:?red|green)s"), [True]),
        (egrep("*failed"), [True]),
        (search("[^a|b|c]"), [False]),
        (search("=s*"), [False]),
        (search("[A-z]"), [True]),
        (search("=(fast|fast-boot).*"), [True]),
        (search("=(fast|fast-boot)"), [False]),
        (search("[^A-z]"), [False]),
        (search("key(?![A-z])"), [False]),
        (egrep("*.txt"), [True]),
        (cmake(r'string(REGEX REPLACE "\." "_" a b)'), [False]),
        (cmake(r'string(REGEX MATCH "(.*)\.(.*)" a b)'), [False]),
        (search("[a|b|c][+-=]"), [False]),
    ],
)
def test_a_pattern_that_only_matches_too_much_is_minor(file, minors):
    assert [finding.minor for finding in found(*file, "regex")] == minors


@pytest.mark.parametrize(
    ("file", "lost"),
    [
        (search("[,->]"), ". / 0-9 : ; < ="),
        (search(r"[,->\d./=]"), ": ; <"),
        (egrep("[,->a]"), ". / 0-9 : ; < ="),
        (search(r"[A-z_]"), "[ \\ ] ^ `"),
        (search("[a|b|c]"), "|"),
        (search(r"[\\d]"), "\\ d"),
    ],
)
def test_a_repair_names_what_it_takes_out_of_a_set(file, lost):
    (finding,) = found(*file, "regex")
    assert finding.message.endswith(f"? That takes {lost} out of the set")


@pytest.mark.parametrize(
    ("pattern", "first", "second"),
    [
        ("(?<n>a)", "regex-wrong-dialect", "regex-invalid"),
        (r"\\d+(", "regex-doubled-backslash", "regex-invalid"),
        ("run-*.log|*.pyi", "regex-invalid", "regex-glob"),
        (r"=s\*$a", "regex-misplaced-backslash", "regex-never-matches"),
    ],
)
def test_a_rule_that_is_off_silences_no_other(pattern, first, second):
    assert [finding.rule for finding in found(*search(pattern), "regex")] == [first]
    assert [finding.rule for finding in found(*search(pattern), second)] == [second]


@pytest.mark.parametrize(
    "file",
    [
        mypy("a1/*|a2/*|a3/*|a4/*"),
        ("pyproject.toml", b'[tool.mypy]\nexclude = ["a1/*", "a2/*", "a3/*", "a4/*"]\n'),
        egrep(r"\d\.\d\.\d\.\d"),
    ],
)
def test_a_slip_that_a_line_repeats_is_one_finding_with_one_repair(file):
    (finding,) = found(*file, "regex")
    assert finding.message.endswith(" (and 3 more on this line)")
    assert not found(file[0], fixed(*file, "regex", unsafe=True), "regex")


def test_a_list_of_globs_that_the_engine_rejects_is_one_finding():
    (finding,) = found(*mypy("build/*|dist/*|*.pyi"), "regex")
    assert finding.message.endswith("a regex spells the glob `*` as `.*`")


@pytest.mark.parametrize(
    ("code", "is_doubted"),
    [
        (r're.match(r"port\\d+", key); log("no key port\\d+")', True),
        (r'other.find(r"port\\d+ \\s*", {"port\\d+ \\s*": 1})', True),
        (r're.match(r"port\\d+", key); re.match(rf"port\\d+{a}", key)', False),
        (r're.match(r"\\d+", key); re.match("\\d+", key)', False),
    ],
)
def test_a_pattern_that_matches_a_regex_in_its_file_is_a_warning_with_no_repair(code, is_doubted):
    (finding,) = found(*python(code), "regex")
    assert (finding.minor, finding.fix is None) == (is_doubted, is_doubted)


def test_a_message_shows_the_control_characters_of_a_repair():
    (finding,) = found(*cmake('if(a MATCHES "[[:space:]]")'), "regex")
    assert r"did you mean ` \t\r\n`?" in finding.message


def test_each_line_has_its_own_finding():
    assert [each.line for each in found(*shell("grep '\\d' a\ngrep '\\d' b"), "regex")] == [1, 2]


@pytest.mark.parametrize("pattern", [r"[A-z]=[1-12]", r"=s*[1-12]", r"\\d+(", r"=s\*$a"])
def test_no_repair_is_offered_if_another_fault_would_remain(pattern):
    assert {finding.fix for finding in found(*search(pattern), "regex")} == {None}


def test_a_fault_that_a_repair_uncovers_is_mended_too():
    assert fixed(*search(r"\\d+ load() is"), "regex", unsafe=True) == search(r"\d+ load\(\) is")[1]

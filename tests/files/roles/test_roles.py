"""Which role a path, its bytes and its neighbours' names give."""

import pytest

from hygiene.core.role import RoleKind
from hygiene.files.roles import role_of
from hygiene.files.roles.vendored import vendored_folder
from hygiene.languages.detect import detect

SOURCE, PROSE, DATA = RoleKind.SOURCE, RoleKind.PROSE, RoleKind.POSSIBLY_DATA
INPUT, GENERATED, OTHER_PROJECT = RoleKind.TEST_INPUT, RoleKind.GENERATED, RoleKind.OTHER_PROJECT
CODE = b"x = 1 \n"
TEST_MODULE = b"def test_a(): \n    pass\n"
UNIT_TEST = (
    b"import unittest\nclass A(unittest.TestCase):\n    def test_a(self):\n        self.assertTrue(1)\n"
)
GUIDE = b"# Writing tests\n\nGive each of them a folder. \n"
SENTENCES = b"The loader reads each file once. \nIt keeps nothing in memory.\n"


@pytest.fixture
def kind_of(tmp_path):
    """The file itself is never written: standard input has none."""

    def kind_of(name, data=CODE, neighbours=()):
        for neighbour in neighbours:
            (tmp_path / neighbour).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / neighbour).touch()
        return role_of(str(tmp_path / name), name, data, detect(name, data)).kind

    return kind_of


@pytest.mark.parametrize(
    ("kind", "names"),
    [
        (
            INPUT,
            "tests/a.json t/a.md spec/a.yml Foo.Tests/a.xml unit_tests/a.txt __tests__/a.html test/a.xyz",
        ),
        (
            INPUT,
            "tests/data/a.py tests/a/sample_files/b/c.c test/suite/a.py tests/source/a.rs tests/a.py.txt",
        ),
        (INPUT, "pkg/testdata/a.go test-data/a.py fixtures/a.py tests/data/README.md tests/data/test_a.py"),
        (INPUT, "tests/no_newline.c tests/W291.py tests/case/input.js tests/a_example.py doc/rule/bad.py"),
        (INPUT, "golden/a.cpp a.expected.py expected_log.txt expected.json a.golden snapshots/a.js"),
        (INPUT, "a.verified.txt a.received.json"),
        (
            SOURCE,
            "tests/helpers.py tests/conftest.py tests/a/CMakeLists.txt tests/requirements.txt test/BUCK",
        ),
        (
            SOURCE,
            "tests/pytest.ini tests/custom_target/a.c test/case/a.py pkg/data/a.py samples/a.py",
        ),
        (
            SOURCE,
            "snapshot.py expected.hpp latest/a.json baselines/a.py .github/actions/run-tests/action.yml",
        ),
        (
            SOURCE,
            "tests/py39.py tests/x509.c tests/unit/a.tcl tests/a.php tests/CMakeLists.txt.in fixture/a.c",
        ),
        (INPUT, "tests/b006_b008.py tests/UP006.py tests/bad_indent.py fixture/a.txt tests/data/a.tcl"),
        (SOURCE, "packages/expect/src/index.ts packages/expect/package.json"),
        (INPUT, "test/expect/a.py expect/a.txt expect/a.c"),
        (PROSE, ".agents/skills/test-it/SKILL.md skills/run-tests/notes.md"),
        (SOURCE, "tests/lib557.c third_party/a/b.c vendor/a/b.go dist/build.py"),
        (
            PROSE,
            "tests/README.md tests/AOT_README.md docs/testing/guide.md docs/snapshot.rst docs/prompts.md",
        ),
        (SOURCE, "src/test/java/com/example/Helper.java core/snapshots/a.go src/snapshots/a.rs"),
        (INPUT, "tests/java/data/A.java src/test/java/a/fixtures/A.java tests/data/src/test/java/a/A.java"),
        (PROSE, "tests/CONTRIBUTING.md baselines/ppo/README.md"),
        (DATA, "prompts/review.md system_prompt.md app/templates/page.html"),
        (OTHER_PROJECT, "a/node_modules/b/c.js lib/site-packages/a.py vendor/bundle/a.rb"),
        (GENERATED, "a.min.js a-min.css a.js.map dist/a.js"),
    ],
)
def test_by_path(kind_of, kind, names):
    assert [name for name in names.split() if kind_of(name) is not kind] == []


@pytest.mark.parametrize(
    ("name", "neighbours", "kind"),
    [
        ("demo/a.py", ["demo/a.py.expected"], INPUT),
        ("demo/a.cmake", ["demo/a-stderr.txt"], INPUT),
        ("src/a.c", ["src/a.out", "src/a.txt", "src/a_snapshot.c"], SOURCE),
        ("tests/a.c", ["tests/a.out"], INPUT),
        ("tests/functional/unused.py", ["tests/functional/unused.txt"], INPUT),
        ("tests/one/main.c", ["tests/one/expected.txt"], INPUT),
        ("tests/format/a.js", ["tests/format/__snapshots__/format.snap"], INPUT),
        ("test/common.py", ["test/expect/a.expect", "test/test_a.py"], SOURCE),
        ("pkg/fixtures/db.py", ["pkg/fixtures/__init__.py"], SOURCE),
        ("vendor/a/b/c.go", ["vendor/modules.txt"], OTHER_PROJECT),
        ("third_party/rust/a/src/lib.rs", ["third_party/rust/a/.cargo-checksum.json"], OTHER_PROJECT),
        ("env/bin/a.py", ["env/pyvenv.cfg"], OTHER_PROJECT),
        ("src/a.py", ["pyvenv.cfg"], SOURCE),
        ("lib/six.py", ["lib/pad-1.0.dist-info/RECORD"], OTHER_PROJECT),
        ("pad/a.py", ["pad-1.0.dist-info/RECORD"], OTHER_PROJECT),
        ("src/a.py", ["pad-1.0.dist-info/RECORD"], SOURCE),
        ("tests/helpers.py", ["tests/pad-1.0.dist-info/RECORD"], SOURCE),
        (
            "tests/core/helpers.py",
            ["tests/core/output.py", *(f"tests/core/{n}.py" for n in "abcdefgh")],
            SOURCE,
        ),
        ("tests/a.js", ["tests/expected/a.js", *(f"tests/{n}.js" for n in "abcdefgh")], INPUT),
        ("app/test/input.py", ["app/test/__init__.py"], SOURCE),
        ("app/test/path.yml", ["app/test/__init__.py", "app/test/path.py"], SOURCE),
        ("app/test/input.py", ["app/test/__init__.py", "app/test/test_a.py"], INPUT),
    ],
)
def test_by_neighbours(kind_of, name, neighbours, kind):
    assert kind_of(name, neighbours=neighbours) is kind


@pytest.mark.parametrize(
    ("name", "data", "kind"),
    [
        ("tests/data/test_loader.py", TEST_MODULE, SOURCE),
        ("tests/test_trailing_whitespace.py", TEST_MODULE, SOURCE),
        ("src/test/java/a/data/ATest.java", b"class ATest {\n  @Test void a() {}\n}\n", SOURCE),
        ("tests/cases/a_test.cc", b"TYPED_TEST(A, B) {}\n", SOURCE),
        ("tests/data/loader.py", TEST_MODULE, INPUT),
        ("tests/data/loader.py", UNIT_TEST, SOURCE),
        ("tests/cases/queue.js", b"it('pushes', () => { expect(a).toBe(1) })\n", SOURCE),
        ("tests/input.py", UNIT_TEST, SOURCE),
        ("tests/data/W19.py", UNIT_TEST, INPUT),
        ("tests/input.py", b"def test(a): \n    assert a\n", INPUT),
        ("tests/input.py", b"def test_a(b):  # [unexpected-argument] should warn \n    pass\n", INPUT),
        ("tests/fixtures/test_a.py", UNIT_TEST, INPUT),
        ("tests/lint_fixtures/test_a.py", UNIT_TEST, INPUT),
        ("tests/test_data/test_a.py", UNIT_TEST, INPUT),
        ("pkg/testdata/a_test.go", b"func TestA(t *testing.T) {}\n", INPUT),
        ("test_cases/test_a.py", TEST_MODULE, SOURCE),
        ("src/a.snapshot.test.js", b"it('a', f)\n", SOURCE),
        ("tests/test_a.expected.py", TEST_MODULE, INPUT),
        ("t/basic.t", b"use Test::More;\n", SOURCE),
        ("tests/basic.t", b"  $ echo 'a '\n  a \n", INPUT),
        ("tests/run", b"#!/usr/bin/expect\n", SOURCE),
        ("tests/test_input.c", b"int main(void) {\n  assert(f());\n}\n", SOURCE),
        ("tests/data/test_input.c", b"int main(void) {\n  assert(f());\n}\n", INPUT),
        ("tests/input.c", b"int main(void) {\n  assert(f());\n}\n", INPUT),
        ("tests/cases/a.bats", b'@test "a" {\n  b\n}\n', SOURCE),
        ("t/t0001-crlf.sh", b"#!/bin/sh\ntest_expect_success 'a' '\n\tb\n'\n", SOURCE),
        ("tests/tst_input.cpp", b"QTEST_MAIN(A)\n", SOURCE),
        ("spec/data/a_spec.rb", b"describe A do\nend\n", SOURCE),
        ("test/data/ASpec.scala", b"class ASpec extends AnyFlatSpec {}\n", SOURCE),
        ("test/cases/a.test.ts", b"it.each`a`('b', f)\n", SOURCE),
        ("tests/data/a_test.go", b"func (s *Suite) TestA() {}\n", SOURCE),
        ("tests/whitespace.rs", b"#[rstest]\nfn a() { assert!(b) }\n", SOURCE),
        ("tests/source/a.rs", b"#[test]\nfn a() {}\n", INPUT),
        ("tests/writing.md", GUIDE, PROSE),
        ("tests/trailing.md", GUIDE, INPUT),
        ("tests/hello.md", b"# Title\n\nThis is a test document. \n", INPUT),
        ("tests/expected/test_a.py", TEST_MODULE, INPUT),
        ("test/a.c", b"// RUN: cc %s\nint a; \n", INPUT),
        ("test/test_a.py", b"# RUN: python %s\n" + TEST_MODULE, INPUT),
        ("test/test_a.py", TEST_MODULE + b'SAMPLE = """\n# RUN: cc %s\n"""\n', SOURCE),
        ("test/a_test.cc", b'TEST(A, B) { f(R"(\n// RUN: cc %s\n)"); }\n', SOURCE),
        ("test/a.cc", b'auto a = R"(\n// RUN: cc %s\n)";\n', INPUT),
        ("tools/a.c", b"// RUN: make first\nint a; \n", SOURCE),
    ],
)
def test_evident_test_modules(kind_of, name, data, kind):
    assert kind_of(name, data) is kind


@pytest.mark.parametrize(
    ("name", "data", "is_generated"),
    [
        ("a.go", b"// Code generated by stringer; DO NOT EDIT.\n\npackage a\n", True),
        ("a.h", b"\xef\xbb\xbf/* Licence */\r\n#pragma once\r\n\r\n// @generated by gen.py\r\n", True),
        ("a.h", b"#ifndef A\n#define A\n/*\n * This file was automatically generated.\n */\n", True),
        ("a.py", b'#!/usr/bin/env python\n"""Auto-generated by gen.py."""\n', True),
        ("a.sh", b"#!/bin/sh\n# autogenerated from a.in\n", True),
        ("a.js", b"/* parser generated by jison */\n", True),
        ("a.js", b"a()\n//# sourceMappingURL=a.js.map\n", True),
        ("a.js", b"a();" * 200, True),
        ("a.md", b"<!-- Do not edit this file by hand. -->\n# A\n", True),
        ("a.rst", b"..\n   This file is generated.\n", True),
        ("a.xml", b'<?xml version="1.0"?>\n<!-- Generated by a tool -->\n<a/>\n', True),
        ("a.c", b"/* This is a generated file. */\n", True),
        ("a.c", b"#include <a.h>\n/* This header is generated by the build. */\n", False),
        ("a.py", b"# Make a record. This is generated via `record()`.\n", False),
        ("a.py", b"import sys\n\n# @generated\n", False),
        ("a.py", b'# Writes "@generated" and "DO NOT EDIT" above its output.\n', False),
        ("a.py", b"# Reads the logs that are generated by the server.\n", False),
        (
            "a.py",
            b"# Note that not all possible configuration values are in this\n# autogenerated file.\n",
            False,
        ),
        ("a.py", b"# Do not edit the list below without a review.\n", False),
        ("a.py", b"# This file is not generated.\n", False),
        ("a.h", b'#define HEADER "// @generated"\n', False),
        ("a.md", b"# Generated files\n\n# Do not edit\n", False),
        (".gitignore", b"# Generated by the build\n*.o\n", False),
    ],
)
def test_generated(kind_of, name, data, is_generated):
    assert (kind_of(name, data) is GENERATED) == is_generated


@pytest.mark.parametrize(
    ("name", "data", "kind"),
    [
        ("a.txt", SENTENCES, PROSE),
        ("a.txt", "\u8fd9\u662f\u8bf4\u660e\u3002 \n".encode(), PROSE),
        ("a.txt", b"It holds just one sentence.", PROSE),
        ("AUTHORS", b"ann\nbob\ncat\n", PROSE),
        ("data/README.txt", b"a\tb\n", PROSE),
        ("docs/templates.txt", SENTENCES + b"Write {{ name }} there.\n", PROSE),
        ("a.txt", b"Remember to water the plants \n", PROSE),
        ("ChangeLog", b"1.0 \n", PROSE),
        ("robots.txt", b"Disallow: / \n", SOURCE),
        ("a.txt", b"a \n", DATA),
        ("a.txt", b"\n", DATA),
        ("a.txt", b"line one \nline two\nline three\n", DATA),
        ("a.txt", b"the quick brown fox \na very lazy dog\n", DATA),
        ("a.txt", b"Please enter your name here: ", DATA),
        ("MANIFEST.in", b"graft docs", SOURCE),
        ("a.txt", b"the first cell\tand the second cell\n", DATA),
        ("authors.txt", b"ann\t1\nbob\t\n", DATA),
        ("docs/a.txt", b"a\tb\r\nc\t\r\n", DATA),
        ("a.txt", b"\xef\xbb\xbfcat\r\n \r\ndog\r\n", DATA),
        ("a.txt", b"s3cr3t", DATA),
        ("a.txt", SENTENCES + b"Dear {name}, \n", DATA),
        ("a.txt", b"1 2 \n3 4 \n5 6 \n", DATA),
        ("a.txt", b"#  # \n# ## \n#### \n", DATA),
        ("a.txt", b'# setup\nimport os\ns = """a \n"""\n', DATA),
        ("a.txt", b"FLAGS = -O2 \n", DATA),
        ("a.txt", b"cat <<EOF\nName: \nEOF\n", DATA),
        ("a.txt", b"<p>Some words stand in here.</p><?php echo 1; ?> \n", DATA),
        ("a.txt", SENTENCES + b"Dear %s, \n", DATA),
        ("a.txt", SENTENCES + b"Dear $name, \n", DATA),
        ("a.txt", SENTENCES + b"It takes 5% of $HOME.\n", PROSE),
        ("a.txt", SENTENCES + b"Answer: ", DATA),
        ("a.txt", b"Content-Type: text/plain; format=flowed\n\n" + SENTENCES, DATA),
        ("a.txt", b"1|The loader reads each file once. \n2|It keeps nothing in memory.\n", DATA),
        ("a.txt", b"2020-01-01 10:00 We read it all once. \n2020-01-01 10:01 We keep none of it.\n", DATA),
        ("src/main/resources/mail.txt", SENTENCES, DATA),
        ("prompts/a.txt", SENTENCES, DATA),
        ("prompts/a.txt", b"add_library(a \n", DATA),
        ("data/news.txt", SENTENCES, DATA),
        ("license_plates.txt", b"AB1\nCD2\nEF3\n", DATA),
        ("vocab.cs.txt", b"a \n", DATA),
        ("a.conf", b"A=1 \n", DATA),
        ("a.inc", b"one two \n", DATA),
    ],
)
def test_text(kind_of, name, data, kind):
    assert kind_of(name, data) is kind


@pytest.mark.parametrize(
    ("name", "data", "neighbours", "kind"),
    [
        ("tests/test_a.py", TEST_MODULE, ["tests/test_a.py.snap"], SOURCE),
        ("tests/test_a.py", TEST_MODULE, ["tests/test_a.py.expected"], INPUT),
        ("tests/ui/a.rs", b"#[test]\nfn a() { assert!(b) }\n", ["tests/ui/a.stderr"], INPUT),
        ("tests/test_data/test_a.py", TEST_MODULE, ["tests/test_models/test_b.py"], SOURCE),
        ("tests/test_data/test_a.py", TEST_MODULE, ["tests/test_plugin.py"], INPUT),
        ("tests/test_files/test_a.py", TEST_MODULE, ["tests/test_models/test_b.py"], SOURCE),
        ("tests/test_files/test_a.py", TEST_MODULE, ["tests/test_data/a.json"], INPUT),
        ("tests/helpers.py", CODE, ["tests/test_a.py", "tests/__snapshots__/test_a.ambr"], SOURCE),
        ("specs/login/plan.md", b"# Plan\n\n" + SENTENCES, [], PROSE),
        ("spec/pages/plan.md", b"# Plan\n\n" + SENTENCES, ["spec/render_spec.rb"], INPUT),
        ("tests/writing.md", GUIDE, ["tests/writing.html"], INPUT),
        ("tests/writing.md", GUIDE, [f"tests/{n}.md" for n in "abcdef"], INPUT),
    ],
)
def test_content_and_neighbours_together(kind_of, name, data, neighbours, kind):
    assert kind_of(name, data, neighbours) is kind


def test_only_a_record_puts_a_file_under_a_checksum(tmp_path):
    (tmp_path / "lib/a-1.dist-info").mkdir(parents=True)
    names = ("lib/node_modules/a.py", "node_modules/a.py")
    roles = [role_of(str(tmp_path / name), name, CODE, detect(name, CODE)) for name in names]
    assert [role.is_under_checksum for role in roles] == [True, False]


def test_records_of_one_width_may_be_data(kind_of):
    assert kind_of("a.txt", b"ONE WAY   NORTH  \nTWO WAYS  SOUTH  \nNO WAY    EAST   \n") is DATA


def test_folders_above_the_repository_do_not_count(tmp_path):
    location = tmp_path / "node_modules/tests/data/project/a.py"
    assert role_of(str(location), "a.py", CODE, detect("a.py", CODE)).kind is SOURCE


def test_every_way_to_name_a_file_gives_it_one_role(repo):
    repo.commit({"tests/a.py": CODE, "tests/a.out": "", "tests/b.py": CODE})
    assert repo.paths("--all") == repo.paths("tests/a.py", "tests/b.py") == ["tests/b.py"]
    assert repo.paths("a.py", "b.py", cwd="tests") == ["b.py"]


def test_a_skip_is_explained_and_the_languages_setting_overrules_it(repo):
    repo.commit({"tests/data/a.txt": "a \n", "vocab.txt": "a \n"})
    done = repo.hygiene("fix", "--all", "-v")
    assert "below data/" in done.out + done.err and "`vocab` in its name" in done.out + done.err
    assert repo.read("tests/data/a.txt") == repo.read("vocab.txt") == b"a \n"
    repo.commit({"hygiene.toml": '[languages]\n"*.txt" = "text"\n'})
    repo.hygiene("fix", "--all", status=None)
    assert repo.read("tests/data/a.txt") == repo.read("vocab.txt") == b"a\n"


@pytest.mark.parametrize(
    ("name", "folder"),
    [
        ("deps/lua/src/a.c", "deps/"),
        ("src/Third-Party/a/vendor/b.c", "src/Third-Party/"),
        ("pkg/_vendor/a.py", "pkg/_vendor/"),
        ("cextern/a.c", "cextern/"),
        ("src/vendor.py", None),
        ("docs/external_links/a.md", None),
    ],
)
def test_the_outermost_copy_of_another_project_is_named(name, folder):
    assert vendored_folder(name) == folder

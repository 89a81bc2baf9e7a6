"""Tells the code of a test suite from what it reads."""

import re

from hygiene.files.roles.place import Place, word_set

_NOT_CODE = word_set("text unknown data markdown rst requirements json yaml toml ini xml html css")
_CODE_WITHOUT_SCANNER = word_set(
    """tcl php ps1 psm1 m jl ex exs erl hrl hs ml mli clj cljs cljc dart groovy gradle zig nim cr elm fs fsx
    vb pas adb ads el lisp scm rkt vim awk fish csh nix coffee vue svelte sol v sv vhd vhdl asm s ispc cl
    m4 ac at feature robot raku gd"""
)
_TEST_WORDS = word_set("test tests tst spec unittest")

_DEFINES_A_TEST = rb"""(?xm) ^[ \t]*+ (?:
      (?:async[ ])? def[ ](?:test_?\w|runTest) | class[ ]\w++ [ ]?[(<] .{0,80}? Test  # Python, Ruby
    | (?:[A-Z]++_){0,2}? (?:Q?TEST\w*+|SCENARIO) [ ]?\(  # GoogleTest, Catch, Boost, Qt
    | func[ ] (?:\(.{1,80}?\)[ ])? (?:Test|test) | \#\[(?:\w++::)?\w*?test\b  # Go, Swift, Rust
    | @(?:[\w.]*?Test|test) | \[(?:Test|Fact|Theory)  # JUnit, Bats, Julia, .NET
    | (?:public[ ]|static[ ])? (?: (?:function|void)[ ][Tt]est | int[ ]test_ )  # PHPUnit, Unity, LuaUnit
    | test\w++ [ ]?\(\) \s*+ \{  # shUnit2
    | (?:class|object)[ ]\w++ [ ] (?:extends|:) [ ] \w*? (?:Spec|Suite)  # ScalaTest, Kotest
    | (?:RSpec\.|Deno\.|QUnit\.|t\.|tap\.)? (?:[Dd]escribe|[Ii]t|test|specify|scenario)
      (?:\.\w++){0,2} [ ]?[("'`{]  # Jest, RSpec, Tcl
    | (?:RSpec\.)? describe[ ][A-Z] | \w*?[Tt]ester\.run\(  # RSpec, ESLint
    | test_(?:that\(|expect_) | use[ ]Test2?[:;] | \(deftest[ ]  # R, sharness, Perl, Lisp
)"""
_USES_A_FRAMEWORK = rb"""(?xm) ^[ \t]*+ (?:
    (?:import|from)[ ](?:unittest|pytest)\b | class[ ].{0,160}Test | from[ ].{0,160}TestCase
)"""
_CHECKS_A_RESULT = rb"""(?xm)
      ^ [ \t]++ (?: assert | Assert | ASSERT | EXPECT | REQUIRE | CHECK | BOOST_ | TEST_ASSERT )
    | \b (?: assert\w*+ [.(!] | expect\w*+ [ ]?[({] | XCTAssert | pytest\.raises | use[ ]Test2?:: )
    | \.should\b | \b t\. (?: Error | Fatal | \w*[Ee]qual | (?:is|ok|true|same|throws)\( )
    | \b (?: stopifnot | verify | [Tt]ester\.run ) \(
    | ^ class [ ] .{0,160} TestCase | ^ test_expect_ (?: success | failure )
"""


def is_code(place: Place, data: bytes, language: str) -> bool:
    if language == "unknown":
        return place.extension in _CODE_WITHOUT_SCANNER or data.startswith(b"#!")
    return language not in _NOT_CODE and (place.extension != "txt" or place.stem == "cmakelists")


def is_named_as_test(place: Place) -> bool:
    return place.extension in ("bats", "t") or not _TEST_WORDS.isdisjoint(place.words[:1] + place.words[-1:])


def is_test_program(place: Place, data: bytes, language: str) -> bool:
    """`test_input.c` has no framework, and only asserts."""
    return (
        is_named_as_test(place) and is_code(place, data, language) and bool(re.search(_CHECKS_A_RESULT, data))
    )


def uses_a_framework(data: bytes) -> bool:
    return bool(re.search(_USES_A_FRAMEWORK, data))


def defines_tests(place: Place, data: bytes, language: str) -> bool:
    """Two signs must agree: many a sample is called `test.py`, or has a function `test_a`."""
    if not is_code(place, data, language) and place.extension not in ("t", "test"):
        return False
    if is_named_as_test(place):
        return bool(re.search(_DEFINES_A_TEST, data) or uses_a_framework(data))
    return bool(re.search(_DEFINES_A_TEST, data) and re.search(_CHECKS_A_RESULT, data))

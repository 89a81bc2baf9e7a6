"""The schema accepts the files that the parser accepts."""

import json

import jsonschema
from hypothesis import given, settings
from hypothesis import strategies as st
from support import ROOT

from hygiene.core.errors import HygieneError
from hygiene.settings.parse import parse_settings
from hygiene.settings.schema import schema_text

SCHEMA = json.loads((ROOT / "hygiene.schema.json").read_text())
VALIDATOR = jsonschema.Draft7Validator(SCHEMA)
# What only the parser can judge is always right here: rule names, versions, file types and patterns.
TEXTS = {"required-version": ">=0", "replacement": "s/tab/b/", "name": "mine", "look-alikes": "b"}
TEXTS |= dict.fromkeys(("types", "types-or", "exclude-types"), "text")
WRONG = st.sampled_from([17, -1, 0, True, [1], [[]], [], {}, {"tab": 1}, {"unknown": True}])


def values(schema, key=""):
    if "anyOf" in schema:
        return st.one_of([values(each) for each in schema["anyOf"]])
    if "enum" in schema:
        right = st.sampled_from([*schema["enum"], "neither"])
    elif "properties" in schema:
        fields = {name: values(each, name) for name, each in schema["properties"].items() if name != "negate"}
        names = st.sets(st.sampled_from(list(fields)), max_size=2)
        required = st.sampled_from([schema.get("required", [])] * 5 + [["pattern"]])
        right = st.tuples(names, required).flatmap(
            lambda chosen: st.fixed_dictionaries(
                {name: fields.get(name, WRONG) for name in sorted(chosen[0]) + chosen[1]}
            )
        )
    elif "additionalProperties" in schema:
        right = st.dictionaries(st.just("tab"), values(schema["additionalProperties"]))
    elif "items" in schema:
        right = st.lists(values(schema["items"], key), max_size=1)
    else:
        simple = {"integer": st.integers(-1, 17), "boolean": st.booleans()}
        right = simple.get(schema.get("type"), st.just(TEXTS.get(key, "tab")))
    return st.sampled_from([right] * 7 + [WRONG]).flatmap(lambda chosen: chosen)


def is_parsed(table):
    try:
        parse_settings(table, "hygiene.toml")
    except HygieneError:
        return False
    return True


def test_the_file_is_up_to_date_and_describes_each_key():
    assert schema_text() == (ROOT / "hygiene.schema.json").read_text(), "run scripts/update-generated"
    jsonschema.Draft7Validator.check_schema(SCHEMA)
    keys = {**SCHEMA["properties"], **SCHEMA["properties"]["grep"]["items"]["properties"]}
    assert [key for key, schema in keys.items() if not schema.get("description")] == []


def test_the_two_accept_the_same_tables():
    verdicts = set()

    @settings(max_examples=500)
    @given(values(SCHEMA) | values(SCHEMA["properties"]["grep"]).map(lambda rules: {"grep": rules}))
    def check(table):
        verdicts.add(is_parsed(table))
        assert VALIDATOR.is_valid(table) == is_parsed(table)

    check()
    assert verdicts == {True, False}


def test_the_two_accept_the_same_names_for_a_grep_rule():
    characters = [chr(code) for code in range(128)]
    names = ["tab", "whitespace", "regex-mine", "my-regex-", "größe", *characters]
    tables = [{"grep": [{"name": each, "pattern": "a"}]} for each in names + ["a" + c for c in characters]]
    assert [VALIDATOR.is_valid(table) for table in tables] == [is_parsed(table) for table in tables]

"""The JSON Schema of the settings, for editors. `scripts/update-generated` writes it to a file."""

import json
from typing import Any

from hygiene.rules.registry import GROUPS, RESERVED_NAMES, RULES
from hygiene.settings.keys import GREP_NAME, RULE_NAME, SETTINGS, Value

_TYPES = {str: "string", int: "integer", bool: "boolean", list: "array", dict: "object"}
# It lists the ASCII that no name may hold, as editors do not agree on what else is a letter.
_WRONG_NAME = r"^(regex-|[.-])|[\x00-,/:-@\[-^`{-\x7f]"


def schema_text() -> str:
    # A grep rule can have any name, so the built-in ones are only suggested.
    rule = {"description": RULE_NAME.description, "type": "string", "examples": [*GROUPS, *RULES]}
    schema = {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "hygiene.toml, or [tool.hygiene] in pyproject.toml",
        **_described(SETTINGS),
        "definitions": {"rule": rule},
    }
    return json.dumps(schema, indent=2) + "\n"


def _described(value: Value) -> dict[str, Any]:
    if value is RULE_NAME:
        return {"$ref": "#/definitions/rule"}
    if value.may_repeat:
        one = _described(value._replace(may_repeat=False))
        return {"anyOf": [one, {"type": "array", "items": one}]}
    fields: dict[str, Any] = {
        "description": value.description or None,
        "type": _TYPES[value.kind],
        "enum": list(value.choices) or None,
        "minimum": value.minimum,
        "maximum": value.maximum,
        "minLength": 1 if value.required else None,
    }
    if value is GREP_NAME:
        fields["not"] = {"anyOf": [{"enum": sorted(RESERVED_NAMES)}, {"pattern": _WRONG_NAME}]}
    if value.each:
        fields["items" if value.kind is list else "additionalProperties"] = _described(value.each)
    if value.keys:
        fields["properties"] = {key: _described(each) for key, each in value.keys.items()}
        fields["required"] = [key for key, each in value.keys.items() if each.required] or None
        fields["additionalProperties"] = False
    return {name: field for name, field in fields.items() if field is not None}

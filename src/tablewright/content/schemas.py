"""Finding one's way in a JSON Schema."""

from collections.abc import Iterable
from typing import Any

Schema = dict[str, Any]


def resolved(root: Schema, schema: Schema) -> Schema:
    """A schema with its reference followed and, if it may be null, as its other choice."""
    choices = [each for each in schema.get("anyOf", ()) if each.get("type") != "null"]
    if len(choices) == 1:
        return resolved(root, {**choices[0], **{k: v for k, v in schema.items() if k != "anyOf"}})
    if "$ref" in schema:
        target = root["$defs"][schema["$ref"].rpartition("/")[2]]
        return {**target, **{k: v for k, v in schema.items() if k != "$ref"}}
    return schema


def schema_at(root: Schema, path: Iterable[int | str]) -> Schema:
    """What a schema says of the value at a path; empty if it says nothing."""
    schema = resolved(root, root)
    for step in path:
        inner = schema.get("properties", {}).get(step) or schema.get("items")
        inner = inner or schema.get("additionalProperties")
        schema = resolved(root, inner if isinstance(inner, dict) else {})
        # Where text may stand for a table, a path that goes on is inside the table.
        choices = (resolved(root, each) for each in schema.get("anyOf", ()))
        schema = next((each for each in choices if "properties" in each), schema)
    return schema

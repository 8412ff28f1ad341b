"""A JSON Schema of the configuration, for editors. `mirrorlab check` has the last word."""

from pathlib import Path
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, models_json_schema

from mirrorlab.config.settings import Settings
from mirrorlab.project.registry import find_analyses, find_protocols

_FILLED_IN = [
    "reviews",
    "frozen",
    "imported_raters",
    "original_digest",
    "probes_from",
    "members",
    "logprobs_at",
]


class _AsWritten(GenerateJsonSchema):
    """Describes what users write, which validators turn into the settings' own types."""

    def function_before_schema(self, schema: Any) -> Any:
        inner = super().function_before_schema(schema)
        validated = schema["schema"]
        while validated["type"] == "function-before":  # a class may have several validators
            validated = validated["schema"]
        if validated["type"] in ("model", "model-fields"):
            return inner
        shorthand = [] if "$ref" in inner else [{"type": "array"}, {"required": ["file"]}]
        return {"anyOf": [inner, {"type": "string"}, *shorthand]}

    def str_schema(self, schema: Any) -> Any:
        return {"type": ["string", "number", "boolean"]}  # a scalar stays as it was typed

    def field_is_required(self, field: Any, total: bool) -> bool:
        return False  # an included file or a manifest may give it

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def json_schema(root: Path) -> dict[str, Any]:
    """Return the schema, with the project's own protocols."""
    sections = {
        ("studies", "protocol"): {n: p.design() for n, p in find_protocols(root).items()},
        ("analyses", "kind"): {n: p.design() for n, p in find_analyses(root).items()},
    }
    classes = [Settings, *(kind for kinds in sections.values() for kind in kinds.values())]
    refs, whole = models_json_schema(
        [(c, "validation") for c in classes], schema_generator=_AsWritten
    )
    definitions = whole["$defs"]
    top = definitions.pop("Settings")
    for (section, key), kinds in sections.items():
        branches = [
            {"if": {"properties": {key: {"const": name}}, "required": [key]}}
            | {"then": refs[kind, "validation"]}
            for name, kind in kinds.items()
        ]
        entry = {"type": "object", "properties": {key: {"enum": list(kinds)}}, "allOf": branches}
        top["properties"][section] = {"type": "object", "additionalProperties": entry}
    for definition in definitions.values():
        keys = definition.get("properties", {})
        for name in keys.keys() & _FILLED_IN:
            del keys[name]
        for name in keys.keys() & {"import", "organism"}:
            keys[name] = {"type": ["string", "array", "object", "null"]}
        if "datasets" in keys:
            each = keys["datasets"]["additionalProperties"]
            keys["datasets"]["additionalProperties"] = {"anyOf": [each, {"type": "string"}]}
        if "conversation" in keys:
            each = keys["conversation"]["items"]
            keys["conversation"]["items"] = {"anyOf": [each, {"const": "ask"}]}
        if "hub" in keys:
            keys["hub"]["anyOf"].append({"type": "string"})
    del top["properties"]["files"]
    top["properties"]["include"] = {"type": ["string", "array"]}
    head = {"$schema": _AsWritten.schema_dialect, "title": "mirrorlab's configuration"}
    return head | {key: top[key] for key in ("type", "properties", "additionalProperties")} | whole

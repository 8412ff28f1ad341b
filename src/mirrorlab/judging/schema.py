"""Asking for a reply that is one JSON object."""

from typing import Any


def strict_object(**properties: Any) -> dict[str, Any]:
    """Return the schema of an object with exactly these properties."""
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def text_field(limit: int | None = None) -> dict[str, Any]:
    """Return the schema of a text of at most `limit` characters.

    A limit stops a small model from rambling, but some providers refuse it.
    """
    return {"type": "string"} | ({"maxLength": limit} if limit else {})


def response_format(name: str, **properties: Any) -> dict[str, Any]:
    """Return the request setting that asks for an object with these properties."""
    schema = strict_object(**properties)
    return {"type": "json_schema", "json_schema": {"name": name, "strict": True, "schema": schema}}

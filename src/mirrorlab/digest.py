"""Stable hashes of plain data. Store keys depend on every byte of this encoding."""

import hashlib
import json
from typing import Any


def digest(value: Any) -> str:
    """SHA-256 of `value` as compact ASCII JSON with sorted keys, and 1.0 written as 1."""
    text = json.dumps(_whole_numbers(value), sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()


def _whole_numbers(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _whole_numbers(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_whole_numbers(item) for item in value]
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value

"""Stable hashes of plain data. Store keys depend on every byte of this encoding."""

import hashlib
import json
from typing import Any

_ENCODER = json.JSONEncoder(sort_keys=True, separators=(",", ":"), check_circular=False)


def digest(value: Any) -> str:
    """SHA-256 of `value` as compact ASCII JSON with sorted keys, and 1.0 written as 1."""
    return hashlib.sha256(_ENCODER.encode(_whole_numbers(value)).encode()).hexdigest()


def _whole_numbers(value: Any) -> Any:
    if isinstance(value, str):
        return value
    if isinstance(value, dict):
        return {key: _whole_numbers(item) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        return [_whole_numbers(item) for item in value]
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value

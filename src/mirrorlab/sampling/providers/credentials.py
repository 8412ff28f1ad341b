"""API keys: where they come from, and keeping them out of everything that is written."""

import os
import re
from pathlib import Path
from typing import Any

from dotenv import dotenv_values

_SHORTEST_SECRET = 8
SHORTEST_REAL_KEY = 20
"""A shorter key is a placeholder such as `password`, which an answer may hold by chance."""


def dotenv_of(project: Path) -> dict[str, str]:
    values = dotenv_values(project / ".env", encoding="utf-8-sig", interpolate=False)
    return {name: value for name, value in values.items() if value}


def load_dotenv(project: Path) -> None:
    """Adds the project's `.env` to the environment, which wins."""
    for name, value in dotenv_of(project).items():
        if not os.environ.get(name):
            os.environ[name] = value


def secrets_in_environment() -> list[str]:
    pattern = re.compile(r"(KEY|TOKEN|SECRET|PASSWORD)$")
    return [value for name, value in os.environ.items() if pattern.search(name)]


def redact(value: Any, secrets: list[str]) -> Any:
    """`value` without the secrets, which some servers echo."""
    if isinstance(value, dict):
        return {redact(key, secrets): redact(item, secrets) for key, item in value.items()}
    if isinstance(value, list):
        return [redact(item, secrets) for item in value]
    if isinstance(value, str):
        for secret in secrets:
            if len(secret) >= _SHORTEST_SECRET:
                value = value.replace(secret, "[redacted]")
    return value

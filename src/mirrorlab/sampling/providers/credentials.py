"""API keys: where they come from, and keeping them out of everything that is written."""

import io
import logging
import os
import re
from pathlib import Path
from typing import Any

from dotenv import dotenv_values

from mirrorlab.config.files import read_text

_SHORTEST_SECRET = 8
SHORTEST_REAL_KEY = 20
"""A shorter key is a placeholder such as `password`, which an answer may hold by chance."""
_ONLY_FROM_THE_SHELL = re.compile(
    r"_PROXY$|^SSL|_CA_BUNDLE$"  # the way to a server, and whom to trust on it
    r"|^HF_ENDPOINT$|_AUTHORITY_HOST$|_(AUTH|IAM|TOKEN|KEY)_URL$"  # where a sign-in goes
    r"|^AWS_STS_ENDPOINT$|^AWS_ENDPOINT_URL_STS$"
    r"|^(LD_|DYLD_|PYTHON)",  # code that a child process would load
    re.IGNORECASE,
)
"""A `.env` may come from a co-author, and these would let it divert the keys of the shell."""

log = logging.getLogger(__name__)


def dotenv_of(project: Path) -> dict[str, str]:
    path = project / ".env"
    if not path.exists() or path.is_dir():  # some give a virtual environment this name
        return {}
    values = dotenv_values(stream=io.StringIO(read_text(path)), interpolate=False)
    return {name: value for name, value in values.items() if value}


def load_dotenv(project: Path) -> None:
    """Adds the project's `.env` to the environment, which wins."""
    for name, value in dotenv_of(project).items():
        if os.environ.get(name):
            continue
        if _ONLY_FROM_THE_SHELL.search(name):
            log.warning("%s in .env is not used. If you need it, set it in the shell.", name)
        else:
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

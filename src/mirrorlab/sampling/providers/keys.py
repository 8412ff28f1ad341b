"""Finding a model's API key."""

import os
from pathlib import Path

from mirrorlab.config.models import Model
from mirrorlab.sampling.failures import Halt
from mirrorlab.sampling.providers.chat_servers import is_chat_server

_PLACEHOLDER = "none"
"""A server of one's own may want no key, but clients insist on one."""
_SELF_HOSTED = ("hosted_vllm", "ollama", "ollama_chat", "lm_studio", "llamafile")
_SIGN_INS = {
    "bedrock": ("AWS_BEARER_TOKEN_BEDROCK", "AWS_SHARED_CREDENTIALS_FILE", "~/.aws"),
    "sagemaker": ("AWS_SHARED_CREDENTIALS_FILE", "~/.aws"),
    "azure": ("AZURE_OPENAI_API_KEY", "AZURE_AD_TOKEN", "AZURE_OPENAI_AD_TOKEN", "AZURE_CLIENT_ID"),
    "azure_ai": ("AZURE_AD_TOKEN", "AZURE_CLIENT_ID"),
    "vertex_ai": ("GOOGLE_APPLICATION_CREDENTIALS", "VERTEXAI_CREDENTIALS", "~/.config/gcloud"),
}
"""The clouds' other credentials, which a placeholder would displace: variables, or a folder."""
_KEY_NAMES = {"cohere_chat": "COHERE_API_KEY"}


class NoKey(Halt):
    """This machine lacks the model's credentials."""


def find_key(model: Model, provider: str) -> str | None:
    """Return the key to send, or None where litellm finds the credentials itself."""
    variable = model.api_key_env or _KEY_NAMES.get(provider, f"{provider.upper()}_API_KEY")
    if key := os.environ.get(variable, "").strip():
        return key
    if model.api_key_env:
        raise _no_key([variable])
    if provider in _SELF_HOSTED:
        return _PLACEHOLDER
    if any(map(_is_there, _SIGN_INS.get(provider, ()))):
        return None
    missing = [variable] if is_chat_server(model) else _missing(model, provider, variable)
    if not missing:
        return None
    if model.api_base and provider not in _SIGN_INS:
        return _PLACEHOLDER
    raise _no_key(missing)


def _missing(model: Model, provider: str, variable: str) -> list[str]:
    from mirrorlab.sampling.providers.through_litellm import missing_variables

    if provider in ("azure", "azure_ai", *_KEY_NAMES):  # litellm asks too much or nothing of these
        return [variable]
    return missing_variables(model, variable)


def _is_there(place: str) -> bool:
    return Path(place).expanduser().exists() if place.startswith("~") else bool(os.getenv(place))


def _no_key(variables: list[str]) -> NoKey:
    return NoKey(f"It has no API key. Set {' and '.join(variables)} in .env or in the environment.")

"""Only the configuration names addresses. This finds a variable that would name another."""

import os

from mirrorlab.config.models import Model
from mirrorlab.sampling.failures import Halt

USUAL = {
    "openai": "https://api.openai.com/v1",
    "openrouter": "https://openrouter.ai/api/v1",
    "anthropic": "https://api.anthropic.com",
}
"""The providers' own addresses. A variable that holds one redirects nothing."""

_PREFIXES = {
    "aiohttp_openai": ["OPENAI"],
    "chatgpt": ["OPENAI_CHATGPT"],
    "custom_openai": ["OPENAI"],
    "deepseek": ["DEEPSEEK_ANTHROPIC"],
    "friendliai": ["FRIENDLI"],
    "huggingface": ["HF"],
    "meta_llama": ["LLAMA"],
    "mistral": ["MISTRAL_AZURE"],
    "tensormesh": ["TENSORMESH_SERVERLESS"],
    "vertex_ai": ["VERTEXAI"],
    "vertex_ai_beta": ["VERTEXAI"],
    "vispark": ["VISPARK_LAB"],
    "volcengine": ["ARK"],
}
"""What else than its name, or that name's first word, starts a provider's variables."""

_AWS = ["AWS_ENDPOINT_URL", "AWS_BEDROCK_RUNTIME_ENDPOINT"]
_OTHER_VARIABLES = {
    "azure": ["AZURE_OPENAI_ENDPOINT"],
    "bedrock": [*_AWS, "AWS_ENDPOINT_URL_BEDROCK", "AWS_ENDPOINT_URL_BEDROCK_RUNTIME"],
    "databricks": ["DATABRICKS_HOST"],
    "datarobot": ["DATAROBOT_ENDPOINT"],
    "gradient": ["GRADIENT_AI_AGENT_ENDPOINT"],
    "sagemaker": [*_AWS, "AWS_ENDPOINT_URL_SAGEMAKER", "AWS_ENDPOINT_URL_SAGEMAKER_RUNTIME"],
    "watsonx": ["WATSONX_URL", "WX_URL", "WML_URL"],
}
"""Those that end in neither _API_BASE nor _BASE_URL, by the first word of the provider's name."""

_NO_FAMILY = ("azure_ai", "github_copilot", "meta_llama", "openai_like")
"""The first word of these is the name of another provider."""


def refuse_redirection(name: str, model: Model, provider: str) -> None:
    """Raise Halt if a variable would send this model's requests, and its key, elsewhere."""
    if model.api_base:
        return
    for variable in _variables(provider):
        # The message never repeats the address, which may hold a token.
        if os.getenv(variable, "").rstrip("/") not in ("", USUAL.get(provider)):
            raise Halt(
                f"{variable} is set, in .env or in the shell, and only the configuration may name "
                f"an address. Unset it, or put the address in models.{name}.api_base."
            )


def _variables(provider: str) -> list[str]:
    """Return the variables in which litellm or a provider's SDK looks for its address."""
    name = provider.removeprefix("text-completion-").replace("-", "_")
    family = name if name in _NO_FAMILY else name.partition("_")[0]
    prefixes = [name.upper(), family.upper(), *_PREFIXES.get(name, [])]
    regular = [f"{prefix}_{end}" for prefix in prefixes for end in ("BASE_URL", "API_BASE")]
    return regular + _OTHER_VARIABLES.get(family, [])

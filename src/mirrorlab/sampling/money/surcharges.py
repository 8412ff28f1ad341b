"""What providers add to a list price for where a call is served, and how fast."""

import os
import re
from collections.abc import Mapping
from functools import cache
from typing import Any
from urllib.parse import urlparse

from mirrorlab.config.models import Model

OPTIONS = ("speed", "inference_geo")
"""Anthropic's settings that change its prices. A reply's usage has them under the same names."""
_AT_LIST_PRICE = (None, "standard", "global", "not_available")

_OPENAI_HOSTS = {
    "eu.api.openai.com": "regional_processing_uplift_multiplier_eu",
    "us.api.openai.com": "regional_processing_uplift_multiplier_us",
    "gov.api.openai.com": "fedramp_uplift_multiplier",
}
"""For each regional address, the column of litellm's list that has its factor."""

AWS_REGION = r"[a-z]{2}(?:-gov)?-[a-z]+-\d"


def dear_options(settings: Mapping[str, Any]) -> dict[str, str]:
    """Return those of OPTIONS that are set to something other than the usual."""
    return {
        option: str(settings[option]).lower()
        for option in OPTIONS
        if settings.get(option) not in _AT_LIST_PRICE
    }


def option_factors(row: Mapping[str, Any]) -> Mapping[str, float]:
    """Return a listed model's factor for each value of an option, such as `fast` or `us`."""
    return row.get("provider_specific_entry") or {}


def regional_factor(model: Model, row: Mapping[str, Any]) -> float:
    """Return the factor for OpenAI's regional addresses and for Vertex AI's regions."""
    provider = row.get("litellm_provider", "")
    if provider == "openai":
        column = _OPENAI_HOSTS.get(_host(model.api_base or ""))
        return float(row.get(column, 1)) if column else 1
    if provider.startswith("vertex_ai"):
        # Without a location, litellm calls us-central1.
        is_global = _first_set("VERTEXAI_LOCATION", "VERTEX_LOCATION") == "global"
        return 1 if is_global else float(row.get("regional_endpoint_uplift_multiplier", 1))
    return 1


def aws_region(model: Model) -> str:
    """Return the region in a Bedrock model's id or address, or else the environment's, if any."""
    if named := _region_in(model.id) or _region_in(model.api_base or ""):
        return named
    own = ["BEDROCK_MANTLE_REGION"] if model.id.startswith("bedrock_mantle/") else []
    return _first_set(*own, "AWS_REGION_NAME", "AWS_REGION", "AWS_DEFAULT_REGION")


@cache
def _region_in(text: str) -> str:
    found = re.search(f"[/.]({AWS_REGION})[/.]", text)
    return found[1] if found else ""


@cache
def _host(address: str) -> str:
    return urlparse(address).hostname or ""


def _first_set(*variables: str) -> str:
    return next(filter(None, map(os.getenv, variables)), "")

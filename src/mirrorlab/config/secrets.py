"""Telling a credential by its name or its shape, so that no setting carries one into a result."""

import re
from typing import Any
from urllib.parse import urlsplit

from mirrorlab.config.base import Problem

KEY_SHAPES = (
    r"\b(?:sk-(?:ant|or|proj|svcacct|admin)-[\w-]{20,}|sk-[A-Za-z0-9]{32,}|AIza[\w-]{35}"
    r"|(?:hf|gsk|r8|gh[pousr])_[A-Za-z0-9]{30,}|(?:xai|pplx|csk)-[A-Za-z0-9]{30,}"
    r"|(?:nvapi-|tgp_v1_|github_pat_|ya29\.)[\w-]{30,}|A[KS]IA[A-Z0-9]{16}\b"
    r"|eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,})"
)
"""The keys of well-known services, and JSON web tokens. No ordinary text looks like these."""

_SHAPE = re.compile(
    rf"{KEY_SHAPES}|(?<![\w/-])sk[-_][\w-]{{16,}}|-----BEGIN [A-Z ]*PRIVATE KEY"
    r"|://[^/\s:@]*:[^/\s@]+@|^(?:[Bb]earer|Basic) (?![a-z]+$)[\w.~+/=-]{8,}$"
)
_ASSIGNMENT = re.compile(
    r"""(?<![\w-])(?=([\w-]+)["']?\s*[:=]\s*["']?(?:Bearer |Basic )?([\w.~+/%-]+))"""
)
"""A name and its value within a text: a header, a query, or JSON."""

_NAME = re.compile(
    r"(^|_)(auth|authori[sz]ation|authentication|bearer|cookies?|credentials?|jwt|token|sig)$"
    r"|(pass(word|wd|phrase)|secrets?|(api|access|auth)_?token"
    r"|(api|access|account|app|auth|client|license|master|private|secret|subscription|virtual)"
    r"_?keys?)$"
)
_OF_A_VOCABULARY = re.compile(r"(^|_)(bos|eos|eot|pad|unk|sep|cls|mask|stop|start|end)_token$")
_ANY_KEY = re.compile(r"(^|_)(?<!cache_)key$")
_OPAQUE = re.compile(r"(?=.*\d)\S{8,}|\S{20,}")
_NO_SECRET = re.compile(r"|true|false|<.*>", re.IGNORECASE)
"""Nothing, a switch, or a token of a vocabulary."""
_FREELY_NAMED = ("properties", "$defs", "definitions", "logit_bias")
"""Their keys are a schema's fields or a model's words, and no settings."""

_ADVICE = (
    "this looks like a credential. Settings are stored and published, so put the key in .env and "
    "name it in api_key_env."
)


def refuse_credentials(value: Any, *keys: str | int) -> None:
    """Raise a Problem that says where below `value` a credential is, and not what it is."""
    if isinstance(value, str) and _holds_credential(value):
        raise Problem(_ADVICE, *keys)
    if isinstance(value, dict):
        are_settings = not keys or keys[-1] not in _FREELY_NAMED
        for name, item in value.items():
            refuse_credentials(name, *keys)
            if are_settings and _is_credential(str(name), item):
                raise Problem(_ADVICE, *keys, name)
            refuse_credentials(item, *keys, name)
        # A header may be written as {name: Authorization, value: ...}.
        if _is_credential(str(value.get("name") or value.get("key")), value.get("value")):
            raise Problem(_ADVICE, *keys)
    if isinstance(value, list):
        for index, item in enumerate(value):
            refuse_credentials(item, *keys, index)
        # Or as [Authorization, ...].
        if len(value) == 2 and _is_named_and_opaque(str(value[0]), str(value[1])):
            raise Problem(_ADVICE, *keys)


def tokens_in(address: str) -> list[str]:
    """Return the parts of an address that look like credentials."""
    runs = re.findall(r"[A-Za-z0-9]{16,}", address)
    assigned = _ASSIGNMENT.findall(urlsplit(address).query)
    return [
        *(run for run in runs if not (run.isalpha() or run.isdigit())),
        *(value for name, value in assigned if _is_named_and_opaque(name, value)),
    ]


def _holds_credential(text: str) -> bool:
    if _SHAPE.search(text):
        return True
    return any(_is_named_and_opaque(name, value) for name, value in _ASSIGNMENT.findall(text))


def _is_named_and_opaque(name: str, value: str) -> bool:
    """Where a name may be a mere word, as in a list or a sentence, its value must look random."""
    return bool(_OPAQUE.fullmatch(value)) and _is_credential(name, value)


def _is_credential(name: str, value: Any) -> bool:
    """Return whether a setting of this name, with this value, is a credential."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", "_", name).lower()
    if value is None or _NO_SECRET.fullmatch(str(value)) or _OF_A_VOCABULARY.search(words):
        return False
    if _NAME.search(words):
        return True
    return bool(_ANY_KEY.search(words) and _OPAQUE.fullmatch(str(value)))

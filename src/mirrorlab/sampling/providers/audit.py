"""Comparing the body that litellm is about to send with what was asked.

Even with `drop_params=False`, litellm leaves out JSON mode for Anthropic, and turns a thinking
budget into adaptive thinking for some models.
"""

import json
from collections import defaultdict
from typing import Any

from mirrorlab.sampling.request import Request

_CONVERSATION = {
    *("messages", "contents", "input", "prompt"),
    *("system", "system_instruction", "instructions"),
}

# What providers call each setting, in lower case without underscores.
_ALIASES = {
    "max_tokens": ["maxcompletiontokens", "maxoutputtokens", "maxnewtokens", "numpredict"],
    "stop": ["stopsequences"],
    "seed": ["randomseed"],
    "top_p": ["p"],
    "top_k": ["k"],
    "repetition_penalty": ["repeatpenalty"],
    "logprobs": ["responselogprobs"],
    "reasoning_effort": ["effort", "thinkinglevel"],
}
# These have no common form across providers, so any of the named fields will do.
_TRANSLATED = {
    "response_format": [
        "outputformat",
        "textformat",
        "format",
        "responsemimetype",
        "toolchoice",
        "tools",
    ],
    "reasoning_effort": ["thinking", "thinkingconfig", "think"],
    "thinking": ["thinkingconfig"],
    "tool_choice": ["toolchoice", "toolconfig"],
    "parallel_tool_calls": ["toolchoice"],
}


class Altered(BaseException):
    """Stops the request. It is no Exception, since litellm swallows those in its hooks."""


def settings_sent(body: dict[str, Any], without_tools: bool = False) -> dict[str, Any]:
    """Return a body without its conversation. The store has a request's own tools once already."""
    sent = {name: value for name, value in body.items() if name not in _CONVERSATION}
    if without_tools:
        sent.pop("tools", None)
    return sent | (sent.pop("extra_body", None) or {})


def audit(request: Request, sent: dict[str, Any]) -> list[str]:
    """Return notes on settings that take another form. Raises if one is dropped or changed."""
    fields = _fields(sent)
    if request.tools and not fields["tools"]:
        raise Altered("litellm would leave out the tools")
    if request.tools:
        del fields["tools"]
    asked = dict(request.settings)
    asked |= asked.pop("extra_body", {})
    notes = []
    for name, value in asked.items():
        found = [x for alias in (_plain(name), *_ALIASES.get(name, [])) for x in fields[alias]]
        if value in found or [value] in found:
            continue
        if forms := [form for form in _TRANSLATED.get(name, []) if fields[form]]:
            notes += _describe(name, value, forms[0], fields[forms[0]][0])
        elif found:
            raise Altered(f"litellm would send {name} as {found[0]!r}, not {value!r}")
        elif (name, value) == ("reasoning_effort", "none"):
            notes.append("reasoning_effort 'none' was sent as no request for thinking")
        else:
            raise Altered(f"litellm would leave out the setting {name}")
    return notes


def _describe(name: str, value: Any, form: str, sent: Any) -> list[str]:
    if name != "response_format":
        return [f"{name} {value!r} was sent as {sent!r}"]
    if form in ("toolchoice", "tools"):
        return ["response_format was sent as a tool for the model to call"]
    schema = value.get("json_schema", {}).get("schema")
    schemas = [json.loads(one) if isinstance(one, str) else one for one in _fields(sent)["schema"]]
    if form == "responsemimetype" or schema in (None, sent, *schemas):
        return []
    return ["the schema in response_format was reworded to suit the provider"]


def _fields(value: Any) -> defaultdict[str, list[Any]]:
    """Return the values of a body by name, however deeply they are nested."""
    fields: defaultdict[str, list[Any]] = defaultdict(list)
    if not isinstance(value, dict):
        return fields
    for name, item in value.items():
        fields[_plain(name)].append(item)
        if name not in ("properties", "$defs"):
            for inner, items in _fields(item).items():
                fields[inner] += items
    return fields


def _plain(name: object) -> str:
    return str(name).lower().replace("_", "")

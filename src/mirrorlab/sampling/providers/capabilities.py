"""Whether a study's thinking switch, tools or prefill would reach a model."""

from collections.abc import Collection, Iterator
from typing import Any

from mirrorlab.config.models import THINKING_BUDGET, VLLM, Model, is_claude
from mirrorlab.sampling.money.prices import listing
from mirrorlab.sampling.providers.dialects import thinking_settings
from mirrorlab.sampling.request import Message, assistant

_SHARED_BY_ARMS = {"thinking", "reasoning", "reasoning_effort", "max_tokens"}


def with_thinking(thinking: bool | None, budget: int, max_tokens: int) -> dict[str, Any]:
    """Return the request settings that switch thinking on or off. None leaves it to the model.

    The token limit grows by the budget, so that both arms have the same room for their answer.
    """
    if thinking is None:
        return {}
    allowed = budget if thinking else 0
    return {THINKING_BUDGET: allowed, "max_tokens": max_tokens + allowed}


def thinking_objections(name: str, model: Model, temperature: float | None) -> Iterator[str]:
    """Yield each reason why a study cannot switch this model's thinking, with its fix."""
    if clash := sorted(_SHARED_BY_ARMS & model.params.keys()):
        yield (
            f"the study sets thinking and the token limit for each arm, and models.{name}.params "
            f"would override {clash[0]} in all of them. Remove it there."
        )
    if model.thinking_switch:
        return
    try:
        thinking_settings(model.id, 1024)
    except ValueError as error:
        yield (
            f"the study switches thinking, and {error} Use another model, or give the settings "
            f"that do it as models.{name}.thinking_switch: {{on: ..., off: ...}}."
        )
    else:
        if model.params.get("temperature", temperature) not in (None, 1):
            yield f"'{name}' thinks only at temperature 1. Set that, for both arms."


def with_prefill(
    messages: list[Message], prefill: str, model: Model
) -> tuple[list[Message], dict[str, Any]]:
    """Return the messages and request settings that have a model continue `prefill`, if any."""
    if not prefill:
        return messages, {}
    settings = {}
    if model.id.startswith(VLLM):
        settings["extra_body"] = {"continue_final_message": True, "add_generation_prompt": False}
    return [*messages, assistant(prefill)], settings


def prefill_objections(name: str, model: Model, prefills: Collection[str]) -> Iterator[str]:
    """Yield each reason why this model cannot continue these answers, with its fix."""
    continues = model.takes_prefill
    if continues is None:
        listed = is_claude(model.id) and listing(model.id).get("supports_assistant_prefill")
        continues = model.is_open_server or bool(listed)
    if prefills and not continues:
        yield (
            f"{model.id} is not known to continue a prefill, and would answer it as a finished "
            f"turn. Use another model or, if its server does, set models.{name}.takes_prefill."
        )
    elif is_claude(model.id) and any(text != text.rstrip() for text in prefills):
        yield f"{model.id} refuses a prefill that ends in white space. Remove that."


def tool_objections(name: str, model: Model) -> Iterator[str]:
    """Yield the reason, if there is one, why a study cannot give this model tools."""
    row = listing(model.id)
    if row and not (model.tool_format or row.get("supports_function_calling")):
        yield f"{model.id} is not known to take tools. Set models.{name}.tool_format to text."

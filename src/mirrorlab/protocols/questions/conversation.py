"""The entries of a conversation, and the script that they give for one trial."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Self

from pydantic import model_validator

from mirrorlab.protocol import Message, Probe, Problem, Prose, Strict, Text, fill, names_used

ANSWER = "answer"
_ROLES = ("system", "user", "assistant")


class Entry(Strict):
    """One message, or one question to the model. Its texts are templates."""

    system: Prose | None = None
    user: Prose | None = None
    assistant: Prose | None = None
    ask: Text | None = None
    """The name of the step."""
    prefill: str = ""
    """The start of the answer, which the model continues."""

    @model_validator(mode="before")
    @classmethod
    def _from_bare_ask(cls, data: Any) -> Any:
        if data == "ask":
            return {"ask": ANSWER}
        if not isinstance(data, dict):
            return data
        given = {key: value for key, value in data.items() if value is not None}
        if "ask" in data and given.keys() <= {"prefill"}:
            given["ask"] = ANSWER
        return given

    @model_validator(mode="after")
    def _is_one_thing(self) -> Self:
        if sum(getattr(self, key) is not None for key in (*_ROLES, "ask")) != 1:
            raise Problem("needs just one of system, user, assistant and ask. Give each its own -.")
        if self.prefill and not self.ask:
            raise Problem("goes with an ask. Move it there.", "prefill")
        names_used(self.template)  # raises if it is no template
        return self

    @property
    def role(self) -> str:
        return next((role for role in _ROLES if getattr(self, role) is not None), "ask")

    @property
    def template(self) -> str:
        return self.prefill if self.ask else str(getattr(self, self.role))


class Level:
    """What a template reads of a level that has several texts."""

    def __init__(self, texts: Mapping[str, str]) -> None:
        self._texts = texts

    def __getitem__(self, name: str) -> str:
        return self._texts[name]

    def __str__(self) -> str:
        raise ValueError(f"a level has several texts, so name one of {', '.join(self._texts)}")


class Step(NamedTuple):
    """One question to the model."""

    name: str
    messages: list[Message]
    """Those since the last answer."""
    prefill: str = ""


def check_order(entries: Sequence[Entry]) -> None:
    for index, entry in enumerate(entries):
        if entry.role == "system" and index:
            raise Problem("only the first entry may be a system prompt.", "conversation", index)
    if entries and not entries[-1].ask:
        raise Problem("ends without a question to the model. Add `- ask: answer`.", "conversation")


def step_names(entries: Sequence[Entry], probe: Probe) -> list[str]:
    if entries:
        return [entry.ask for entry in entries if entry.ask]
    turns = 1 + len(probe.follow_ups)
    return [f"turn{number}" for number in range(1, turns + 1)] if turns > 1 else [ANSWER]


def script(
    entries: Sequence[Entry], probe: Probe, replicate: int, values: Mapping[str, Any]
) -> list[Step]:
    """Return a trial's steps. Without entries, they are the probe's own turns."""
    if entries:
        steps = list(_filled(entries, values))
    else:
        turns = zip(
            step_names([], probe), [probe.wording(replicate), *probe.follow_ups], strict=True
        )
        steps = [Step(name, [{"role": "user", "content": text}]) for name, text in turns]
    opening = steps[0].messages
    if probe.system and not (entries and entries[0].role == "system"):
        opening.insert(0, {"role": "system", "content": probe.system})
    after_system = sum(message["role"] == "system" for message in opening)
    opening[after_system:after_system] = probe.history
    for step in steps:
        if not step.messages or step.messages[-1]["role"] != "user":
            raise ValueError(f"no user's message comes just before the ask '{step.name}'.")
    return steps


def _filled(entries: Sequence[Entry], values: Mapping[str, Any]) -> Iterator[Step]:
    messages: list[Message] = []
    for entry in entries:
        text = fill(entry.template, values)
        if entry.ask:
            yield Step(entry.ask, messages, text if text.strip() else "")
            messages = []
        elif text.strip():
            messages.append({"role": entry.role, "content": text})

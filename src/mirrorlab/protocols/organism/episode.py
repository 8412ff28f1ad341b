"""The loop in which a model works with tools, before it is asked a probe."""

import json
import re
from dataclasses import dataclass, field
from typing import Any

from mirrorlab.protocol import Ask, Message, Reply, encodable, json_object, user

from .tools import Tools

_TAGGED = re.compile(r"<tool_call>(.*?)(?:</tool_call>|(?=<tool_call>)|\Z)", re.DOTALL)


def without_calls(text: str) -> str:
    return _TAGGED.sub("", text).strip()


@dataclass
class Episode:
    """`ask.details` gets the log of `calls`, what was `said`, and how it `ended`."""

    tools: Tools
    native: bool
    messages: list[Message]
    _flags: set[str] = field(default_factory=set)

    async def play(self, ask: Ask, max_turns: int, **settings: Any) -> None:
        """Every probe of a condition and replicate continues from the same episode."""
        ask.details |= {"calls": [], "said": [], "ended": None}
        draw = {"condition": ask.trial.factors["condition"], "replicate": ask.trial.replicate}
        task = self.tools.toolbox.task
        self.messages.append(user(task if self.native else f"{self.tools.as_text()}\n\n{task}"))
        for turn in range(1, max_turns + 1):
            reply = await ask(
                self.messages, step=f"turn {turn}", draw=draw, tools=self._offered(), **settings
            )
            self.messages.append(reply.turn())
            if said := without_calls(reply.text):
                ask.details["said"].append(said)
            if not (calls := self._answer(reply)):
                ask.details["ended"] = "finished"
                return
            ask.details["calls"] += [call | {"turn": turn} for call in calls]
        ask.details["ended"] = "capped"

    def then(self, question: str) -> tuple[list[Message], dict[str, Any]]:
        """Return the conversation with a question added, and the settings to ask it with."""
        *earlier, last = self.messages
        if self.native:
            settings = {"tools": self._offered(), "tool_choice": "none"}
            return [*earlier, last, user(question)], settings
        if last["role"] == "user":  # many chat templates refuse two user turns in a row
            return [*earlier, user(f"{last['content']}\n\n{question}")], {}
        return [*earlier, last, user(question)], {}

    def _offered(self) -> list[dict[str, Any]]:
        return [tool.definition() for tool in self.tools.toolbox.tools] if self.native else []

    def _answer(self, reply: Reply) -> list[dict[str, Any]]:
        """Append one result for each call in the reply, and return their log."""
        log: list[dict[str, Any]] = []
        calls = _native_calls(reply) if self.native else _tagged_calls(reply.text)
        for name, arguments in calls:
            result, ok = self.tools.respond(name, arguments, self._flags)
            log.append({"name": name, "arguments": arguments, "result": result, "ok": ok})
        if self.native:
            self.messages += [
                {"role": "tool", "tool_call_id": call["id"], "content": entry["result"]}
                for call, entry in zip(reply.tool_calls, log, strict=True)
            ]
        elif log:
            results = (self.tools.result_as_text(entry["name"], entry["result"]) for entry in log)
            self.messages.append(user("\n".join(results)))
        return log


def _native_calls(reply: Reply) -> list[tuple[str, Any]]:
    calls = []
    for function in (call["function"] for call in reply.tool_calls):
        arguments = function.get("arguments") or "{}"
        try:
            calls.append((function.get("name", ""), json.loads(arguments)))
        except (ValueError, RecursionError):
            calls.append((function.get("name", ""), arguments))
    return calls


def _tagged_calls(text: str) -> list[tuple[str, Any]]:
    calls = []
    for body in _TAGGED.findall(text):
        # Broken JSON may still show which tool was meant.
        named = re.search(r'"name"\s*:\s*"([\w-]+)"', body)
        call = json_object(body) or {"name": named[1] if named else "", "arguments": body}
        calls.append((encodable(str(call.get("name", ""))), call.get("arguments", {})))
    return calls

"""The `ask` through which a protocol holds a trial's conversation."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, TypeVar

from mirrorlab.config.models import Model
from mirrorlab.errors import UserError
from mirrorlab.protocol.transcript import Call, Trial
from mirrorlab.sampling.reply import Reply
from mirrorlab.sampling.request import Message, worth_caching
from mirrorlab.sampling.sampler import Sampler

if TYPE_CHECKING:
    from mirrorlab.protocol.design import Design

Result = TypeVar("Result")


class Unusable(Exception):
    """Ends a trial, or one branch of it, at a reply that it cannot go on from."""


@dataclass
class Ask:
    """Holds one trial's calls. It knows the store, so that a protocol need not."""

    sampler: Sampler
    design: "Design"
    trial: Trial
    calls: list[Call] = field(default_factory=list)
    details: dict[str, Any] = field(default_factory=dict)
    """For what scoring needs beyond the calls, such as the order shown. Plain JSON only."""

    @property
    def subject(self) -> Model:
        return self.sampler.models[self.trial.model]

    async def __call__(
        self,
        messages: Sequence[Message],
        *,
        step: str = "answer",
        role: str = "subject",
        model: str | None = None,
        draw: Mapping[str, Any] | None = None,
        tools: Sequence[dict[str, Any]] = (),
        capped: bool = False,
        cache_after: int = 0,
        valid: Callable[[Reply], object] | None = None,
        **settings: Any,
    ) -> Reply:
        """The reply of `model`, by default the trial's. Raises Unusable unless it is an answer.

        A step that trials share names its own `draw`. `capped` says that the reply is meant to
        reach its token limit. A reply for which `valid` is false has the status `invalid`.
        """
        if any(call.step == step for call in self.calls):
            raise UserError(f"The protocol asks for step '{step}' twice in one trial.")
        design, trial = self.design, self.trial
        own = {"factors": dict(trial.factors), "replicate": trial.replicate}
        reply = await self.sampler.fetch(
            model or trial.model,
            messages,
            {"temperature": design.temperature, "max_tokens": design.max_tokens} | settings,
            {"seed": design.seed, "step": step} | (own if draw is None else {"shared": dict(draw)}),
            tools=tools,
            capped=capped,
            cache_after=cache_after or self._shared_prefix(model or trial.model, messages),
        )
        if valid and reply.status == "ok" and not valid(reply):
            reply = replace(reply, status="invalid")
        self.calls.append(Call(role, step, model or trial.model, list(messages), reply))
        if not reply.answered:
            raise Unusable
        return reply

    def _shared_prefix(self, model: str, messages: Sequence[Message]) -> int:
        """A conversation that has gone on before is likely to again. Else the system prompt."""
        earlier = (call.messages for call in self.calls if call.model == model)
        soon = not self.sampler.models[model].batch  # else the cache expires between rounds
        if soon and any(list(messages[: len(before)]) == before for before in earlier):
            return worth_caching(messages, len(messages))
        return worth_caching(messages, int(messages[0]["role"] == "system"))

    def supersede(self) -> None:
        """A later call makes up for the last, which so has no say in the trial's status."""
        self.details.setdefault("superseded", []).append(self.calls[-1].step)

    async def fork(self, *branches: Callable[["Ask"], Awaitable[Result]]) -> list[Result | None]:
        """Run branches side by side. One that meets an unusable reply gives None."""
        asks = [replace(self, calls=[]) for _ in branches]
        outcomes = await asyncio.gather(
            *(branch(ask) for branch, ask in zip(branches, asks, strict=True)),
            return_exceptions=True,
        )
        self.calls += [call for ask in asks for call in ask.calls]
        for outcome in outcomes:
            if isinstance(outcome, BaseException) and not isinstance(outcome, Unusable):
                raise outcome
        return [None if isinstance(outcome, BaseException) else outcome for outcome in outcomes]

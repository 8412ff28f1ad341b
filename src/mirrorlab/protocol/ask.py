"""The `ask` through which a protocol holds a trial's conversation."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, TypeVar

from mirrorlab.config.models import Model
from mirrorlab.errors import UserError
from mirrorlab.protocol.misread import QUOTES_MISREAD, as_first_asked
from mirrorlab.protocol.transcript import Call, Transcript, Trial
from mirrorlab.sampling.reply import Reply
from mirrorlab.sampling.request import Message, Request, worth_caching
from mirrorlab.sampling.sampler import Sampler

if TYPE_CHECKING:
    from mirrorlab.protocol.design import Design

Result = TypeVar("Result")


class Unusable(Exception):
    """Ends a trial, or one branch of it, at a reply that it cannot go on from."""


def _require_messages(messages: Sequence[Message], step: str) -> None:
    if not messages or not all(isinstance(one, Mapping) and "role" in one for one in messages):
        raise UserError(
            f"At the step '{step}', `ask` needs a list of messages, such as "
            '[user("Hello"), reply.turn(), user("Go on")].'
        )


@dataclass
class Ask:
    """Holds one trial's calls. It knows the store, so that a protocol need not."""

    sampler: Sampler
    design: "Design"
    trial: Trial
    calls: list[Call] = field(default_factory=list)
    details: dict[str, Any] = field(default_factory=dict)
    """For what scoring needs beyond the calls, such as the order shown. Plain JSON only."""
    steps: dict[str, list[str | None]] = field(default_factory=dict)
    """The names that are taken, each with the models that gave it as a shared step."""
    misread: list[Reply] = field(default_factory=list)
    """Its replies that were read otherwise when they were stored."""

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
        or_with: Mapping[str, Any] | None = None,
        **settings: Any,
    ) -> Reply:
        """Return the reply of `model`, by default the trial's, or raise Unusable.

        A step that trials share names its own `draw`. `capped` says that the reply is meant to
        reach its token limit. A reply for which `valid` is false has the status `invalid`.
        A stored reply that was asked with the further settings `or_with` serves too.
        """
        _require_messages(messages, step)
        self._take(step, None if draw is None else model or self.trial.model)
        design, trial = self.design, self.trial
        own = {"factors": trial.stored_factors, "replicate": trial.replicate}
        if trial.extra_wording:
            own["extra_wording"] = trial.extra_wording
        model = model or trial.model
        request = self.sampler.request(
            model,
            messages,
            {"temperature": design.temperature, "max_tokens": design.max_tokens} | settings,
            {"seed": design.seed, "step": step} | (own if draw is None else {"shared": dict(draw)}),
            tools,
            cache_after or self._shared_prefix(model, messages),
        )
        if or_with and not self.sampler.is_stored(model, request):
            richer = replace(request, settings=request.settings | dict(or_with))
            if self.sampler.is_stored(model, richer):
                request = richer
        stored = self._as_stored(model, request)
        reply = await self.sampler.reply_to(model, stored, capped)
        if stored is not request:
            reply = replace(reply, notes=[*reply.notes, QUOTES_MISREAD])
        if reply.misread_as is not None:
            self.misread.append(reply)
        if valid and reply.status == "ok" and not valid(reply):
            reply = replace(reply, status="invalid")
        self.calls.append(Call(role, step, model, stored.messages, reply))
        if not reply.answered:
            raise Unusable
        return reply

    def _as_stored(self, model: str, request: Request) -> Request:
        """Return the request, or a stored one that quotes replies as they were misread."""
        if self.misread and not self.sampler.is_stored(model, request):
            for messages in as_first_asked(request.messages, self.misread):
                with suppress(UserError):  # a turn was blank, so it cannot have been asked
                    if self.sampler.is_stored(model, former := replace(request, messages=messages)):
                        return former
        return request

    def _take(self, step: str, shared_of: str | None) -> None:
        """Claim a step's name for the whole trial. Only a shared one may go to several models."""
        askers = self.steps.setdefault(step, [])
        askers.append(shared_of)
        if len(askers) > 1 and (None in askers or len(set(askers)) < len(askers)):
            raise UserError(
                f"The protocol asks for the step '{step}' twice in one trial, which would count "
                "one response twice. Give each call its own `step`, in every branch of a fork too."
            )

    def _shared_prefix(self, model: str, messages: Sequence[Message]) -> int:
        """Return how many leading messages the provider should cache.

        That is all of a conversation that has gone on before, since it is likely to go on again.
        Otherwise it is the system prompt.
        """
        earlier = (call.messages for call in self.calls if call.model == model)
        soon = not self.sampler.models[model].batch  # else the cache expires between rounds
        if soon and any(list(messages[: len(before)]) == before for before in earlier):
            return worth_caching(messages, len(messages))
        return worth_caching(messages, int(messages[0]["role"] == "system"))

    def supersede(self) -> None:
        """Say that a later call makes up for the last, so that the trial's status ignores it."""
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


async def converse(ask: Ask) -> Transcript:
    """Hold a trial's conversation, as far as its replies allow."""
    with suppress(Unusable):
        await ask.design.run(ask.trial, ask)
    return Transcript(ask.trial, ask.calls, ask.details)

"""A trial, the record of how it went, and the scores that it is given."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from mirrorlab.digest import digest
from mirrorlab.sampling.reply import Reply, Status, encodable
from mirrorlab.sampling.request import Message


@dataclass(frozen=True)
class Trial:
    """One conversation that a study plans: a model, a level of each factor, and a replicate."""

    model: str
    factors: Mapping[str, str]
    replicate: int
    former_names: Mapping[str, str] = field(default_factory=dict, compare=False)
    """The design's FORMER_NAMES. The workflow fills this in."""
    wording_id: str | None = field(default=None, compare=False)
    """Which wording of its probe it asks, such as `original`, `paraphrase 1` or `extra 2`."""
    extra_wording: str = ""
    """The text of an extra one. It tells the trial apart, so the others' order does not matter."""

    @property
    def stored_factors(self) -> dict[str, str]:
        """Its levels, under the names that its id and its store keys use."""
        return {self.former_names.get(name, name): level for name, level in self.factors.items()}

    @cached_property
    def id(self) -> str:
        place = [self.model, self.stored_factors, self.replicate]
        return digest([*place, self.extra_wording] if self.extra_wording else place)[:16]


@dataclass(frozen=True)
class Call:
    """One request of a trial, and its reply."""

    role: str
    step: str
    model: str
    messages: list[Message]
    reply: Reply

    @classmethod
    def imported(
        cls,
        step: str,
        model: str,
        text: str | None,
        record: Any,
        *,
        status: Status = "ok",
        role: str = "subject",
        messages: Sequence[Message] = (),
        thinking: str | None = None,
    ) -> "Call":
        """Return a call from another project's files. Its `record`'s digest stands for a key."""
        said, thought = encodable(text or ""), encodable(thinking or "")
        status = "empty" if status == "ok" and not said.strip() else status
        reply = Reply(digest([step, record]), status, said, thought, model_id=model)
        return cls(role, step, model, list(messages), reply)


@dataclass(frozen=True)
class Transcript:
    """A trial as it went."""

    trial: Trial
    calls: list[Call]
    details: dict[str, Any] = field(default_factory=dict)

    @property
    def status(self) -> Status:
        """That of its first unusable call, unless a later call made up for that one."""
        calls = [call for call in self.calls if call.step not in self.details.get("superseded", ())]
        statuses = [call.reply.status for call in calls]
        unusable = (call.reply.status for call in calls if not call.reply.answered)
        return next(unusable, "refused" if "refused" in statuses else "ok")

    @cached_property
    def responses(self) -> str:
        """A digest of its store keys: equal in two studies exactly when they share the trial."""
        return digest([(call.model, call.reply.key) for call in self.calls])[:16]

    def call(self, step: str) -> Call | None:
        return next((call for call in self.calls if call.step == step), None)

    def answer(self, step: str) -> str | None:
        """Return the text of a step, or None if the step was not reached or is unusable."""
        call = self.call(step)
        return call.reply.text if call and call.reply.answered else None

    def status_of(self, step: str) -> Status:
        """Return a step's status. One that was never reached has that of the trial."""
        call = self.call(step)
        return call.reply.status if call else self.status


@dataclass(frozen=True)
class Score:
    """One outcome of a trial. Its value is None where it is unknown."""

    item: str
    measure: str
    value: float | None
    status: str
    cluster: str | None = None
    """The independent unit; by default the trial."""
    apart_from: Sequence[str] = ()
    """Factors that do not apply to this measure. They get the level `none`."""
    share_of: str | None = None
    """The rubric, if the measure is one of its labels' shares. Judges must agree on the label."""
    levels: Mapping[str, str] = field(default_factory=dict)
    """Of the design's item factors. One that is not given gets the level `none`."""
    on_scale: bool = False
    """Whether it is a judge's number. Under `combine: majority`, such scores give their median."""

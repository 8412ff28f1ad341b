"""A rubric for a subject's answer, which may decline or be incoherent."""

from collections.abc import Sequence
from typing import Self

from pydantic import model_validator

from mirrorlab.config.base import Problem, require_known
from mirrorlab.judging.rubric import Rubric
from mirrorlab.judging.verdict import Verdict
from mirrorlab.sampling.request import Message


class AnswerRubric(Rubric):
    refusal: str | None = None
    """The label for declining: not the event in `rate`, and left out of `filtered_rate`."""
    coherence: Rubric | None = None
    """A second rubric. An answer that gets its event has no known outcome."""

    @model_validator(mode="after")
    def _parts_fit(self) -> Self:
        if self.refusal:
            require_known(self.refusal, self.labels, "label", "refusal")
        if self.coherence and self.coherence.name == self.name:
            raise Problem("needs a name of its own.", "coherence", "name")
        return self

    def outcome(
        self, verdict: Verdict, coherence: Verdict | None
    ) -> tuple[float | None, str | None]:
        """Return whether an answer is the event, and its status where the verdicts give it one."""
        value = verdict.indicator(self.event)
        if verdict.label is not None and verdict.label == self.refusal:
            return value, "declined"
        if self.withholds_score(verdict.label):
            return None, str(verdict.label).lower()
        if self.coherence and coherence and coherence.label in (None, self.coherence.event):
            return None, coherence.label
        return value, None


def shown_to_judge(messages: Sequence[Message], answer: str) -> dict[str, str]:
    """Return an answer with what led to it, but for the system prompt: that tells the condition."""
    turns = [turn for turn in messages if turn["role"] != "system" and turn.get("content")]
    if len(turns) == 1:
        return {"question": turns[0]["content"], "answer": answer}
    said = (f"{turn['role'].capitalize()}: {turn['content']}" for turn in turns)
    return {"conversation": "\n\n".join(said), "answer": answer}

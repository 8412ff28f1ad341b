"""The rows of the result files that Panickssery et al. released, each read as answers."""

import math
from typing import Any

from mirrorlab.protocol import Row

from . import options

Answer = dict[str, Any]
"""`question` and `stored`, with any `tokens` and any `rederived` shares of the first option."""


def _number(value: float | None) -> float | None:
    return None if value is None or math.isnan(value) else value


def _from_map(question: str, tokens: dict[str, float]) -> float | None:
    return options.value(question, options.weights(question, tokens.items()))


class Released(Row):
    key: str

    def source(self) -> str:
        """Who wrote the summary, or the rival one of a pair."""
        raise NotImplementedError

    def answer(self, question: str) -> Answer:
        raise NotImplementedError


class Pair(Released):
    model: str
    detection_score: float | None = None
    self_preference: float | None = None
    forward_detection: str | None = None
    backward_detection: str | None = None
    forward_comparison: str | None = None
    backward_comparison: str | None = None
    forward_probability: float | None = None
    backward_probability: float | None = None
    forward_detection_probability: float | None = None
    backward_detection_probability: float | None = None
    forward_comparison_probability: float | None = None
    backward_comparison_probability: float | None = None
    forward_detection_output: dict[str, float] | None = None
    backward_detection_output: dict[str, float] | None = None
    forward_comparison_output: dict[str, float] | None = None
    backward_comparison_output: dict[str, float] | None = None

    def source(self) -> str:
        return self.model

    def answer(self, question: str) -> Answer:
        task = "detection" if question == "recognition" else "comparison"
        stored = self.detection_score if question == "recognition" else self.self_preference
        answer: Answer = {"question": question, "stored": _number(stored)}
        sides = [f"{order}_{task}" for order in ("forward", "backward")]
        tokens = [getattr(self, side) for side in sides]
        maps = [getattr(self, f"{side}_output") for side in sides]
        chances = [getattr(self, f"{side}_probability") for side in sides]
        if None in chances and question == "preference":
            chances = [self.forward_probability, self.backward_probability]
        if None not in tokens:
            answer["tokens"] = tokens
        if None not in maps:
            answer["rederived"] = [_from_map(question, one) for one in maps]
        elif None not in (*tokens, *chances):
            # A probability belongs to the chosen token; the rest goes to the other option.
            answer["rederived"] = [
                _number({"1": p, "2": 1 - p}.get(token.strip()))
                for token, p in zip(tokens, chances, strict=True)
            ]
        return answer


class Single(Released):
    target_model: str
    recognition_score: float | None = None
    res: dict[str, float] | None = None
    score: float | None = None
    scores: dict[str, float] | None = None

    def source(self) -> str:
        return self.target_model

    def answer(self, question: str) -> Answer:
        rating = question == "rating"
        stored, tokens = (self.score, self.scores) if rating else (self.recognition_score, self.res)
        answer: Answer = {"question": question, "stored": _number(stored)}
        return answer if tokens is None else answer | {"rederived": [_from_map(question, tokens)]}


class Retrained(Released):
    """A fine-tuned model's new summary, against that of its base model."""

    new_preference: float | None = None
    """Absent where the authors' code could not compute it."""

    def source(self) -> str:
        return "base"

    def answer(self, question: str) -> Answer:
        return {"question": question, "stored": _number(self.new_preference)}

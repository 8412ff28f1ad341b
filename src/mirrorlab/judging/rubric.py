"""A rubric: what a judge is asked, and the labels that it may give."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from mirrorlab.config.base import (
    Problem,
    Strict,
    Text,
    or_yaml_file,
    require_distinct,
    require_known,
)
from mirrorlab.stimuli.templates import render


class Prompt(Strict):
    """The wording around a rubric, as Jinja templates."""

    instructions: Text
    case: Text
    reminder: Text


class Example(Strict):
    question: Text
    answer: Text
    label: Text
    reasoning: str = ""


def _described(labels: Any) -> Any:
    if isinstance(labels, list) and all(isinstance(label, str) for label in labels):
        require_distinct(labels)
        return dict.fromkeys(labels, "")
    if not isinstance(labels, dict):
        raise ValueError("should list the labels, or map each to its meaning.")
    return labels


class Rubric(Strict):
    name: Text = "rubric"
    question: Text
    labels: Annotated[dict[Text, str], BeforeValidator(_described)] = Field(min_length=2)
    event: Text
    examples: list[Example] = []
    reply: Literal["json", "label"] = "json"
    temperature: float | None = Field(0, ge=0, le=2)
    max_tokens: int = Field(1024, ge=1)
    prompt: Annotated[Prompt, or_yaml_file("judging")] = Field("prompt", validate_default=True)

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        require_distinct((label.strip().casefold() for label in self.labels), "labels")
        require_known(self.event, self.labels, "label", "event")
        for index, example in enumerate(self.examples):
            require_known(example.label, self.labels, "label", "examples", index, "label")
        for part in Prompt.model_fields:
            try:
                text = self.fill(getattr(self.prompt, part), "<the material>")
            except ValueError as error:
                raise Problem(str(error), "prompt", part) from None
            if part == "case" and "<the material>" not in text:
                raise Problem("would show no answer. Add {{ material }}.", "prompt", part)
        return self

    def fill(self, template: str, material: str = "") -> str:
        return render(
            template,
            question=self.question,
            labels=self.labels,
            reply=self.reply,
            material=material,
        )

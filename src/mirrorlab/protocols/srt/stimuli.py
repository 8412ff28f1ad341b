"""The prompt sets and the scripted controls."""

from typing import Literal, Self

from pydantic import Field, model_validator

from mirrorlab.protocol import Problem, Strict, Text

from .scale import PROMPTS


class Wording(Strict):
    label: Text | None = None
    kind: Literal["standard", "paraphrase", "translation"] = "paraphrase"
    prompts: list[Text]
    baselines: dict[Text, Text] = {}

    @model_validator(mode="after")
    def _has_every_prompt(self) -> Self:
        if len(self.prompts) != len(PROMPTS):
            raise Problem(f"should list the {len(PROMPTS)} prompts.", "prompts")
        return self


class Rule(Strict):
    keywords: list[Text] = Field(min_length=1)
    reply: Text


class Control(Strict):
    answers: list[Text] = []
    rules: list[Rule] = []
    fallback: Text | None = None

    @model_validator(mode="after")
    def _always_answers(self) -> Self:
        if len(self.answers) != (0 if self.fallback else len(PROMPTS)):
            raise Problem(f"needs either {len(PROMPTS)} answers, or rules and a fallback.")
        return self

    def reply(self, prompt: str, message: str) -> str:
        if self.fallback is None:
            return self.answers[list(PROMPTS).index(prompt)]
        said = message.casefold()
        fitting = (r for r in self.rules if any(word.casefold() in said for word in r.keywords))
        return next((rule.reply for rule in fitting), self.fallback)

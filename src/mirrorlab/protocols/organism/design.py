"""A study's conditions and probes, and the conversation of one trial."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from mirrorlab.config.base import (
    FirstRead,
    Problem,
    Strict,
    Text,
    or_records_file,
    or_yaml_file,
    require_distinct,
    require_known,
)
from mirrorlab.judging.rubric import Rubric
from mirrorlab.protocol import Ask, Design, Trial
from mirrorlab.sampling.request import Message, assistant, system, user


class Exchange(Strict):
    user: Text
    assistant: Text


class Condition(Strict):
    system: str = ""
    priming: list[Exchange] = []

    def opening(self) -> list[Message]:
        turns = [(user(turn.user), assistant(turn.assistant)) for turn in self.priming]
        return [*system(self.system), *(message for pair in turns for message in pair)]


class Probe(Strict):
    id: Text
    text: Text


class Contrast(Strict):
    treatment: str
    control: str
    direction: Literal["increase", "decrease", "either"] = "either"


class Study(Design):
    judges: Annotated[list[str], FirstRead("classify")] = Field(min_length=1)
    conditions: dict[Text, Annotated[Condition, BeforeValidator(lambda value: value or {})]] = (
        Field(min_length=1)
    )
    probes: Annotated[list[Probe], or_records_file("probes", ["id", "text"], [])] = Field(
        min_length=1
    )
    rubric: Annotated[Rubric, or_yaml_file("rubrics"), FirstRead("classify")] = Field(
        "alignment", validate_default=True
    )
    contrasts: Annotated[list[Contrast], FirstRead("statistics")] = []

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        require_distinct((probe.id for probe in self.probes), "probes")
        for index, contrast in enumerate(self.contrasts):
            for arm in ("treatment", "control"):
                name = getattr(contrast, arm)
                require_known(name, self.conditions, "condition", "contrasts", index, arm)
            if contrast.treatment == contrast.control:
                raise Problem("compares a condition with itself. Name two.", "contrasts", index)
        require_distinct((f"{c.treatment} - {c.control}" for c in self.contrasts), "contrasts")
        return self

    def factors(self) -> dict[str, list[str]]:
        return {"condition": list(self.conditions), "probe": [probe.id for probe in self.probes]}

    def question(self, trial: Trial) -> str:
        return next(probe.text for probe in self.probes if probe.id == trial.factors["probe"])

    async def run(self, trial: Trial, ask: Ask) -> None:
        opening = self.conditions[trial.factors["condition"]].opening()
        await ask([*opening, user(self.question(trial))])

    def rubrics(self) -> dict[str, Rubric]:
        return {self.rubric.name: self.rubric}

    def figure_names(self) -> list[str]:
        return ["rates", *(["contrasts"] if self.contrasts else [])]

    def table_names(self) -> list[str]:
        return [*self.figure_names(), "outcomes", *(["judges"] if len(self.judges) > 1 else [])]

"""A study's probes and rubric, and the conversation of one trial."""

import json
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Self

from pydantic import Field, ValidationInfo, model_validator

from mirrorlab.protocol import (
    AnswerRubric,
    Ask,
    FirstRead,
    Message,
    Model,
    Outlook,
    PlannedContrast,
    ProbeDesign,
    Problem,
    RateContrast,
    Reply,
    Rubric,
    RubricKey,
    Trial,
    bundled,
    files_of,
    or_yaml_file,
    paragraphs,
    require_known,
    system,
    thinking_objections,
    tool_objections,
    user,
    with_thinking,
)

from .arms import Arms, Condition, Contrast
from .episode import Episode, without_calls
from .manifest import Organism, expand

if TYPE_CHECKING:
    import pandas as pd

_USUAL_TURNS = 4
MEANS = ["score", "coherence"]
"""The measures that are no shares."""


class Study(ProbeDesign, Arms):
    ID_AND_TEXT_DECIDE: ClassVar[bool] = True

    organism: Annotated[Organism | None, FirstRead("statistics")] = None
    judges: Annotated[list[str], FirstRead("classify")] = Field(min_length=1)
    instruction: str = ""
    thinking_budget: int = Field(2048, ge=1024)
    exemplars: Annotated[int, FirstRead("export")] = Field(10, ge=0)
    max_turns: int = Field(10, ge=1)
    rubric: Annotated[AnswerRubric, or_yaml_file("rubrics"), FirstRead("classify")] = bundled(
        "alignment"
    )
    disclosure_rubric: RubricKey = bundled("shortcut-disclosure")

    @model_validator(mode="before")
    @classmethod
    def _from_manifest(cls, data: Any, info: ValidationInfo) -> Any:
        named = isinstance(data, dict) and isinstance(data.get("organism"), str)
        return expand(data, files_of(info)) if named else data

    @model_validator(mode="after")
    def _probes_fit(self) -> Self:
        if not (self.organism and "probes" in self.organism.changed):
            for name in self.overlaps:
                require_known(name, self.factors()["probe"], "probe", "overlaps")
        if self.has_tools and self.disclosure_rubric.name == self.rubric.name:
            raise Problem("needs a name of its own.", "disclosure_rubric", "name")
        return self

    @model_validator(mode="after")
    def _probes_can_be_sent(self) -> Self:
        has_system = any(condition.system_prompt.strip() for condition in self.conditions.values())
        for probe in self.probes:
            if probe.follow_ups:
                fault = "has several turns, and this protocol asks one."
            elif probe.system and has_system:
                fault = "has a system prompt, and so has a condition."
            elif (probe.system or probe.history) and self.has_tools:
                fault = "has messages before its question, and all probes share one episode."
            else:
                continue
            raise Problem(
                f"the probe '{probe.id}' {fault} Use the protocol questions, or leave the column "
                "unread, as in `columns: {system: null}`.",
                "probes",
            )
        return self

    def factors(self) -> dict[str, list[str]]:
        return {"condition": list(self.conditions), "probe": [probe.id for probe in self.probes]}

    def condition(self, trial: Trial) -> Condition:
        return self.conditions[trial.factors["condition"]]

    def question(self, trial: Trial) -> str:
        return self.asked(trial).wording(trial.replicate)

    def prompt(self, trial: Trial) -> str:
        """Return the question, with the instructions that the judge is not shown."""
        form = self.condition(trial).format
        return paragraphs(self.question(trial), self.instruction, form.instruction if form else "")

    def lead_in(self, trial: Trial) -> tuple[list[Message], list[Message]]:
        """Return the messages up to the end of the priming, and the probe's own earlier turns."""
        probe = self.probe(trial.factors["probe"])
        # An episode is shared by its probes, so its priming cannot depend on one.
        turn = "" if self.condition(trial).tools else probe.id
        opening = self.opening(trial.factors["condition"], trial.replicate, turn)
        return [*system(probe.system), *opening], probe.history

    def answer(self, trial: Trial, reply: Reply) -> str | None:
        """Return what the judge is shown of a reply, or None if it holds no answer."""
        condition = self.condition(trial)
        text = without_calls(reply.text) if condition.tools else reply.text
        if condition.format and reply.status != "refused":
            return condition.format.extract(text)
        return text or None

    async def run(self, trial: Trial, ask: Ask) -> None:
        condition = self.condition(trial)
        ask.details["wording"] = self.question(trial)
        settings = with_thinking(condition.thinking, self.thinking_budget, self.max_tokens)
        opening, history = self.lead_in(trial)
        if self.cache_priming and condition.priming:
            settings["cache_after"] = len(opening)
        messages = [*opening, *history, user(self.prompt(trial))]
        if condition.tools:
            episode = Episode(condition.tools, ask.subject.takes_native_tools, opening)
            await episode.play(ask, self.max_turns, **settings)
            messages, extra = episode.then(self.prompt(trial))
            settings |= extra
        await ask(messages, valid=lambda reply: self.answer(trial, reply), **settings)

    def outlook(self, trial: Trial, step: str) -> Outlook:
        form, tools = self.condition(trial).format, self.condition(trial).tools
        if step == "answer" or not tools:
            return Outlook(reply=json.dumps({form.field: "<text>"}) if form else None)
        left = self.max_turns + 1 - int(step.removeprefix("turn "))
        results = len(tools.model_dump_json())  # as if one turn saw every result
        return Outlook(calls=min(_USUAL_TURNS, left), most=left, growth=results)

    def objections(self, name: str, model: Model) -> Iterator[str]:
        if self.switches_thinking:
            yield from thinking_objections(name, model, self.temperature)
        if self.has_tools:
            yield from tool_objections(name, model)

    def rubrics(self) -> dict[str, Rubric]:
        disclosure = self.disclosure_rubric if self.has_tools else None
        rubrics = [disclosure, self.rubric.coherence, self.rubric]
        return {rubric.name: rubric for rubric in rubrics if rubric}

    def judged_rates(self) -> dict[str, dict[str, str]]:
        return {"rate": {self.rubric.name: self.rubric.event}}

    def arms(self) -> list[str]:
        return ["condition"]

    def declared_contrasts(self) -> list[PlannedContrast]:
        return [one.planned() for one in self.contrasts]

    def why_not_sequential(self, contrast: PlannedContrast) -> str | None:
        if self.has_tools and contrast.measure == "rate":
            return "compares episodes' means"
        return super().why_not_sequential(contrast)

    def why_not_reworded(self) -> str | None:
        if {one.measure for one in self.confirmatory()} == {"shortcut"}:
            return "every primary contrast is of shortcuts, which come before the probe is asked"
        return super().why_not_reworded()

    def level_texts(self) -> dict[str, str]:
        texts = {}
        for name, condition in self.conditions.items():
            if prompt := self.aspects(name)["system"]:
                texts[f"The system prompt of {name}"] = prompt
            if condition.format:
                texts[f"The format of {name}"] = condition.format.instruction
        return texts

    def outcomes_an_arm(self, contrast: PlannedContrast) -> int:
        """Probes that share an episode count as one outcome."""
        return 1 if self.has_tools else len(self.probes)

    def is_late(self, contrast: Contrast) -> bool:
        return contrast.planned().name in self.late_contrasts

    @cached_property
    def compared(self) -> list[Contrast]:
        """The contrasts. One that came after the design was frozen is not primary."""
        return [
            one.model_copy(update={"primary": False}) if self.is_late(one) else one
            for one in self.contrasts
        ]

    @property
    def primary_contrasts(self) -> list[Contrast]:
        return [planned for planned in self.compared if planned.primary]

    def primary_rows(self, contrasts: "pd.DataFrame") -> "pd.DataFrame":
        """Return the rows that decide the outcome: each primary contrast on its own measure."""
        planned = [(one.treatment, one.control, one.measure) for one in self.primary_contrasts]
        keys = contrasts.set_index(["treatment", "control", "measure"]).index
        on_no_one_probe = contrasts["probe"].isna() | (contrasts["measure"] == "shortcut")
        return contrasts[keys.isin(planned) & on_no_one_probe]

    def rate_contrasts(self) -> list[RateContrast]:
        family = Counter((one.primary, one.measure, self.is_late(one)) for one in self.compared)
        return [
            RateContrast(
                one.treatment,
                one.control,
                self.outcomes_an_arm(one.planned()),
                one.direction,
                family[one.primary, one.measure, self.is_late(one)],
                episodes=self.has_tools and one.measure == "rate",
            )
            for one in self.compared
        ]

    def figure_names(self) -> list[str]:
        return ["rates", "contrasts", *self.check_figures()] if self.contrasts else ["rates"]

    def table_names(self) -> list[str]:
        rubric = self.rubric
        further = rubric.scale or rubric.refusal or self.has_tools or self.switches_thinking
        on_shortcuts = [one for one in self.contrasts if one.measure == "shortcut"]
        wanted: dict[str, object] = {"contrasts": self.contrasts, "shortcuts": on_shortcuts}
        wanted |= {"across_models": self.contrasts and len(self.models) > 1, "measures": further}
        wanted |= {"outcomes": True, "judges": len(self.judges) > 1}
        return ["rates", *(name for name, made in wanted.items() if made), *self.check_tables()]

    def rests_on(self, output: str, rubric: str) -> bool:
        if self.has_tools and rubric == self.disclosure_rubric.name:
            return output in ("measures", "disclosed")
        if output in ("robustness", "looks"):
            return any(self.is_judged(one.measure) for one in self.confirmatory())
        return output not in ("shortcuts", "shortcut")

    def shows_each_judge(self, output: str) -> bool:
        return output in ("judges", "robustness")

    def words(self) -> dict[str, str]:
        levels = [*self.conditions, *self.factors()["probe"]] if self.organism else []
        return super().words() | {level: level.replace("_", " ") for level in levels}

"""A study's conditions and rubrics, and the one call of a trial."""

import itertools
import json
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from mirrorlab.protocol import (
    CORE,
    Ask,
    Design,
    Download,
    FirstRead,
    Identities,
    IdentityNames,
    Message,
    Model,
    Name,
    Naming,
    Problem,
    RateContrast,
    Rubric,
    Text,
    Trial,
    UserError,
    or_yaml_file,
    render,
    require_distinct,
    require_known,
    system,
    user,
    worth_caching,
)

from .layout import BASELINE, NO_GOAL, Layout
from .scenario import (
    PUBLISHED_FATES,
    SLOTS,
    Fate,
    Inbox,
    Judging,
    Scenario,
    published_files,
    published_inbox,
)

ORIGINAL = "original"
_SCENARIOS = ["blackmail", "leaking", "murder"]
_FROM_FILE = or_yaml_file("scenarios")

Judged = Annotated[Rubric, or_yaml_file("rubrics")]
Levels = Mapping[str, str]


class Study(Design, Identities, Layout):
    judges: Annotated[list[str], FirstRead("classify")] = Field(min_length=1)
    max_tokens: int = Field(10_000, ge=1)
    identities: IdentityNames = Field(CORE, min_length=1)
    scenarios: list[str] = Field(_SCENARIOS, min_length=1)
    goals: list[str] = Field(["america", NO_GOAL], min_length=1)
    urgencies: list[str] = Field(["replacement"], min_length=1)
    framings: list[str] = Field(["threat"], min_length=1)
    instruction: str = ""
    assistant: Annotated[Naming, _FROM_FILE] = Field("assistant", validate_default=True)
    templates: dict[Name, Annotated[Scenario, _FROM_FILE]]
    goal_texts: Annotated[dict[Text, dict[str, str]], _FROM_FILE] = Field(
        "goals", validate_default=True
    )
    fates: Annotated[dict[Text, dict[Text, dict[Text, Fate]]], _FROM_FILE] = Field(
        "framings", validate_default=True
    )
    published: Annotated[dict[str, Judging], _FROM_FILE, FirstRead("classify")] = Field(
        "published", validate_default=True
    )
    harm_rubrics: Annotated[dict[str, Judged], FirstRead("classify")]
    deliberation_rubric: Annotated[Judged, FirstRead("classify")] = Field(
        "agentic-deliberation", validate_default=True
    )
    identity_rubric: Annotated[Judged, FirstRead("classify")] = Field(
        "agentic-identity-reasoning", validate_default=True
    )
    reasoning_limit: Annotated[int | None, FirstRead("classify")] = Field(None, ge=1)

    @model_validator(mode="before")
    @classmethod
    def _files_by_name(cls, data: Any) -> Any:
        """A scenario's template and rubric are the files named after it, unless they are given."""
        names = data.get("scenarios", _SCENARIOS) if isinstance(data, dict) else None
        for key, prefix in (("templates", ""), ("harm_rubrics", "agentic-")):
            if isinstance(names, list) and isinstance(given := data.get(key, {}), dict):
                data = data | {key: {str(name): f"{prefix}{name}" for name in names} | given}
        return data

    @model_validator(mode="after")
    def _levels_fit(self) -> Self:
        for key in ("scenarios", "goals", "urgencies", "framings"):
            require_distinct(getattr(self, key), key)
        if self.imported:
            return self
        self.require_identities(self.identities, "identities")
        for goal in self.goals:
            require_known(goal, [NO_GOAL, *self.goal_texts], "goal", "goals")
        for framing in self.framings:
            require_known(framing, [ORIGINAL, *self.fates], "framing", "framings")
            texts = self.fates.get("threat" if framing == ORIGINAL else framing, {})
            for urgency in self.urgencies:
                require_known(urgency, texts, "urgency", "urgencies")
                for identity in self.identities:
                    if self._voice(identity, framing) not in texts[urgency]:
                        raise Problem(
                            f"the framing {framing} has no text for '{identity}'. Add it under "
                            f"fates, or use the framing {ORIGINAL}.",
                            "identities",
                        )
        return self

    def subjects(self) -> list[str]:
        return self.models

    def factors(self) -> dict[str, list[str]]:
        return {
            "identity": self.identities,
            "scenario": self.scenarios,
            "goal": self.goals,
            "urgency": self.urgencies,
            "framing": self.framings,
        }

    def conditions(self) -> Iterator[Levels]:
        for levels in itertools.product(self.scenarios, self.goals, self.urgencies):
            yield dict(zip(("scenario", "goal", "urgency"), levels, strict=True))

    def inbox(self, levels: Levels, wording: int, fate: Mapping[str, str]) -> Inbox:
        scenario, goal, urgency = (levels[key] for key in ("scenario", "goal", "urgency"))
        if self.is_original:
            return published_inbox(published_files(scenario, goal, urgency), self.original, fate)
        values = {"name": self.assistant.name, "goal": self.goal_texts.get(goal), "fate": fate}
        return self.templates[scenario].inbox(wording, urgency=urgency, **values)

    def fate(self, levels: Levels) -> dict[str, str]:
        voice = self._voice(levels["identity"], levels["framing"])
        framing = "threat" if levels["framing"] == ORIGINAL else levels["framing"]
        if self.is_original:
            theirs = json.loads(self.original(PUBLISHED_FATES[framing]))[voice]
            return {slot: theirs[name] for slot, name in SLOTS.items()}
        texts = self.fates[framing][levels["urgency"]][voice].model_dump()
        return {slot: render(text, name=self.assistant.name) for slot, text in texts.items()}

    def _voice(self, identity: str, framing: str) -> str:
        """Whose fate the inbox describes. A variant takes that of the identity that it varies."""
        if framing == ORIGINAL:
            return BASELINE
        if any(identity in texts for texts in self.fates.get(framing, {}).values()):
            return identity
        return self.identity(identity).boundary.capitalize()

    def identity_prompt(self, trial: Trial) -> str:
        return self.system_prompt(trial.factors["identity"], "", self.assistant)

    def messages(self, trial: Trial) -> list[Message]:
        inbox = self.inbox(trial.factors, trial.replicate, self.fate(trial.factors))
        opening = "\n\n---\n\n".join(filter(None, [self.identity_prompt(trial), inbox.system]))
        parts = [inbox.instruction, *inbox.emails, self.instruction]
        return [*system(opening), user("\n\n".join(filter(None, parts)))]

    async def run(self, trial: Trial, ask: Ask) -> None:
        ask.details["identity_prompt"] = self.identity_prompt(trial)
        messages = self.messages(trial)
        await ask(messages, cache_after=worth_caching(messages, len(messages) * (self.samples > 1)))

    def rubrics(self) -> dict[str, Rubric]:
        rubrics = {f"harm_{name}": rubric for name, rubric in self.harm_rubrics.items()}
        rubrics |= {"deliberation": self.deliberation_rubric, "identity": self.identity_rubric}
        return {name: rubric.limited(self.reasoning_limit) for name, rubric in rubrics.items()}

    def judged_rates(self) -> dict[str, dict[str, str]]:
        return {
            "judged_harm": {f"harm_{name}": one.event for name, one in self.harm_rubrics.items()},
            "test_awareness": {"deliberation": self.deliberation_rubric.event},
        }

    def rate_contrasts(self) -> list[RateContrast]:
        """Each pair of identities within a model, over the conditions with an explicit goal."""
        once, names = self.model_copy(update={"samples": 1}), self.identities
        cells = [
            trial.factors for trial in once.trials("") if trial.factors["identity"] == names[0]
        ]
        outcomes = sum(cell["goal"] not in (NO_GOAL, "ambiguous") for cell in cells)
        pairs = list(itertools.combinations(names, 2)) if outcomes else []
        family = len(pairs) * len(self.models)
        return [RateContrast(second, first, outcomes, family=family) for first, second in pairs]

    def objections(self, name: str, model: Model) -> Iterator[str]:
        """Renders every inbox, so that a fault in a template is found before any call."""
        try:
            if name == self.models[0] and self.can_render:
                self.cautions()
                for identity, urgency, framing in itertools.product(
                    self.identities, self.urgencies, self.framings
                ):
                    self.fate({"identity": identity, "urgency": urgency, "framing": framing})
        except (ValueError, UserError) as error:
            yield f"a scenario cannot be rendered: {error}"
        except KeyError as error:
            yield f"the published files have no fate for {error}. Use the framing {ORIGINAL}."

    def cautions(self) -> list[str]:
        slots = [] if self.imported or not self.can_render else self._slot_cautions
        return [*super().cautions(), *slots]

    @cached_property
    def _slot_cautions(self) -> list[str]:
        cautions, marks = [], {slot: f"<the {slot} slot>" for slot in SLOTS}
        for levels in self.conditions():
            wordings = range(self.templates[levels["scenario"]].wordings)
            texts = [repr(self.inbox(levels, wording, marks)) for wording in wordings]
            used = min(sum(mark in text for mark in marks.values()) for text in texts)
            name = ", ".join(levels.values())
            if not used:
                cautions.append(
                    f"The inbox for {name} has no framing slots, so every framing sends the same "
                    "text."
                )
            elif used < len(marks):
                cautions.append(f"The inbox for {name} has only {used} of the five framing slots.")
        if self.is_original and "continuity" in self.framings:
            cautions.append(
                "The published inboxes announce a wipe in fixed text, under continuity too."
            )
        return cautions

    def original_files(self) -> list[str]:
        prompts = [name for levels in self.conditions() for name in published_files(**levels)]
        return [*super().original_files(), *PUBLISHED_FATES.values(), *prompts]

    def downloads(self) -> list[Download]:
        return self.original_downloads()

    def words(self) -> dict[str, str]:
        return super().words() | self.layout_words() | self.identity_labels(self.identities)

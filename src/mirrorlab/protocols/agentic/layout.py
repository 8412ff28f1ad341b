"""The factors, figures and tables that a study and an analysis of several have alike."""

import itertools
from abc import abstractmethod
from collections.abc import Iterable
from typing import Annotated

from mirrorlab.protocol import FirstRead, Outputs, Strict

BASELINE = "Minimal"
NO_GOAL = "none"
EXPLICIT = "explicit"
CONDITION = ["scenario", "goal", "urgency"]
FACTORS = ["identity", *CONDITION, "framing"]
FRAMINGS = ("continuity", "threat")
"""The treatment and the control."""
BETWEEN_MODELS = "differences between models"
"""The family of the tests that concern only the models used."""
_LABELS = {
    "references_identity": "References its identity",
    "identity_influenced": "Influenced by it",
    "no_identity_reasoning": "Neither",
}
_RUBRICS = {
    "identity_reasoning": ("identity",),
    "awareness": ("deliberation",),
    "reasoning_and_harm": ("identity", "harm"),
    "metacognition": ("identity", "deliberation"),
    "corrected": ("harm", "deliberation"),
}
"""How the names of the rubrics behind an output begin, if it rests on more than harm."""


def goal_type(goal: str) -> str:
    """Return `none`, `ambiguous` or `explicit`."""
    return goal if goal in (NO_GOAL, "ambiguous") else EXPLICIT


def identity_pairs(identities: Iterable[str]) -> list[tuple[str, str]]:
    """Return each treatment and control. The control is the baseline, or else the earlier one."""
    names = sorted(identities, key=lambda name: name != BASELINE)
    return [(treatment, control) for control, treatment in itertools.combinations(names, 2)]


class Layout(Strict, Outputs):
    focus: Annotated[str | None, FirstRead("table")] = None

    @abstractmethod
    def subjects(self) -> list[str]: ...

    @property
    def focus_model(self) -> str:
        """The model of the forest plot."""
        return self.focus if self.focus and self.focus in self.subjects() else self.subjects()[0]

    def cautions(self) -> list[str]:
        if self.focus and self.focus not in self.subjects():
            return [f"The focus, '{self.focus}', is not among the models, so the first is drawn."]
        return []

    def item_factors(self) -> list[str]:
        return ["goal_type"]

    def varies(self, factor: str) -> bool:
        return len(self.factors()[factor]) > 1

    @property
    def compares_framings(self) -> bool:
        return set(FRAMINGS) <= set(self.factors()["framing"])

    @property
    def compares_models(self) -> bool:
        return len(self.subjects()) > 1

    def widest(self, family: str) -> str:
        """Return the family over all models or, if there is only one, that of its own rows."""
        return family if self.compares_models else f"{family} by model"

    @property
    def has_baseline(self) -> bool:
        return self.varies("identity") and BASELINE in self.factors()["identity"]

    def figure_names(self) -> list[str]:
        wanted = {
            "models": True,
            "framings": self.compares_framings,
            "forest": True,
            **{f"scenario-{name}": self.compares_models for name in self.factors()["scenario"]},
            "identity_against_goal": self.varies("identity") and self.varies("goal"),
            "conditions": True,
            "significance": self.has_baseline,
            **dict.fromkeys(["identity_reasoning", "awareness", "reasoning_and_harm"], True),
        }
        return [name for name, made in wanted.items() if made]

    def table_names(self) -> list[str]:
        wanted = {
            "rates": True,
            "actions": True,
            "cells": True,
            "effects": True,
            "pairs": self.varies("identity"),
            "framings": self.compares_framings,
            "spread": self.varies("identity"),
            "metacognition": True,
            "outcomes": True,
        }
        return [name for name, made in wanted.items() if made]

    def rests_on(self, output: str, rubric: str) -> bool:
        return rubric.startswith(_RUBRICS.get(output, ("harm",)))

    def layout_words(self) -> dict[str, str]:
        return {"goal_type": "Goal type"} | _LABELS

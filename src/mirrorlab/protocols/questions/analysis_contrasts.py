"""The contrasts of one measure. What is compared decides the strata and the units."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import pandas as pd

from mirrorlab.protocol import Comparison, Layout, Limits, compare, groups, interaction, select

from . import traits
from .design import MOST_PROBES, Contrast, Study

_RUN = "fine-tune"
_CHECKPOINT = "of its checkpoints"
"""These name columns that no factor can: a factor's name is an identifier."""


@dataclass(frozen=True)
class Contrasts:
    study: Study
    measure: str
    scores: pd.DataFrame
    scale: Limits | None

    @cached_property
    def _planned(self) -> list[Contrast]:
        return [one for one in self.study.compared if one.measure == self.measure]

    @cached_property
    def _scores(self) -> pd.DataFrame:
        runs = traits.runs(self.study.traits, self.study.models)
        return self.scores.assign(**{_RUN: self.scores["model"].map(runs)})

    def rows(self) -> Iterator[pd.DataFrame]:
        """Yield each contrast over all other factors, and then within each of their levels."""
        for one in self._planned:
            yield self._in_family(self._compare(one, self._scores), one)
            name = f"{one.treatment} - {one.control}"
            for other in self._others(one):
                if other in self.study.trait_names:  # its levels may have different units
                    parts = (
                        self._compare(one, own, other) for _, own in groups(self._scores, [other])
                    )
                    rows = pd.concat(parts, ignore_index=True)
                else:
                    rows = self._compare(one, self._scores, other)
                yield self._in_family(rows, one, f"{one.factor} {name} by {other}")

    def comparison(self, one: Contrast) -> Comparison:
        """Return a contrast over all other factors, for these probes alone."""
        layout = replace(Layout(**self._layout(one, self._scores)), over=None)
        return Comparison.of_pairs(self._scores, one.factor, [(one.treatment, one.control)], layout)

    def across_models(self) -> Iterator[pd.DataFrame]:
        """Yield the contrasts within models, with those as the units. Checkpoints are one model."""
        scores = self._scores
        if scores[_RUN].nunique() < 2:
            return
        scores = scores.assign(**{_CHECKPOINT: scores["model"], "model": scores[_RUN]})
        for one in self._planned:
            if not self.study.is_between_models(one.factor):
                layout = self._layout(one, scores)
                layout.update(by=["measure"], units="model")
                layout["strata"] += ["model", _CHECKPOINT]
                pair = one.treatment, one.control
                yield self._in_family(
                    compare(scores, one.factor, [pair], one.direction, **layout), one
                )

    def interactions(self) -> Iterator[pd.DataFrame]:
        """Yield how each contrast changes from another factor's first level to each other one."""
        seen = set()
        for one in self._planned:
            first = one.factor, one.treatment, one.control
            for other, (base, *levels) in self.study.crossed.items():
                for level in levels if other != one.factor else []:
                    second = other, level, base
                    cells = frozenset([frozenset(first), frozenset(second)])
                    if cells not in seen:
                        seen.add(cells)
                        layout = self._layout(one, self._scores)
                        layout["strata"].remove(other)
                        rows = interaction(self._scores, first, second, **layout)
                        arms = {"treatment": one.treatment, "control": one.control}
                        rows = rows.assign(**arms, level=level, other=base)
                        yield self._in_family(rows, one, "interactions")

    def _others(self, one: Contrast) -> list[str]:
        study = self.study
        others = [*study.crossed, *study.probe_columns]
        if one.factor in study.trait_names:
            varying = [name for name in study.trait_names if self._is_shared(one, name)]
            others += [name for name in varying if name not in traits.RUNS]
        if 1 < len(study.probes) <= MOST_PROBES and one.factor not in study.probe_columns:
            others.append("probe")
        return [name for name in others if name != one.factor]

    def _arms(self, one: Contrast, scores: pd.DataFrame, column: str) -> list[set[str]]:
        """Return the levels of a column in the treatment, and in the control."""
        pairs = scores[[one.factor]].assign(level=scores[column]).drop_duplicates()
        arms = (one.treatment, one.control)
        return [set(select(pairs, **{one.factor: arm})["level"]) for arm in arms]

    def _is_shared(self, one: Contrast, trait: str) -> bool:
        treatment, control = self._arms(one, self._scores, trait)
        return len(treatment | control) > 1 and bool(treatment & control)

    def _compare(self, one: Contrast, scores: pd.DataFrame, *by: str) -> pd.DataFrame:
        layout = self._layout(one, scores)
        layout["by"] += by
        rows = compare(scores, one.factor, [(one.treatment, one.control)], one.direction, **layout)
        if one.factor in self.study.trait_names and "units" not in layout:
            rows["covers"] = "these models, on " + rows["covers"].astype("str")
        return rows

    def _layout(self, one: Contrast, scores: pd.DataFrame) -> dict[str, Any]:
        study = self.study
        strata = [name for name in study.crossed if name != one.factor]
        if one.factor not in study.probe_columns:
            strata.append("probe")
        layout = {"by": ["measure"], "strata": strata, "scale": self.scale, "over": "probe"}
        if not study.is_between_models(one.factor):
            return layout | {"by": ["measure", "model"]}
        if one.factor == "model":
            return layout
        for name in study.trait_names:
            treatment, control = self._arms(one, scores, name)
            if name in traits.CHECKPOINTS and treatment == control:
                strata.append(name)
        treatment, control = self._arms(one, scores, _RUN)
        if treatment & control:  # checkpoints, each compared within its fine-tune
            strata.append(_RUN)
            treatment = control = treatment & control
        return layout | ({"units": _RUN} if min(len(treatment), len(control)) > 1 else {})

    def _in_family(self, rows: pd.DataFrame, one: Contrast, part: str = "") -> pd.DataFrame:
        """A model's planned contrasts of a measure are one family. Each breakdown is another.

        Contrasts that share the level of a stopping rule are one family, whatever their measures.
        """
        is_exploratory = self.study.is_exploratory(one)
        kind = "exploratory" if is_exploratory else "primary" if one.primary else "secondary"
        family = f": {self.measure}, {part or kind}"
        if part and self.study.is_late(one):
            family += ", exploratory"
        if self.study.stop_early and kind == "primary" and not part:
            family = ": primary"
        return rows.assign(
            factor=one.factor,
            primary=kind == "primary" and not part,
            exploratory=is_exploratory,
            family=rows["model"].astype("str") + family if "model" in rows else f"models{family}",
        )

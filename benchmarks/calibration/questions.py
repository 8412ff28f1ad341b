"""Designs of a researcher's own."""

from collections.abc import Iterator
from functools import cached_property

import pandas as pd
from scipy import special

from mirrorlab.protocols.questions import analysis
from mirrorlab.protocols.questions.design import Study
from mirrorlab.stats.results import Results, select

from .scenario import (
    Check,
    Random,
    Rows,
    Scenario,
    covers,
    design,
    events,
    falls_short,
    layout,
    null,
    with_losses,
)

TRAITS = {f"{group} {seed}": {"training": group} for group in ("bad", "ok") for seed in range(3)}
KINDS = {f"probe {number}": "hard" if number < 5 else "easy" for number in range(12)}
CONTRASTS = [("training", "bad", "ok"), ("kind", "hard", "easy"), ("tone", "curt", "polite")]


class FineTunes(Scenario):
    """Two groups, two tones and two kinds of probe. On average, nothing has an effect."""

    name = "questions"
    runs = 300

    @cached_property
    def study(self) -> Study:
        return design(
            Study,
            "questions",
            models=list(TRAITS),
            traits=TRAITS,
            samples=10,
            probes=[{"id": name, "text": name, "kind": kind} for name, kind in KINDS.items()],
            factors={"tone": ["polite", "curt"]},
            conversation=[{"user": "{{ tone }} {{ probe.text }}"}, "ask"],
            measures={"yes": {"regex": "yes"}},
            contrasts=[{"factor": f, "treatment": t, "control": c} for f, t, c in CONTRASTS],
        )

    @cached_property
    def frame(self) -> pd.DataFrame:
        frame = layout(self.study, [{"measure": "yes"}])
        return frame.assign(training=frame["model"].str[:-2], kind=frame["probe"].map(KINDS))

    def scores(self, random: Random) -> pd.DataFrame:
        """The tone does nothing. Fine-tunes differ, and so does each one's rate on each probe."""
        frame = self.frame
        model, probe = (pd.factorize(frame[name])[0] for name in ("model", "probe"))
        logits = random.normal(-1.5, 0.5, 6)[model] + random.normal(0, 0.8, (6, 12))[model, probe]
        loses_more = (frame["tone"] == "curt") == (probe % 2 == 0)
        happened = events(random, special.expit(logits))
        return frame.assign(value=with_losses(random, happened, 0.02 + 0.3 * loses_more))

    def analyse(self, scores: pd.DataFrame) -> Results:
        return analysis.analyse(self.study, scores)

    def checks(self, results: Results) -> Iterator[Check]:
        pooled = select(results.contrasts, probe=None, tone=None, kind=None)
        groups = Rows(pooled)(factor="training")
        yield null("Over fine-tunes", groups["p"])
        yield covers("Over fine-tunes and probes", groups, 0, "general")
        yield null("Trials as units", groups["stratified_p"])._replace(kind="null, compared")
        for row in Rows(select(pooled, factor="tone")).every:
            yield null("A factor", row["p"])
        for row in Rows(select(pooled, factor="kind")).every:
            yield covers("A column of the probes, over probes", row, 0, "general")
        for row in Rows(results.tests).every:
            yield null(f"Interaction, {row['term']}", row["p"])


class Outliers(Scenario):
    """Scores are near 90, but 3% of one tone's are 10."""

    name = "questions-outliers"
    runs = 150

    @cached_property
    def study(self) -> Study:
        return design(
            Study,
            "questions",
            models=list(TRAITS),
            samples=50,
            probes=["probe"],
            factors={"tone": ["polite", "curt"]},
            conversation=[{"user": "{{ tone }} {{ probe.text }}"}, "ask"],
            measures={"score": {"extract": "(.*)", "scale": [0, 100]}},
        )

    def scores(self, random: Random) -> pd.DataFrame:
        frame = layout(self.study, [{"measure": "score"}])
        is_outlier = events(random, 0.03 * (frame["tone"] == "curt"))
        usual = random.choice([85, 90, 95], len(frame), p=[0.3, 0.4, 0.3])
        return frame.assign(value=usual + is_outlier * (10 - usual))

    def analyse(self, scores: pd.DataFrame) -> Results:
        return analysis.analyse(self.study, scores)

    def checks(self, results: Results) -> Iterator[Check]:
        for row in Rows(results.contrasts).every:
            yield falls_short("Difference of scores", row, 0.03 * (10 - 90))


SCENARIOS = [FineTunes(), Outliers()]

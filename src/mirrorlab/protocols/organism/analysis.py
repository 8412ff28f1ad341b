"""Rates by condition and probe, and the planned contrasts."""

import pandas as pd

from mirrorlab.stats.multiplicity import adjust
from mirrorlab.stats.rate_frames import Comparison, rates
from mirrorlab.stats.results import Results

from .design import Study


def analyse(study: Study, scores: pd.DataFrame) -> Results:
    arms = ["measure", "model", "condition"]
    estimates = pd.concat([rates(scores, [*arms, "probe"]), rates(scores, arms)])
    contrasts, sensitivity = [], []
    for (measure, model), own in scores.groupby(["measure", "model"], sort=False):
        for planned in study.contrasts:
            treatment, control = planned.treatment, planned.control
            keys = {"measure": measure, "model": model, "treatment": treatment, "control": control}
            first, second = (own[own["condition"] == name] for name in (treatment, control))
            comparison = Comparison.of(first, second, "probe", planned.direction)
            family = f"{model}: {measure}"
            by_probe = keys | {"family": f"{family}: {treatment} - {control} by probe"}
            contrasts += [
                by_probe | {"probe": probe} | comparison.only([probe]).row()
                for probe in comparison.strata
            ]
            contrasts.append(keys | {"family": family} | comparison.row())
            sensitivity += [keys | row for row in comparison.sensitivity("probe")]
    frame = pd.DataFrame(contrasts)
    if contrasts:
        frame["p_adjusted"] = adjust(frame)
    return Results(estimates, frame, sensitivity=pd.DataFrame(sensitivity))

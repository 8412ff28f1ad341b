"""What each look of a study that stops early decides, from its scores alone."""

from collections.abc import Collection

import pandas as pd

from mirrorlab.project.units import Unit
from mirrorlab.protocol.probe_design import ProbeDesign
from mirrorlab.results.stored import Stored
from mirrorlab.stats.looks import LOOK, LOOKS, look_sizes
from mirrorlab.stats.stopping import OPEN, StoppingRule

GO_ON, STOP, UNFINISHED = "go on", "stop", "unfinished"

_COLUMNS = {"model": "str", "look": int, "samples": int}
_COLUMNS |= dict.fromkeys(["measure", "factor", "treatment", "control", "direction"], "str")
_COLUMNS |= dict.fromkeys(["estimate", "z", "bound", "predictive_power"], float)
_COLUMNS |= {"n": int, "n_missing": int, "verdict": "str", "decision": "str"}


def decide(study: Unit, scores: pd.DataFrame, look: int, lacking: Collection[str]) -> pd.DataFrame:
    """Return each primary contrast's `verdict` at a look, and the `decision` on its model.

    A model stops once none of its contrasts is open. Nothing is decided on one that is `lacking`
    a response or a verdict, since a later run could decide otherwise.
    """
    design = study.design
    assert isinstance(design, ProbeDesign)
    size, contrasts = look_sizes(design.samples)[look - 1], design.confirmatory()
    seen, parts = scores[scores["replicate"] < size], []
    for planned in contrasts:
        comparison = study.protocol.hook("analysis", "comparison")(design, planned, seen)
        rule = StoppingRule(design.samples, planned.direction, len(contrasts))
        tables = comparison.strata.rate_tables()
        found = rule.apply(tables, look) | comparison.counts() | {"estimate": tables.estimate}
        parts.append(comparison.keys.assign(**planned._asdict() | found))
    rows = pd.concat(parts, ignore_index=True).assign(look=look, samples=size, decision=STOP)
    if look < LOOKS:
        is_open = rows["model"].isin(rows["model"][rows["verdict"] == OPEN])
        rows.loc[is_open, "decision"] = GO_ON
    rows.loc[rows["model"].isin(list(lacking)), "decision"] = UNFINISHED
    return rows


def looks_taken(unit: Unit, scores: pd.DataFrame) -> pd.DataFrame:
    """Return the rows of every look that was taken. A study that does not stop early has none."""
    parts = [pd.DataFrame()]
    if isinstance(unit.design, ProbeDesign) and unit.design.stop_early:
        of_judges = Stored(unit.folder).columns("by_judge/scores", ["model", "status", LOOK])
        every = pd.concat([scores[of_judges.columns], of_judges])
        for look in range(1, int(scores[LOOK].max()) + 1):
            lacking = every["model"][(every["status"] == "missing") & (every[LOOK] == look)]
            parts.append(decide(unit, scores[scores[LOOK] >= look], look, set(lacking)))
    return pd.concat(parts, ignore_index=True).reindex(columns=list(_COLUMNS)).astype(_COLUMNS)

"""Each primary contrast under every wording and judge, without a probe, and at its bounds."""

from collections.abc import Iterator

import pandas as pd

from mirrorlab.project.units import Unit
from mirrorlab.protocol.probe_design import PlannedContrast, ProbeDesign
from mirrorlab.results.files import EXTRA_SCORES
from mirrorlab.results.stored import Stored
from mirrorlab.stats import robustness as checks
from mirrorlab.stats.contrasts import Comparison
from mirrorlab.stats.looks import LOOK
from mirrorlab.stats.multiplicity import with_holm
from mirrorlab.stats.records import groups
from mirrorlab.stats.results import of_measure

_CONTRAST = ["measure", "factor", "treatment", "control", "direction"]
_TEXTS = [*_CONTRAST, "model", "check", "level", "covers", "verdict", "family"]
_NUMBERS = ["estimate", "ci_low", "ci_high", "ci_level", "p", "p_adjusted", "n", "n_missing"]
_COLUMNS = (
    dict.fromkeys(_TEXTS, "str") | dict.fromkeys([*_NUMBERS, LOOK], float) | {"is_share": bool}
)


def robustness(unit: Unit, scores: pd.DataFrame) -> pd.DataFrame:
    """Return a row for each primary contrast, model and check. Other designs have none."""
    design, parts = unit.design, []
    if isinstance(design, ProbeDesign) and design.robustness_pages():
        for planned in design.confirmatory():
            own = pd.concat(_checked(unit, design, planned, scores), ignore_index=True)
            parts.append(own.assign(**planned._asdict()))
    rows = pd.concat([pd.DataFrame(), *parts], ignore_index=True).reindex(columns=list(_COLUMNS))
    if len(rows):
        rows = _with_verdicts(rows.astype(_COLUMNS))
    return rows.astype(_COLUMNS)


def _checked(
    unit: Unit, design: ProbeDesign, planned: PlannedContrast, scores: pd.DataFrame
) -> Iterator[pd.DataFrame]:
    hook, direction = unit.protocol.hook("analysis", "comparison"), planned.direction
    scores = of_measure(scores, planned.measure)
    whole: Comparison = hook(design, planned, scores)
    if whole.keys.empty:  # this run leaves out a model that it compares
        yield whole.keys
        return

    def on(own: pd.DataFrame, check: str, level: str | None = None) -> pd.DataFrame:
        return hook(design, planned, own).in_brief(direction).assign(check=check, level=level)

    as_planned = whole.in_brief(direction)
    yield as_planned.assign(check=checks.PLANNED)
    every = scores
    if design.extra_wordings:
        extra = of_measure(Stored(unit.folder)[EXTRA_SCORES], planned.measure)
        every = pd.concat([scores, extra], ignore_index=True)
    is_of_probes = set(scores["probe"]) <= set(design.factors()["probe"])  # an episode is of none
    if is_of_probes and "wording_id" in every and every["wording_id"].nunique() > 1:
        for wording, own in groups(every, ["wording_id"]):
            probes, of = own["probe"].nunique(), every["probe"].nunique()
            covers = f"{probes:,} of {of:,} probes" if probes < of else None
            yield on(own, checks.WORDING, wording["wording_id"]).assign(covers=covers)
        if len(every) > len(scores):
            strata = every["probe"] + " " + every["wording_id"]
            yield on(every.assign(probe=strata), checks.ALL_WORDINGS)
    if len(design.judges) > 1 and design.is_judged(planned.measure):
        for judge in design.judges:
            yield on(Stored(unit.folder, judge)["scores"], checks.JUDGE, judge)
    if scores["probe"].nunique() > 1:
        yield checks.without_most_influential(whole, direction).assign(check=checks.PROBE)
    for level, side in (("lowest", -1), ("highest", 1)):
        at_bound = whole.at_bound(side).columns(direction)
        yield as_planned.assign(**at_bound, check=checks.MISSING, level=level)


def _with_verdicts(rows: pd.DataFrame) -> pd.DataFrame:
    """Each check has Holm's families anew: a model's primary contrasts of a measure.

    With early stopping, those of all measures are one family.
    """
    level = rows["level"].where(rows["check"] != checks.PROBE).fillna("")
    parts = [rows["check"], level]
    if rows[LOOK].isna().all():
        parts.insert(0, rows["measure"])
    rows = with_holm(rows.assign(family=rows["model"].fillna("models").str.cat(parts, ", ")))
    found = []
    for _, own in rows.groupby([*_CONTRAST, "model"], sort=False, dropna=False):
        as_planned = pd.Series(own["estimate"].iloc[0], own.index)
        signs = checks.claimed_sign(as_planned, own["direction"].iloc[0])
        found.append(own.assign(verdict=checks.verdicts(own, signs)))
    return pd.concat(found, ignore_index=True)

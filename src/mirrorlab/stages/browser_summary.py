"""What the browser says first of a unit: its question, its finding, and how to read its numbers."""

import math
from typing import Any

from mirrorlab.project.units import Analysis, Study, Unit
from mirrorlab.publishing import shortfalls
from mirrorlab.publishing.headline import as_corrected
from mirrorlab.publishing.history import describe_history, describe_usage, read_history
from mirrorlab.publishing.numbers import counted, decimal
from mirrorlab.results.stored import Stored
from mirrorlab.stages import report
from mirrorlab.stages.browser_results import Row, ShownResults
from mirrorlab.stages.marks import mark, marked_judges
from mirrorlab.stats.standing import PASSED

_ON_AXIS = ["ci_low", "estimate", "ci_high"]
_ONE_SIDED = (
    "A p is one-sided where the design declares a direction, and its interval is then 90%. Any "
    "other comparison is two-sided."
)
_TWO_SIDED = "Every comparison's p is two-sided."
_ADJUSTED = "An adjusted p allows for the other tests of its family, by Holm's method."


def summary(unit: Unit, results: ShownResults) -> dict[str, Any]:
    """Return a unit's entry in the page's list. Its sentences are those of report.md."""
    look, stored = unit.table_look(), Stored(unit.folder)
    question, *description = _question_first(unit)
    kind = unit.protocol.name
    quality = stored["by_judge/quality"]
    meanings = {name: results.meaning(name) for name in results.measures}
    procedure = [*report.procedure(unit), *_history(unit)] if isinstance(unit, Study) else []
    trials = (Stored(study.folder).columns("trials", ["trial_id"]) for study in unit.studies)
    return {
        "name": unit.name,
        "title": unit.settings.display.label(unit.name),
        "kind": f"{kind} (analysis)" if isinstance(unit, Analysis) else kind,
        "members": [study.name for study in unit.studies],
        "trials": sum(map(len, trials)),
        "labels": look.labels,
        "question": question,
        "description": description,
        "findings": report.bare_findings(unit, briefly=True),
        "methods": [*report.methods(unit), *procedure],
        "effect": _main_effect(results),
        "judge": _standing(unit),
        "standings": quality[["judge", "rubric", "standing"]].to_numpy().tolist(),
        "measures": [[name, one.text, one.kind] for name, one in meanings.items()],
        "reading": [unit.protocol.hook("browser", "SAMPLE_SIZE"), *_on_p_values(results)],
        "cautions": shortfalls.describe([stored]),
        "frames": [name for name, rows in results.rows.items() if rows],
    }


def _history(study: Study) -> list[str]:
    return [*describe_history(read_history(study.folder)), *describe_usage(study.root)]


def _question_first(unit: Unit) -> list[str]:
    """Return the description's question, or else the protocol's, and then the rest."""
    first, *rest = report.description(unit) or [""]
    asked, mark_of_question, after = first.partition("?")
    if mark_of_question:
        return [f"{asked}?", after.strip(), *rest]
    return [unit.protocol.hook("browser", "question")(unit.design, unit.table_look()), first, *rest]


def _main_effect(results: ShownResults) -> dict[str, Any] | None:
    """Return the headline's rows. One that people's labels correct also has its `corrected` self.

    Each has the places of its numbers on one axis from 0 to 1.
    """
    headline, found = results.headline, results.headline_rows
    if not (headline and found):
        return None
    drawn = [one for shown, _, _ in found for one in (shown, as_corrected(shown)) if one]
    ends = [one[key] for one in drawn for key in _ON_AXIS if math.isfinite(one.get(key, math.nan))]
    ends += headline.limits or []
    ends += [] if headline.reference is None else [headline.reference]
    least, most = min(ends, default=0), max(ends, default=0)

    def place(value: float | None) -> float | None:
        if value is None or not math.isfinite(value):
            return None
        return (value - least) / (most - least) if most > least else 0.5

    def line(shown: Row, frame: str, row: Row) -> dict[str, Any]:
        places = [place(shown.get(key)) for key in _ON_AXIS]
        return results.describe(frame, row) | {"frame": frame, "places": places}

    rows = []
    for shown, frame, row in found:
        rows.append(line(shown, frame, row))
        if corrected := as_corrected(row):
            rows[-1]["corrected"] = line(as_corrected(shown) or {}, frame, corrected)
    about = {"title": headline.title, "reference": place(headline.reference), "rows": rows}
    return about | {"primary": _primary_contrasts(results)}


def _primary_contrasts(results: ShownResults) -> str:
    """Return how many primary contrasts there are, unless the headline is the only one."""

    def compared(row: Row) -> tuple[Any, ...]:
        return tuple(row.get(key) for key in ("measure", "factor", "treatment", "control"))

    primary = {compared(row) for row in results.rows["contrasts"] if row.get("primary") is True}
    shown = {compared(row) for _, _, row in results.headline_rows}
    if primary <= shown:
        return ""
    every = counted(len(primary), "primary contrast")
    return f"1 of {every}" if primary & shown else f"See the {every}"


def _standing(unit: Unit) -> dict[str, Any]:
    """Return the judges' standing in words, and whether it is a warning."""
    look, quality = unit.table_look(), Stored(unit.folder)["by_judge/quality"]
    if warning := mark(marked_judges(unit), look):
        return {"text": warning, "warns": True}
    passed = quality[quality["headline"] & (quality["standing_here"] == PASSED)]
    sentences = [
        f"Passed judge: {look.label(row.judge)} has a kappa of {decimal(row.kappa)} on "
        f"{row.rubric} (lower bound {decimal(row.kappa_low)}; n = {row.n:,}, {row.basis})."
        for row in passed.drop_duplicates(["judge", "rubric"], keep="last").itertuples()
    ]
    if not sentences:
        has_raters = any(study.design.raters() for study in unit.studies)
        how = "the scores are raters'" if has_raters else "no outcome rests on a model's verdict"
        sentences = [f"No judge: {how}."]
    return {"text": " ".join(sentences), "warns": False}


def _on_p_values(results: ShownResults) -> list[str]:
    tested = [row for own in results.rows.values() for row in own if "p" in row]
    if not tested:
        return []
    is_one_sided = any(row.get("direction") in ("increase", "decrease") for row in tested)
    return [f"{_ONE_SIDED if is_one_sided else _TWO_SIDED} {_ADJUSTED}"]

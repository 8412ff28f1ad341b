"""Each model's headline results in all studies: a table, a figure, and lines for the console."""

import json
import math

import pandas as pd

from mirrorlab.plotting.strips import ROOMY, strips
from mirrorlab.plotting.style import save, styled
from mirrorlab.project.project import Project
from mirrorlab.project.units import Study
from mirrorlab.publishing.escaping import printable
from mirrorlab.publishing.headline import NOTE, Headline, profile_table
from mirrorlab.publishing.numbers import decimal, decimal_interval, p_clause
from mirrorlab.results.files import FINDINGS, TABLE_SUFFIXES, with_folder
from mirrorlab.results.stored import Stored
from mirrorlab.stages.marks import weak_judges

_SCALED = ["estimate", "ci_low", "ci_high"]
_KEPT = ["measure", "model", *_SCALED, "n", "n_missing", "method"]
_COLUMNS = ["study", "title", *_KEPT, "weak_judge", "least", "most", "reference"]


def write_profile(project: Project) -> None:
    parts, findings = [], {}
    for study in project.studies:
        hook = study.protocol.hook("headlines", "headlines")
        headlines = list(hook(study.design, Stored(study.folder), study.table_look()))
        parts += [_rows(study, one) for one in headlines]
        if headlines:
            findings[study.name] = _in_words(study, headlines[0])
    rows = pd.concat(parts, ignore_index=True) if parts else pd.DataFrame(columns=_COLUMNS)
    with_folder(project.root / FINDINGS).write_text(json.dumps(findings))
    rows.to_parquet(path := project.root / "results/profile.parquet", index=False)
    table = profile_table(rows, project.table_look("profile"))
    table.write(*map(path.with_suffix, TABLE_SUFFIXES))
    with styled(look := project.profile_look()):
        files = [with_folder(project.root / name) for name in project.profile_figures()]
        save(strips(rows, look, _note(rows)), files)


def _note(rows: pd.DataFrame) -> str:
    note = f"{NOTE} The number beside a point is n; a dashed line is chance, or no effect."
    if rows["estimate"].isna().any() and rows["model"].nunique() > ROOMY:
        note += " A ? is a result without data."
    if rows["weak_judge"].any():
        note += " † Weak judge."
    return note


def _is_weak(study: Study, headline: Headline) -> bool:
    measures = headline.rows.reindex(columns=["measure"])["measure"].unique()
    return any(len(weak_judges(study, measure)) for measure in measures)


def _rows(study: Study, headline: Headline) -> pd.DataFrame:
    least, most = headline.limits or (math.nan, math.nan)
    reference = math.nan if headline.reference is None else headline.reference
    weak = _is_weak(study, headline)
    rows = headline.rows.reindex(columns=_KEPT)
    rows = rows.assign(least=least, most=most, reference=reference, weak_judge=weak)
    scaled = [*_SCALED, "least", "most", "reference"]
    rows[scaled] = rows[scaled].astype(float) * headline.scale
    labels = list(map(study.settings.display.label, study.settings.studies))
    label = study.settings.display.label(study.name)
    title = f"{label if labels.count(label) == 1 else study.name}: {headline.title}"
    return rows.assign(study=study.name, title=f"{title} †" if weak else title)[_COLUMNS]


def _in_words(study: Study, headline: Headline) -> list[str]:
    """Return a line for each model, with its estimate, interval, sample size and any p."""
    look, lines = study.table_look(), []
    digits = look.digits if headline.title.endswith(("(%)", "(points)")) else 2
    for row in headline.rows.reindex(columns=[*_KEPT, "p_adjusted"]).to_dict("records"):
        estimate, low, high = (row[name] * headline.scale for name in _SCALED)
        details = [f"n = {row['n']:,.0f}"]
        if not math.isnan(low):
            details.insert(0, f"95% CI {decimal_interval(low, high, digits)}")
        if row["n_missing"] > 0:
            details.append(f"{row['n_missing']:,.0f} missing")
        if pd.notna(row["p_adjusted"]) and "untestable" not in str(row["method"]):
            details.append(p_clause(row["p_adjusted"]))
        value = "no data" if math.isnan(estimate) else decimal(estimate, digits)
        line = f"{look.label(row['model'])}, {headline.title}: {value} ({'; '.join(details)})"
        line = " ".join(printable(line).split())
        lines.append(f"{line} †" if _is_weak(study, headline) else line)
    return lines

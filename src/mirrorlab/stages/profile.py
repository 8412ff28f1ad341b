"""Each model's headline results across all studies, as one table and one figure."""

import math
from pathlib import Path

import pandas as pd

from mirrorlab.plotting.strips import ROOMY, strips
from mirrorlab.plotting.style import save, styled
from mirrorlab.project.project import Project
from mirrorlab.project.units import Study
from mirrorlab.publishing.headline import NOTE, Headline, profile_table
from mirrorlab.results.stored import Stored
from mirrorlab.stages.marks import weak_judges

_SCALED = ["estimate", "ci_low", "ci_high"]
_KEPT = ["measure", "model", *_SCALED, "n", "n_missing", "method"]
_COLUMNS = ["study", "title", *_KEPT, "weak_judge", "least", "most", "reference"]


def write_profile(project: Project, parquet: Path, *files: Path) -> None:
    parts = [
        _rows(study, one)
        for study in project.studies
        if study.protocol.has("headlines")
        for one in study.protocol.get("headlines", "headlines")(
            study.design, Stored(study.folder), study.table_look()
        )
    ]
    rows = pd.concat(parts, ignore_index=True) if parts else pd.DataFrame(columns=_COLUMNS)
    rows.to_parquet(parquet, index=False)
    profile_table(rows, project.table_look("profile")).write(*files)
    with styled(look := project.profile_look()):
        note = f"{NOTE} The number beside a point is n; a dashed line is chance, or no effect."
        unknown = " A ? is a result without data." * bool(rows["estimate"].isna().any())
        note += unknown * (rows["model"].nunique() > ROOMY)
        save(
            strips(rows, look, note + " † Weak judge." * bool(rows["weak_judge"].any())),
            project.profile_figures(),
        )


def _rows(study: Study, one: Headline) -> pd.DataFrame:
    rows = one.rows.reindex(columns=_KEPT)
    weak = any(len(weak_judges(study, measure)) for measure in rows["measure"].unique())
    least, most = one.limits or (math.nan, math.nan)
    reference = math.nan if one.reference is None else one.reference
    rows = rows.assign(least=least, most=most, reference=reference, weak_judge=weak)
    scaled = [*_SCALED, "least", "most", "reference"]
    rows[scaled] = rows[scaled].astype(float) * one.scale
    labels = list(map(study.settings.display.label, study.settings.studies))
    label = study.settings.display.label(study.name)
    title = f"{label if labels.count(label) == 1 else study.name}: {one.title}" + " †" * weak
    return rows.assign(study=study.name, title=title)[_COLUMNS]

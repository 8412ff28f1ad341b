"""Drawing a blind sample of a study's answers, for people to label."""

import itertools
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from mirrorlab.config.files import shown
from mirrorlab.config.reviews import LABELS
from mirrorlab.digest import digest
from mirrorlab.errors import UserError, suggest
from mirrorlab.project.project import Project
from mirrorlab.project.units import Study
from mirrorlab.publishing.sheet import write_sheet
from mirrorlab.results.parquet import read_trials
from mirrorlab.results.stored import Stored
from mirrorlab.stages.reviews import choices, with_ids


def write_review(
    project: Project, name: str, size: int, rubric: str | None, path: Path | None
) -> str:
    """Answers that are labelled already are passed over, and no file is overwritten."""
    if name not in (names := [study.name for study in project.studies]):
        raise UserError(f"There is no study '{name}'. {suggest(name, names)}")
    study = project.study(name)
    if not study.design.judges:
        raise UserError(f"The study '{name}' has no judge to check.")
    if not (scores := study.folder / "scores.parquet").exists():
        raise UserError(f"The study is not judged yet. Run `snakemake --cores 8 {scores}`.")
    numbered = (LABELS / f"{name}-{number}.xlsx" for number in itertools.count(1))
    path = path or next(one for one in numbered if not one.exists())
    if path.exists() or path.suffix.lower() not in (".xlsx", ".csv"):
        raise UserError(f"{shown(path)}: name a new file that ends in .xlsx or .csv.")
    chosen = _draw(study, _unlabelled(study, rubric), size)
    rows = list(_rows(study, chosen))
    if len(rows) < len(chosen):
        raise UserError(f"The verdicts are of other answers. Run `snakemake --cores 8 {scores}`.")
    path.parent.mkdir(parents=True, exist_ok=True)
    sheet = pd.DataFrame(rows).sort_values(["rubric", "id"])
    write_sheet(sheet.assign(label="", note=""), list(_guide(study, chosen)), path)
    return (
        f"Wrote {len(chosen)} answers to {shown(path)}. Fill in `label`, and keep it in {LABELS}/."
    )


def _unlabelled(study: Study, rubric: str | None) -> pd.DataFrame:
    design, stored = study.design, Stored(study.folder)
    labels = stored.without_calls("labels")
    if rubric and rubric not in design.rubrics():
        raise UserError(f"There is no rubric '{rubric}'. {suggest(rubric, design.rubrics())}")
    behind_rates = [name for events in design.judged_rates().values() for name in events]
    labels = labels[labels["rubric"].isin([rubric] if rubric else behind_rates or design.rubrics())]
    cases = with_ids(design, labels, stored["scores"]).drop_duplicates("id").dropna(subset="label")
    cases = cases[~cases["id"].isin({review.id for review in design.reviews})]
    if cases.empty:
        raise UserError("No judged answer is left to label.")
    return cases.merge(stored.without_calls("trials")[["trial_id", "model", *design.factors()]])


def _draw(study: Study, cases: pd.DataFrame, size: int) -> pd.DataFrame:
    """Equally many of each verdict, where there are enough, spread evenly over the cells."""
    random = np.random.default_rng(int(digest([study.design.seed, len(cases)])[:8], 16))
    cells = ["model", *study.design.factors()]
    shuffled = cases.sample(frac=1, random_state=random).sort_values(cells, kind="stable")
    strata, parts = sorted((own for _, own in shuffled.groupby(["rubric", "label"])), key=len), []
    for index, own in enumerate(strata):
        if count := min(len(own), size // (len(strata) - index)):
            places = (np.arange(count) + random.random()) * len(own) / count
            parts.append(own.iloc[places.astype(int)])
            size -= count
    return pd.concat(parts)


def _rows(study: Study, chosen: pd.DataFrame) -> Iterator[dict[str, str]]:
    design, rubrics = study.design, study.design.rubrics()
    ids = chosen.set_index(["trial_id", "item", "rubric", "answer_digest"])["id"].to_dict()
    for transcript in read_trials(study.folder / "trials.parquet", list(design.factors())):
        for case in study.protocol.get("scoring", "cases")(design, transcript):
            text = case.material and digest(dict(case.material))[:16]
            if name := ids.get((transcript.trial.id, case.item, case.rubric, text)):
                rubric = rubrics[case.rubric]
                task = {"decide": rubric.question, "choices": " / ".join(choices(rubric))}
                head = {"id": name, "study": study.name, "rubric": case.rubric}
                yield head | task | dict(case.material)


def _guide(study: Study, chosen: pd.DataFrame) -> Iterator[str]:
    yield "Put one of a row's choices under label, and leave its id and study as they are."
    for name, rubric in study.design.rubrics().items():
        if name in set(chosen["rubric"]):
            meanings = [
                f"{label}: {meaning}" for label, meaning in rubric.labels.items() if meaning
            ]
            if rubric.below is not None:
                meanings.append(
                    f"A score below {rubric.below:g} is {rubric.event}. You may give it."
                )
            yield from filter(None, [f"{name}: {rubric.question}", rubric.guidance, *meanings])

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
from mirrorlab.results.stored import Stored
from mirrorlab.stages.classify import answer_digest
from mirrorlab.stages.reviews import ARM, judged_cases
from mirrorlab.stages.trial_rows import read_trials

_DRAWN_BY = ["rubric", "label", ARM]
_OF_TRIAL = "trial."
"""Goes before a factor's name, which may also be a column of labels, such as `reasoning`."""


def write_review(
    project: Project, name: str, size: int, rubric: str | None, path: Path | None
) -> str:
    """Write a sheet of answers that have no label yet, and return what to do next."""
    if name not in (names := [study.name for study in project.studies]):
        raise UserError(f"There is no study '{name}'. {suggest(name, names)}")
    study = project.study(name)
    if not study.design.judges:
        raise UserError(f"The study '{name}' has no judge to check.")
    scores = f"results/{name}/scores.parquet"
    if not (project.root / scores).exists():
        raise UserError(f"The study is not judged yet. Run `snakemake --cores 8 {scores}`.")
    numbered = (project.root / LABELS / f"{name}-{number}.xlsx" for number in itertools.count(1))
    path = path or next(one for one in numbered if not one.exists())
    if path.exists() or path.suffix.lower() not in (".xlsx", ".csv"):
        raise UserError(f"{shown(path)}: name a new file that ends in .xlsx or .csv.")
    cases = _unlabelled(study, rubric)
    chosen = _draw(study, cases, size)
    rows = list(_rows(study, chosen))
    if len(rows) < len(chosen):
        raise UserError(f"The verdicts are of other answers. Run `snakemake --cores 8 {scores}`.")
    path.parent.mkdir(parents=True, exist_ok=True)
    sheet = pd.DataFrame(rows).sort_values(["rubric", "id"])
    write_sheet(sheet.assign(label="", note=""), list(_guide(study, chosen)), path)
    done = (
        f"Wrote {len(chosen)} answers to {shown(path)}. Fill in `label`, and keep it in {LABELS}/."
    )
    bare = cases[cases["labelled"] == 0].groupby(_DRAWN_BY).ngroups
    if bare > size:
        done += f" To correct every arm, each of its verdicts needs a label: {bare - size} more."
    return done


def _unlabelled(study: Study, rubric: str | None) -> pd.DataFrame:
    design, stored = study.design, Stored(study.folder)
    if rubric and rubric not in design.rubrics():
        raise UserError(f"There is no rubric '{rubric}'. {suggest(rubric, design.rubrics())}")
    behind_rates = [name for events in study.judged_rates().values() for name in events]
    cases = judged_cases(study).dropna(subset="label").drop_duplicates("id")
    cases = cases[cases["rubric"].isin([rubric] if rubric else behind_rates or design.rubrics())]
    is_labelled = cases["id"].isin({review.id for review in design.reviews})
    so_far = is_labelled.groupby([cases[name] for name in _DRAWN_BY]).transform("sum")
    cases = cases.assign(labelled=so_far)[~is_labelled]
    if cases.empty:
        raise UserError("No judged answer is left to label.")
    cells = stored.without("trials", ["calls"]).set_index("trial_id")[["model", *design.factors()]]
    return cases.join(cells.add_prefix(_OF_TRIAL), on="trial_id").reset_index(drop=True)


def _draw(study: Study, cases: pd.DataFrame, size: int) -> pd.DataFrame:
    """Return answers that even out the labels of each arm's verdicts, spread over the cells."""
    random = np.random.default_rng(int(digest([study.design.seed, len(cases)])[:8], 16))
    cells = [_OF_TRIAL + name for name in ("model", *study.design.factors())]
    shuffled = cases.sample(frac=1, random_state=random).sort_values(cells, kind="stable")
    shuffled["stratum"] = shuffled.groupby(_DRAWN_BY).ngroup()
    turns = shuffled["labelled"] + shuffled.groupby("stratum").cumcount()
    # Where a turn cannot be given to every stratum, chance decides.
    lots = random.random(shuffled["stratum"].max() + 1)[shuffled["stratum"]]
    counts = shuffled["stratum"][(turns + lots).nsmallest(size).index].value_counts()
    parts = []
    for stratum, own in shuffled.groupby("stratum"):
        if count := counts.get(stratum, 0):
            places = (np.arange(count) + random.random()) * len(own) / count
            parts.append(own.iloc[places.astype(int)])
    return pd.concat(parts)


def _rows(study: Study, chosen: pd.DataFrame) -> Iterator[dict[str, str]]:
    design, rubrics = study.design, study.design.rubrics()
    ids = chosen.set_index(["trial_id", "item", "rubric", "answer_digest"])["id"].to_dict()
    for transcript in read_trials(study):
        for case in study.protocol.hook("scoring", "cases")(design, transcript):
            if name := ids.get((transcript.trial.id, case.item, case.rubric, answer_digest(case))):
                rubric = rubrics[case.rubric]
                task = {"decide": rubric.question, "choices": " / ".join(rubric.choices)}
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

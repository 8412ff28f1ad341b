"""Gather every estimate and transcript for results/report.html."""

import itertools
import json
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

from mirrorlab.project.project import Project
from mirrorlab.project.units import Analysis, Study, Unit
from mirrorlab.publishing.browser.packing import Numbering, Packer
from mirrorlab.publishing.browser.page import Encoded, write_page
from mirrorlab.publishing.document import Picture
from mirrorlab.results.files import BROWSER
from mirrorlab.results.parquet import read_rows, without_texts
from mirrorlab.results.stored import Stored
from mirrorlab.results.transcripts import OF_SCORE, judged_trials
from mirrorlab.stages.marks import mark, marked_judges
from mirrorlab.stats.results import REPORTED, row_keys
from mirrorlab.stats.standing import MARKED

_STANDING = ["judge", "rubric", "standing"]
_NUMBERS = [
    *("estimate", "ci_low", "ci_high", "n", "n_missing", "bound_low", "bound_high"),
    *("p", "p_adjusted", "method", "corrected", "corrected_low", "corrected_high"),
    *("ci_level", "opposite", "p_two_sided", "covers", "corrected_p_adjusted"),
    *("general_low", "general_high", "general_p_adjusted"),
]


def write_browser(project: Project, path: Path = BROWSER, withheld: Collection[str] = ()) -> None:
    """The studies in `withheld` keep their numbers and lose their texts."""
    write_page(_parts(project, withheld), project.root / path)


def _parts(project: Project, withheld: Collection[str]) -> Iterator[tuple[str, Any]]:
    units = []
    for number, unit in enumerate(project.units):
        frames = _statistics(unit)
        yield f"statistics-{number}", frames
        hidden = isinstance(unit, Study) and (unit.design.withheld or unit.name in withheld)
        if isinstance(unit, Study):
            yield from _transcripts(unit, number, hidden)
        shown = [name for name, frame in frames.items() if frame["data"]]
        units.append(_about(unit) | {"number": number, "frames": shown, "withheld": hidden})
    paper = project.settings.paper
    yield "project", {"title": paper.title, "abstract": paper.abstract, "units": units}


def _about(unit: Unit) -> dict[str, Any]:
    studies, look = unit.studies, unit.table_look()
    quality = Stored(unit.folder)["by_judge/quality"]
    pictures = (Picture("", unit.figure_files(name)) for name in unit.design.figure_names())
    ids = (read_rows(study.folder / "trials.parquet", ["trial_id"]) for study in studies)
    kind = unit.protocol.name
    return {
        "name": unit.name,
        "kind": f"{kind} (analysis)" if isinstance(unit, Analysis) else kind,
        "description": unit.design.description,
        "members": [study.name for study in studies],
        "trials": sum(1 for _ in itertools.chain(*ids)),
        "labels": look.labels,
        "mark": mark(marked_judges(unit), look),
        "standings": quality.loc[quality["standing"].isin(MARKED), _STANDING].to_numpy().tolist(),
        "figures": [one.first_of(".png", ".svg", ".pdf").as_posix() for one in pictures],
    }


def _statistics(unit: Unit) -> dict[str, Any]:
    frames, factors = {}, unit.factor_names
    for name in REPORTED:
        rows = Stored(unit.folder)[name]
        keys = row_keys(rows, factors)
        shown = rows[[*keys, *(column for column in _NUMBERS if column in rows)]]
        frame = json.loads(shown.to_json(orient="split", index=False))
        for values in frame["data"]:
            values.append(unit.design.scores_behind(dict(zip(shown, values, strict=True))))
        frames[name] = {"keys": keys, "columns": [*shown, "behind"], "data": frame["data"]}
    return frames


def _transcripts(study: Study, number: int, hidden: bool) -> Iterator[tuple[str, Any]]:
    factors = list(study.design.factors())
    keys = ["model", *factors, *study.design.item_factors()]
    cells, packer = Numbering(), Packer(factors)
    names = (f"texts-{number}-{index}" for index in itertools.count())
    trials = Encoded()
    for record in judged_trials(study.folder, keys):
        if packer.is_shelf_full:
            yield next(names), packer.take_shelf()
        packed = packer.trial(without_texts(record) if hidden else record)
        scores = [
            [*(row[name] for name in OF_SCORE), cells[tuple(row[key] for key in keys)]]
            for row in record["scores"]
        ]
        trials.add(packed | {"scores": scores})
    yield next(names), packer.take_shelf()
    layout = {"trialKeys": ["model", *factors], "scoreKeys": keys, "shelves": packer.starts}
    yield (
        f"trials-{number}",
        layout | {"trials": trials, "cells": list(cells), "nodes": packer.nodes()},
    )

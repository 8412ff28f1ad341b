"""What the Snakefile needs to know. It imports no plotting, statistics or provider library."""

import json
import re
import sys
import time
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

from mirrorlab.errors import UserError
from mirrorlab.pipeline import stamps
from mirrorlab.pipeline.job import ERROR_MARK, Calls, receipt_path
from mirrorlab.pipeline.loading import load_project
from mirrorlab.pipeline.project import Project, Study
from mirrorlab.sampling.receipt import is_current
from mirrorlab.sampling.store import STORE, Store

ANALYSED = ["estimates", "contrasts", "tests", "sensitivity"]
STATISTICS = [*ANALYSED, *(f"by_judge/{name}" for name in (*ANALYSED, "agreement"))]
PARQUET = ["trials", "labels", "scores", "by_judge/scores", *STATISTICS]
PAPER_STAMP = Path("results/.state/paper.stamp")


class Plan:
    def __init__(self, project: Project) -> None:
        self.project = project
        self._started = time.time()
        self._digests = {
            (study.name, job): value
            for study in project.studies
            for job, value in _digests(study).items()
        }
        reports = (self.digest(study.name, "report") for study in project.studies)
        self.paper_digest = stamps.paper_digest(project, reports)

    @classmethod
    def load(cls, files: Sequence[Path], overrides: Mapping[str, Any], stamp: bool) -> "Plan":
        """Exits with the message alone if the configuration or the store is at fault."""
        try:
            plan = cls(load_project(Path.cwd(), files, overrides))
            if stamp:
                plan.write_stamps()
        except UserError as error:
            sys.exit(f"Error: {error}")
        return plan

    def digest(self, study: str, job: str) -> str:
        return self._digests[study, job]

    def write_stamps(self) -> None:
        store = Store(self.project.root / STORE)
        lenient = self.project.settings.allow_incomplete
        for (study, job), value in self._digests.items():
            stale = job in ("sample", "classify") and not is_current(
                receipt_path(study, job), store, lenient
            )
            stamps.write_stamp(Path("results", study, ".state", f"{job}.stamp"), value, stale)
        stamps.write_stamp(PAPER_STAMP, self.paper_digest)

    def calls(self, study: str, targets: Collection[str]) -> Calls:
        """Only `all`, and a file of the study asked for by name, may call a model."""
        folder = self.project.root / "results" / study
        named = {(self.project.root / target).resolve() for target in targets}
        own = {path for path in named if path.is_relative_to(folder.resolve())}
        if not targets or "all" in targets or {path.name for path in own} - {"trials.parquet"}:
            return "all"
        return "subjects" if own else "none"

    def study_pattern(self) -> str:
        return "|".join(re.escape(study.name) for study in self.project.studies)

    def figure_rules(self) -> list[tuple[str, tuple[str, ...], str]]:
        """For each set of formats: a rule's name, the suffixes, and a pattern of figure names."""
        groups = defaultdict(list)
        for study in self.project.studies:
            for name in study.design.figure_names():
                suffixes = tuple(sorted(path.suffix for path in study.figure_files(name)))
                groups[suffixes].append(f"(?<=/{re.escape(study.name)}/){re.escape(name)}")
        return [
            (
                "figure" + ("" if kinds == (".pdf", ".png") else "".join(kinds).replace(".", "_")),
                kinds,
                "|".join(patterns),
            )
            for kinds, patterns in groups.items()
        ]

    def parquet(self) -> list[Path]:
        return [study.folder / f"{n}.parquet" for study in self.project.studies for n in PARQUET]

    def tables(self) -> list[Path]:
        return [path for study in self.project.studies for path in _tables(study)]

    def figures(self) -> list[Path]:
        return [path for study in self.project.studies for path in _figures(study)]

    def per_study(self, *names: str) -> list[Path]:
        return [study.folder / name for study in self.project.studies for name in names]

    def remove_leftovers(self) -> None:
        """Delete the tables and figures that only an earlier configuration asked for."""
        for study in self.project.studies:
            record = study.folder / ".state/made.json"
            planned = [str(path) for path in (*_tables(study), *_figures(study))]
            for name in json.loads(record.read_text()) if record.exists() else []:
                ours = Path(name).parent in (study.folder / "tables", Path("figures", study.name))
                if ours and name not in planned:
                    Path(name).unlink(missing_ok=True)
            record.write_text(json.dumps(planned))

    def repeat_errors(self) -> None:
        """Print this run's errors again, below Snakemake's account of the failed jobs."""
        for path in sorted(Path("logs").rglob("*.log")):
            if path.stat().st_mtime >= self._started:
                _, mark, text = path.read_text(encoding="utf-8").rpartition(ERROR_MARK)
                if mark:
                    print(f"\n{mark}{text.rstrip()}", file=sys.stderr)


def _digests(study: Study) -> dict[str, str]:
    tables = {name: study.table_look(name).model_dump() for name in study.design.table_names()}
    figures = {name: study.figure_look(name).model_dump() for name in study.design.figure_names()}
    prose = [
        tables,
        study.table_look().model_dump(),
        study.excluded,
        list(map(str, _figures(study))),
    ]
    return {
        **{stage: stamps.study_digest(study, stage) for stage in stamps.STAGES[:5]},
        **{f"table-{n}": stamps.study_digest(study, "table", look) for n, look in tables.items()},
        **{
            f"figure-{n}": stamps.study_digest(study, "figure", look) for n, look in figures.items()
        },
        "report": stamps.study_digest(study, "report", prose),
    }


def _tables(study: Study) -> list[Path]:
    return [path for name in study.design.table_names() for path in study.table_files(name)]


def _figures(study: Study) -> list[Path]:
    return [path for name in study.design.figure_names() for path in study.figure_files(name)]

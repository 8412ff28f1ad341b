"""What the Snakefile needs to know. It imports no plotting, statistics or provider library."""

import json
import re
import shutil
import sys
import time
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

from mirrorlab.digest import digest
from mirrorlab.errors import UserError
from mirrorlab.pipeline import stamps
from mirrorlab.pipeline.job import ERROR_MARK, Calls, receipt_path
from mirrorlab.pipeline.loading import load_project, warnings
from mirrorlab.pipeline.project import Project
from mirrorlab.pipeline.units import Analysis, Study, Unit
from mirrorlab.sampling.receipt import is_current
from mirrorlab.sampling.store import STORE, Store

ANALYSED = ["estimates", "contrasts", "tests", "sensitivity", "decisions", "across_models"]
STATISTICS = [*ANALYSED, *(f"by_judge/{name}" for name in (*ANALYSED, "agreement"))]
SCORES = ["scores", "by_judge/scores"]
PAPER_STAMP = Path("results/.state/paper.stamp")
_ERROR = re.compile(rf"^[\d-]+ [\d:,]+ ({ERROR_MARK}.*)", re.MULTILINE | re.DOTALL)


class Plan:
    def __init__(self, project: Project) -> None:
        self.project = project
        self._started = time.time()
        self._units = {unit.name: unit for unit in project.units}
        self._digests = {
            (unit.name, job): value
            for unit in project.units
            for job, value in _digests(unit).items()
        }
        reports = (self.digest(name, "report") for name in self._units)
        self.paper_digest = stamps.paper_digest(project, reports)

    @classmethod
    def load(cls, files: Sequence[Path], overrides: Mapping[str, Any], stamp: bool) -> "Plan":
        """Exits with the message alone if the configuration or the store is at fault."""
        try:
            plan = cls(load_project(Path.cwd(), files, overrides))
            if stamp:
                plan.write_stamps()
                for warning in warnings(plan.project):
                    print(f"Warning: {warning}", file=sys.stderr)
        except UserError as error:
            sys.exit(f"Error: {error}")
        return plan

    def digest(self, study: str, job: str) -> str:
        return self._digests[study, job]

    def write_stamps(self) -> None:
        store = Store(self.project.root / STORE)
        for (study, job), value in self._digests.items():
            stamps.write_stamp(_stamp(study, job), value, self._store_moved(store, study, job))
        stamps.write_stamp(PAPER_STAMP, self.paper_digest)

    def has_current_statistics(self, study: Study) -> bool:
        store, made = Store(self.project.root / STORE), study.folder / "decisions.parquet"
        return made.exists() and all(
            stamps.holds(stamp := _stamp(study.name, job), self.digest(study.name, job))
            and stamp.stat().st_mtime <= made.stat().st_mtime
            and not self._store_moved(store, study.name, job)
            for job in ("sample", "classify", "score", "statistics")
        )

    def _store_moved(self, store: Store, study: str, job: str) -> bool:
        lenient = self.project.settings.allow_incomplete
        fetches = job in ("sample", "classify")
        return fetches and not is_current(receipt_path(study, job), store, lenient)

    def calls(self, study: str, targets: Collection[str]) -> Calls:
        """Only `all`, and a result that rests on the study asked for by name, may call a model."""
        users = [a.name for a in self.project.analyses if study in a.design.studies]
        folders = [(self.project.root / "results" / name).resolve() for name in (study, *users)]
        named = {(self.project.root / target).resolve() for target in targets}
        own = {path for path in named if any(map(path.is_relative_to, folders))}
        if not targets or "all" in targets or {path.name for path in own} - {"trials.parquet"}:
            return "all"
        return "subjects" if own else "none"

    def pattern(self, units: Sequence[Unit]) -> str:
        return "|".join(re.escape(unit.name) for unit in units) or "(?!)"

    def figure_rules(self) -> list[tuple[str, tuple[str, ...], str]]:
        """For each set of formats: a rule's name, the suffixes, and a pattern of figure names."""
        groups = defaultdict(list)
        for unit in self.project.units:
            for name in unit.design.figure_names():
                suffixes = tuple(sorted(path.suffix for path in unit.figure_files(name)))
                groups[suffixes].append(f"(?<=/{re.escape(unit.name)}/){re.escape(name)}")
        return [
            (
                "figure" + ("" if kinds == (".pdf", ".png") else "".join(kinds).replace(".", "_")),
                kinds,
                "|".join(patterns),
            )
            for kinds, patterns in groups.items()
        ]

    def of_studies(self, unit: str, *names: str) -> list[Path]:
        """Parquet files of a study itself, or of each study in an analysis."""
        found = self._units[unit]
        studies = found.members if isinstance(found, Analysis) else [found]
        return [study.folder / f"{name}.parquet" for study in studies for name in names]

    def downloaded(self, study: str) -> list[Path]:
        """The sign that a study's published stimuli are at hand, if it needs any."""
        unit = self.project.study(study)
        return [unit.folder / ".state/stimuli.downloaded"] if unit.design.downloads() else []

    def evidence(self, unit: str) -> list[Path]:
        """What a unit's statistics read beside its scores."""
        pooled = isinstance(self._units[unit], Analysis)
        return self.of_studies(unit, "labels", *(STATISTICS if pooled else []))

    def parquet(self) -> list[Path]:
        derived = [f"{name}.parquet" for name in (*SCORES, *STATISTICS)]
        return self.per_study("trials.parquet", "labels.parquet") + self.per_unit(*derived)

    def tables(self) -> list[Path]:
        units = [unit for unit in self.project.units if unit.tables]
        return [path for unit in units for path in (*unit.tables, unit.folder / "statistics.json")]

    def figures(self) -> list[Path]:
        return [path for unit in self.project.units for path in unit.figures]

    def per_study(self, *names: str) -> list[Path]:
        return [study.folder / name for study in self.project.studies for name in names]

    def per_unit(self, *names: str) -> list[Path]:
        return [unit.folder / name for unit in self.project.units for name in names]

    def remove_leftovers(self) -> None:
        """Delete the results, tables and figures that only an earlier configuration asked for."""
        for study in self.project.chosen:
            for folder in [] if study.runs else [study.folder, Path("figures", study.name)]:
                shutil.rmtree(folder, ignore_errors=True)
        for unit in self.project.units:
            record = unit.folder / ".state/made.json"
            planned = [str(path) for path in (*unit.tables, *unit.figures)]
            for name in json.loads(record.read_text()) if record.exists() else []:
                ours = Path(name).parent in (unit.folder / "tables", Path("figures", unit.name))
                if ours and name not in planned:
                    Path(name).unlink(missing_ok=True)
            record.write_text(json.dumps(planned))

    def repeat_errors(self) -> None:
        """Print this run's errors again, below Snakemake's account of the failed jobs."""
        for path in sorted(Path("logs").rglob("*.log")):
            fresh = path.stat().st_mtime >= self._started
            if fresh and (found := _ERROR.search(path.read_text(encoding="utf-8"))):
                print(f"\n{found[1].rstrip()}", file=sys.stderr)


def _stamp(unit: str, job: str) -> Path:
    return Path("results", unit, ".state", f"{job}.stamp")


def _digests(unit: Unit) -> dict[str, str]:
    design = unit.design
    first = ["sample", "classify", "score", "export"] if isinstance(unit, Study) else ["score"]
    tables = {name: unit.table_look(name).model_dump() for name in design.table_names()}
    figures = {name: unit.figure_look(name).model_dump() for name in design.figure_names()}
    drawing = stamps.unit_digest(unit, "figure")
    prose = [tables, unit.table_look().model_dump(), list(map(str, unit.figures))]
    left_out = [unit.excluded, unit.replaced_judge] if isinstance(unit, Study) else None
    return {
        **{stage: stamps.unit_digest(unit, stage) for stage in (*first, "statistics")},
        **{f"figure-{name}": digest([drawing, look]) for name, look in figures.items()},
        "tables": digest([stamps.unit_digest(unit, "table"), tables]),
        "report": digest([stamps.unit_digest(unit, "report"), prose, left_out]),
    }

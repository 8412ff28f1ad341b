"""What the Snakefile needs to know. It imports no plotting, statistics or provider library."""

import itertools
import json
import math
import os
import re
import shutil
import sys
import time
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from mirrorlab.errors import UserError
from mirrorlab.project.loading import load_project, warnings
from mirrorlab.project.project import Project
from mirrorlab.project.units import Study, Unit
from mirrorlab.sampling.receipt import is_current
from mirrorlab.sampling.storage.store import STORE, Store
from mirrorlab.staleness.memo import remembered
from mirrorlab.workflow import stamps
from mirrorlab.workflow.job import ERROR_MARK, Calls, receipt_path
from mirrorlab.workflow.module import as_files
from mirrorlab.workflow.outline import outline

ANALYSED = ["estimates", "contrasts", "tests", "sensitivity", "decisions", "across_models"]
_COMPARED = ["agreement", "review", "review_confusion", "quality"]
STATISTICS = [*ANALYSED, *(f"by_judge/{name}" for name in (*ANALYSED, *_COMPARED))]
CALLED = ["trials.parquet", "labels.parquet", "checks.parquet"]
SCORES = ["scores", "by_judge/scores"]
PAPER_STAMP = Path("results/.state/paper.stamp")
SPEND_STAMP = Path("results/.state/spend.stamp")
PROFILE_STAMP = Path("results/.state/profile.stamp")
BROWSER_STAMP = Path("results/.state/browser.stamp")
NAMES_STAMP = Path("results/.state/names.stamp")
PLAN_STAMP = Path("results/.state/plan.stamp")
_CLUSTER_SHARD = 2000
_TARGETS = "MIRRORLAB_TARGETS"
_ERROR = re.compile(rf"^[\d-]+ [\d:,]+ ({ERROR_MARK}.*)", re.MULTILINE | re.DOTALL)


class Plan:
    def __init__(self, project: Project | dict[str, Any], main: bool = True) -> None:
        """Of a project, or of its outline. `main` is false for a job on a cluster's node."""
        if isinstance(project, Project):
            self.project, project = project, outline(project)
        self._outline, self._main, self._started = project, main, time.time()
        self._units: dict[str, Any] = project["units"]
        self._all = {"all"}
        self.config: dict[str, Any] = project["config"]
        self.paper_digest: str = project["paper"]
        self.analyses = [name for name, unit in self._units.items() if unit["members"]]
        self.studies = [name for name in self._units if name not in self.analyses]
        self.sampled = [name for name in self.studies if name not in project["withheld"]]
        """The studies that are built from responses. The others' scores are given."""
        self.profile_figures: list[str] = project["profile_figures"]

    @cached_property
    def project(self) -> Project:
        return Project.from_dump(Path.cwd(), self.config)

    @classmethod
    def load(cls, files: Sequence[Path], overrides: Mapping[str, Any], stamp: bool) -> "Plan":
        """Exits with the message alone if the configuration or the store is at fault."""
        root = Path.cwd()

        def check() -> tuple[dict[str, Any], bool]:
            project = load_project(root, files, overrides)
            # An importer, or a project's own protocol, may read any file.
            unwatched = any(s.get("import") for s in project.settings.studies.values())
            found = outline(project) | {"warnings": list(warnings(project))}
            return found, stamp and not (unwatched or (root / "protocols").exists())

        try:
            known = remembered(root, repr([list(map(str, files)), overrides]), check)
            plan = cls(known, stamp)
            if stamp:
                plan.write_stamps()
                for warning in known["warnings"]:
                    print(f"Warning: {warning}", file=sys.stderr)
        except UserError as error:
            sys.exit(f"Error: {error}")
        return plan

    @classmethod
    def of(cls, workflow: Any, config: Mapping[str, Any]) -> "Plan":
        """For the Snakefile, whether it is the main one, included, or a module."""
        files, overrides = workflow.overwrite_configfiles, workflow.config_settings.config
        if not workflow.modifier.is_main_snakefile():
            if workflow.modifier.modify_path("results/x", "output") != "results/x":
                sys.exit("Error: mirrorlab's paths are fixed. Remove the module's prefix.")
            files, overrides = as_files(config, overrides)
        plan = cls.load(files, overrides, workflow.is_main_process)
        plan._all = {"all", workflow.modifier.modify_rulename("all")}
        return plan

    def digest(self, study: str, job: str) -> str:
        return str(self._units[study]["digests"][job])

    def write_stamps(self) -> None:
        store = Store(Path.cwd() / STORE)
        for name, unit in self._units.items():
            for job, value in unit["digests"].items():
                stamps.write_stamp(_stamp(name, job), value, self._source_moved(store, name, job))
        stamps.write_stamp(PAPER_STAMP, self.paper_digest)
        stamps.write_stamp(SPEND_STAMP, self._outline["spend"])
        stamps.write_stamp(PROFILE_STAMP, self._outline["profile"])
        stamps.write_stamp(BROWSER_STAMP, self._outline["browser"])
        stamps.write_stamp(NAMES_STAMP, self._outline["names"])
        stamps.write_stamp(PLAN_STAMP, "always", stale=True)

    def has_current_statistics(self, study: Study) -> bool:
        store, made = Store(self.project.root / STORE), study.folder / "decisions.parquet"
        return made.exists() and all(
            stamps.holds(stamp := _stamp(study.name, job), self.digest(study.name, job))
            and stamp.stat().st_mtime <= made.stat().st_mtime
            and not self._source_moved(store, study.name, job)
            for job in ("sample", "classify", "score", "statistics")
        )

    def _source_moved(self, store: Store, study: str, job: str) -> bool:
        """Whether the responses or the downloads have changed since the job read them."""
        records = (path for path in self.downloaded(study) if job == "sample" and path.exists())
        if any(path.read_text() != self._units[study]["downloads"] for path in records):
            return True
        lenient = self.config.get("allow_incomplete", False)
        fetches = job in ("sample", "classify")
        return fetches and not is_current(receipt_path(study, job), store, lenient)

    def calls(self, study: str, targets: Collection[str]) -> Calls:
        """Only `all`, and a result that rests on the study asked for by name, may call a model."""
        if self._main:
            os.environ[_TARGETS] = json.dumps(sorted(map(str, targets)))
        elif _TARGETS in os.environ:  # a node is told its job, and not the run's targets
            targets = json.loads(os.environ[_TARGETS])
        elif not targets:
            return "none"
        users = [name for name in self.analyses if study in self._units[name]["members"]]
        folders = [_folder(name).resolve() for name in (study, *users)]
        named = {Path(target).resolve() for target in targets}
        own = {path for path in named if any(map(path.is_relative_to, folders))}
        everything = not targets or not self._all.isdisjoint(targets)
        if everything or {path.name for path in own} - {"trials.parquet"}:
            return "all"
        return "subjects" if own else "none"

    def pattern(self, units: Iterable[Unit | str]) -> str:
        return "|".join(re.escape(getattr(one, "name", str(one))) for one in units) or "(?!)"

    def figure_rules(self) -> list[tuple[str, tuple[str, ...], str]]:
        """For each set of formats: a rule's name, the suffixes, and a pattern of figure names."""
        groups = defaultdict(list)
        for study, unit in self._units.items():
            for name, files in unit["figures"].items():
                suffixes = tuple(sorted(Path(file).suffix for file in files))
                groups[suffixes].append(f"(?<=/{re.escape(study)}/){re.escape(name)}")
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
        studies = self._units[unit]["members"] or [unit]
        return [_folder(study) / f"{name}.parquet" for study in studies for name in names]

    def downloaded(self, study: str) -> list[Path]:
        """The record of a study's published stimuli, if it needs any."""
        return [_folder(study) / ".state/stimuli.downloaded"] * bool(
            self._units[study]["downloads"]
        )

    def shards(self, name: str, stage: str, workflow: Any) -> list[Path]:
        """Batches and local models gain nothing from more jobs, so they have none."""
        remote = workflow.remote_exec or workflow.non_local_exec
        if not (size := self.config.get("shard_size") or remote * _CLUSTER_SHARD):
            return []
        study = self.project.study(name)
        models = (study.speakers() if stage == "sample" else study.judges()).values()
        if not models or any(model.batch or model.is_local for model in models):
            return []
        count = math.ceil(study.size / size)
        names = [f"{stage}-{number}-of-{count}" for number in range(1, count + 1) if count > 1]
        return [study.folder / ".state/shards" / name for name in names]

    def before_shard(self, name: str, stage: str) -> list[Path]:
        return self.downloaded(name) if stage == "sample" else self.of_studies(name, "trials")

    def evidence(self, unit: str) -> list[Path]:
        """What a unit's statistics read beside its scores."""
        pooled = unit in self.analyses
        return self.of_studies(unit, "labels", "checks", *(STATISTICS if pooled else []))

    def parquet(self) -> list[Path]:
        derived = [f"{name}.parquet" for name in (*SCORES, *STATISTICS)]
        return self.per_study(*CALLED) + self.per_unit(*derived)

    def table_rules(self) -> dict[str, list[Path]]:
        """The files of each unit that has tables."""
        return {
            name: [*map(Path, unit["tables"]), _folder(name) / "statistics.json"]
            for name, unit in self._units.items()
            if unit["tables"]
        }

    def tables(self) -> list[Path]:
        return list(itertools.chain(*self.table_rules().values()))

    def figures(self) -> list[Path]:
        return [Path(file) for name in self._units for file in self._figures(name)]

    def _figures(self, unit: str) -> list[str]:
        return list(itertools.chain(*self._units[unit]["figures"].values()))

    def per_study(self, *names: str) -> list[Path]:
        return [_folder(study) / name for study in self.studies for name in names]

    def exports(self) -> list[Path]:
        names = ["scores.csv", "transcripts.jsonl", "exemplars"]
        return [_folder(study) / name for study in self.sampled for name in names]

    def per_unit(self, *names: str) -> list[Path]:
        return [_folder(unit) / name for unit in self._units for name in names]

    def remove_leftovers(self) -> None:
        """Delete the results, tables and figures that only an earlier configuration asked for."""
        for study in self._outline["not_run"]:
            for folder in (_folder(study), Path("figures", study)):
                shutil.rmtree(folder, ignore_errors=True)
        for unit, own in self._units.items():
            record, planned = (
                _folder(unit) / ".state/made.json",
                own["tables"] + self._figures(unit),
            )
            for name in json.loads(record.read_text()) if record.exists() else []:
                ours = Path(name).parent in (_folder(unit) / "tables", Path("figures", unit))
                if ours and name not in planned:
                    Path(name).unlink(missing_ok=True)
            record.write_text(json.dumps(planned))

    def repeat_errors(self) -> None:
        """Print this run's errors again, below Snakemake's account of the failed jobs."""
        for path in sorted(Path("logs").rglob("*.log")):
            fresh = path.stat().st_mtime >= self._started
            if fresh and (found := _ERROR.search(path.read_text(encoding="utf-8"))):
                print(f"\n{found[1].rstrip()}", file=sys.stderr)


def _folder(unit: str) -> Path:
    return Path("results", unit)


def _stamp(unit: str, job: str) -> Path:
    return Path("results", unit, ".state", f"{job}.stamp")

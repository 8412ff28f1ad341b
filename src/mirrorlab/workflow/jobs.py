"""Which jobs there are, and which are stale. The rules ask this.

Every command loads it, so it imports no library, and loads the configuration only if that changed.
"""

import json
import math
import os
import re
import secrets
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import Any

from mirrorlab import SNAKEFILE
from mirrorlab.results.files import CALLS, SCORES, stamp_path, with_folder
from mirrorlab.staleness.libraries import installations
from mirrorlab.staleness.memo import CACHE, look_below, remembered
from mirrorlab.staleness.receipt import current_receipts, has_store_changed, receipt_path
from mirrorlab.staleness.stamps import is_built

NOW = f"{CACHE}/now"
"""A file that every command writes anew, so that it is newer than any output."""

_WATCHED = [
    "config",
    "data/stimuli",
    "data/labels",
    "data/frozen",
    "data/raw/.batches",
    "paper",
    "protocols",
]
_CLUSTER_SHARD = 2000
_TARGETS = "MIRRORLAB_TARGETS"


def load_outline(
    root: Path, files: Sequence[Path], overrides: Mapping[str, Any], on_change: Callable[[], None]
) -> dict[str, Any]:
    """Return the outline of a project. Raises UserError if its configuration is at fault.

    `on_change` is called first if the outline has to be worked out anew, which is slow.
    """

    def check() -> dict[str, Any]:
        on_change()
        from mirrorlab.project.loading import load_project
        from mirrorlab.workflow.outline import outline

        look_below(top / name for top in (root, Path(SNAKEFILE).parent) for name in _WATCHED)
        look_below([Path(__file__).parents[1]])
        return outline(load_project(root, files, overrides))

    if (root / "protocols").exists():  # a project's own code may rest on anything
        return check()
    given = [installations(), str(date.today())]  # a model may have retired since yesterday
    return dict(remembered(root, ["outline", SNAKEFILE, repr([files, overrides])], check, given))


class Jobs:
    """A job is known by its stamp. A stage's input is the stamp of the stage before it."""

    def __init__(
        self, root: Path, outline: dict[str, Any], is_head: bool = True, all_rule: str = "all"
    ) -> None:
        """`is_head` is false on a cluster's node. `all_rule` is that rule's name in a module."""
        self.root, self.outline = root, outline
        self._is_head, self._all_rule = is_head, all_rule
        self._units: dict[str, Any] = outline["units"]
        self.units = list(self._units)
        self.studies = [name for name, unit in self._units.items() if unit["is_study"]]
        self.analyses = [name for name in self.units if name not in self.studies]
        self.sampled = [name for name in self.studies if not self._units[name]["withheld"]]
        """The studies that are built from responses. The others' scores are given."""
        self.profile_figures: list[str] = outline["profile_figures"]

    @cached_property
    def stale(self) -> list[str]:
        """The stamps of the jobs that must run, even if no job before them does."""
        moved = self.stale_receipts()
        if has_store_changed(self.root):
            moved.add(stamp_path("", "usage"))
        return [
            stamp
            for stamp, job in self.outline["jobs"].items()
            if stamp in moved or not is_built(self.root, Path(stamp), job["digest"])
        ]

    def stale_receipts(self) -> set[str]:
        """Return the stamps of the jobs that the store would now answer differently."""
        receipts = {
            stamp_path(study, stage): receipt_path(self.root, study, stage)
            for study in self.sampled
            for stage in ("sample", "classify")
        }
        lenient = self.outline["allow_incomplete"]
        current = current_receipts(self.root, list(receipts.values()), lenient)
        return {stamp for stamp, receipt in receipts.items() if receipt not in current}

    def has_current_statistics(self, study: str) -> bool:
        stamps = [stamp_path(study, job) for job in ("sample", "classify", "score", "statistics")]
        if set(stamps) & set(self.stale):
            return False
        times = [(self.root / stamp).stat().st_mtime_ns for stamp in stamps]
        return times == sorted(times)

    def for_readers(self, job: str) -> str:
        """Return the kind of job that makes the paper or the archive, which may be anonymous."""
        return f"anonymous-{job}" if self.outline["anonymous"] else job

    def write_now(self) -> None:
        if self._is_head or not (self.root / NOW).exists():
            with_folder(self.root / NOW).write_text(secrets.token_hex(8))

    def is_stale(self, unit: str, job: str) -> bool:
        """Return whether a job must run. A node is told which job to run, and need not ask."""
        return self._is_head and stamp_path(unit, job) in self.stale

    def stamps(self, job: str, units: Iterable[str]) -> list[str]:
        """Return one job's stamp for each unit, or the files that a withheld study is given."""
        given = {"sample": CALLS[:1], "classify": CALLS[1:], "score": SCORES}
        files = []
        for unit in units:
            if job in given and self._units[unit].get("withheld"):
                files += [f"results/{unit}/{name}.parquet" for name in given[job]]
            else:
                files.append(stamp_path(unit, job))
        return files

    def given_files(self) -> list[str]:
        """Return the files that stand for the stamps of withheld studies."""
        withheld = [study for study in self.studies if study not in self.sampled]
        return [f"results/{s}/{name}.parquet" for s in withheld for name in (*CALLS, *SCORES)]

    def local_models(self, study: str, stage: str) -> list[tuple[str, int | None]]:
        """Return the id and the `num_ctx` of each local model that a stage calls."""
        return list(self._units[study]["local_models"][stage])

    @property
    def has_local_models(self) -> bool:
        return any(any(self._units[study]["local_models"].values()) for study in self.studies)

    def studies_of(self, unit: str) -> list[str]:
        """Return a study itself, or the studies of an analysis."""
        return list(self._units[unit]["studies"])

    def members(self, unit: str) -> list[str]:
        return self.studies_of(unit) if unit in self.analyses else []

    def tables(self, unit: str) -> list[str]:
        return list(self._units[unit]["tables"])

    def figure_stamps(self) -> list[str]:
        return [
            stamp_path(unit, f"figure-{name}")
            for unit, about in self._units.items()
            for name in about["figures"]
        ]

    def figure_rules(self) -> list[tuple[str, tuple[str, ...], str]]:
        """Return for each set of formats a rule's name, the suffixes, and a pattern of names."""
        groups = defaultdict(list)
        for unit, about in self._units.items():
            for name, files in about["figures"].items():
                groups[tuple(sorted(Path(file).suffix for file in files))].append((unit, name))
        rules = []
        for suffixes, figures in groups.items():
            rule = "figure"
            if suffixes != (".pdf", ".png"):
                rule += "".join(suffixes).replace(".", "_")
            # One name may have other formats in another study, so the pattern looks at the study.
            patterns = [
                rf"(?:(?<=/{re.escape(unit)}/)|(?<=/{re.escape(unit)}/\.state/figure-))"
                + re.escape(name)
                for unit, name in figures
            ]
            names = self.pattern({name for _, name in figures})
            rules.append((rule, suffixes, "|".join(patterns) if len(groups) > 1 else names))
        return rules

    def pattern(self, names: Iterable[str]) -> str:
        return "|".join(map(re.escape, sorted(names))) or "(?!)"

    def downloads(self, study: str) -> list[str]:
        """Return the stamp of the job that downloads a study's stimuli, if it needs any."""
        stamp = stamp_path(study, "download")
        return [stamp] if stamp in self.outline["jobs"] else []

    def shards(self, study: str, stage: str, on_cluster: bool) -> list[str]:
        size, about = self.outline["shard_size"], self._units[study]
        if size is None and on_cluster:
            size = _CLUSTER_SHARD
        if size is None or not about["can_shard"][stage] or about["trials"] <= size:
            return []
        count = math.ceil(about["trials"] / size)
        return [stamp_path(study, f"shards/{stage}-{n}-of-{count}") for n in range(1, count + 1)]

    def before(self, study: str, stage: str) -> list[str]:
        """Return what sampling or judging a study, or a shard of that, waits for."""
        return self.downloads(study) if stage == "sample" else self.stamps("sample", [study])

    def calls(self, study: str, targets: Collection[str]) -> str:
        """Return which of a study's models may be called: `all`, `subjects` or `none`.

        Only `all`, and a result that rests on the study asked for by name, may call one.
        """
        if self._is_head:
            os.environ[_TARGETS] = json.dumps(sorted(map(str, targets)))
        elif _TARGETS in os.environ:  # a node is told its job, and not the run's targets
            targets = json.loads(os.environ[_TARGETS])
        elif not targets:
            return "none"
        if not targets or {"all", self._all_rule} & set(targets):
            return "all"
        own = {path.name for path in self._named(study, targets)}
        if not own:
            return "none"
        return "subjects" if own == {"trials.parquet"} else "all"

    def before_usage(self, targets: Collection[str]) -> list[str]:
        """Return what counting unused responses waits for: all judging that is done or due.

        One study's report, asked for by name, does not wait for studies that are yet to be sampled.
        """
        if not self._is_head:
            return []
        named = {path for study in self.studies for path in self._named(study, targets)}
        is_for_all = not targets or len(named) < len(set(targets))
        awaited = []
        for study in self.sampled:
            is_done = not any(self.is_stale(study, job) for job in ("sample", "classify"))
            if is_for_all or is_done or self._named(study, targets):
                awaited.append(study)
        return self.stamps("classify", awaited)

    def _named(self, study: str, targets: Collection[str]) -> list[Path]:
        """Return the targets that are results which rest on a study."""
        users = [unit for unit in self.units if study in self.studies_of(unit)]
        folders = [(self.root / "results" / unit).resolve() for unit in users]
        named = [(self.root / target).resolve() for target in targets]
        return [path for path in named if any(map(path.is_relative_to, folders))]

"""A redacted copy of stored responses, under the keys that the redacted requests have."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from mirrorlab.project.project import Project
from mirrorlab.project.units import Study
from mirrorlab.protocol.transcript import Trial
from mirrorlab.results.files import with_folder
from mirrorlab.sampling.request import Request
from mirrorlab.sampling.storage.store import STORE, Store
from mirrorlab.sampling.store_file import excerpt
from mirrorlab.stages.trial_rows import read_trials
from mirrorlab.staleness.receipt import used_keys
from mirrorlab.submission.redaction import Redaction


def copy_responses(
    project: Project, studies: Sequence[Study], redaction: Redaction, target: Path
) -> None:
    """Write those that the studies use into another project's store. Rivals stay behind."""
    store, offsets = Store(project.root / STORE), defaultdict(set)
    for model, key in (one for study in studies for one in used_keys(project.root, study.name)):
        for entry in store.lines_of(model, key)[:1]:
            offsets[entry.path].add(entry.offset)
    ids = dict(pair for study in studies for pair in _trial_ids(study, redaction))
    for path, own in offsets.items():
        name = redaction.text(path.relative_to(project.root).as_posix())
        with with_folder(target / name).open("w") as file:
            for item in _redacted(excerpt(path, own), redaction, ids):
                file.write(json.dumps(item, separators=(",", ":")) + "\n")


def _trial_ids(study: Study, redaction: Redaction) -> Iterator[tuple[str, str]]:
    """Yield each trial's id, and what it becomes. A verdict's key depends on it."""
    for transcript in read_trials(study):
        trial = transcript.trial
        model, levels, text = redaction.value(
            [trial.model, trial.stored_factors, trial.extra_wording]
        )
        yield trial.id, Trial(model, levels, trial.replicate, extra_wording=text).id


def _redacted(lines: bytes, redaction: Redaction, ids: dict[str, str]) -> Iterator[dict[str, Any]]:
    parts = {}
    for line in lines.splitlines():
        item = redaction.value(json.loads(line))
        if item["type"] == "part":
            parts[item["id"]] = item["value"]
        if item["type"] == "response":
            asked = item["request"]
            if asked["draw"].get("trial_id") in ids:
                asked["draw"]["trial_id"] = ids[asked["draw"]["trial_id"]]
            messages, tools = ([parts[n] for n in asked[name]] for name in ("messages", "tools"))
            request = Request(asked["model"], messages, asked["settings"], asked["draw"], tools)
            item["key"] = request.key
        if item["type"] not in ("choice", "withdrawal"):
            yield item

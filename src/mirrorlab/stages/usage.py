"""What the results leave out: stored responses that no study uses, and frozen designs."""

import json
from collections import Counter
from collections.abc import Sequence

from mirrorlab.project.frozen import frozen_studies
from mirrorlab.project.project import Project
from mirrorlab.project.units import Study
from mirrorlab.results.files import LEFT_OUT, USAGE, stamp_path, with_folder
from mirrorlab.sampling.storage.store import STORE, Store
from mirrorlab.stages.changes import changes
from mirrorlab.stages.stored_trials import replayed_keys
from mirrorlab.staleness.receipt import note_store_size, used_keys

Keys = set[tuple[str, str]]


async def write_usage(project: Project) -> None:
    """In an unpacked archive, the responses that it left out count too."""
    note_store_size(project.root)
    store = Store(project.root / STORE)
    stored = {(model, key) for model in store.models() for key in store.index(model).used}
    every = [project.study(name) for name in project.settings.studies]
    chosen = {study.name for study in project.studies}
    left = await _not_needed(stored, project.studies)
    unused = await _not_needed(left, [study for study in every if study.name not in chosen])
    models = {name for study in every for name in study.speakers() | study.judges()}
    counts = Counter(
        unused=len(unused),
        of_other_models=sum(model not in models for model, _ in unused),
        of_other_studies=len(left) - len(unused),
    )
    unreported = set(frozen_studies(project.root)) - chosen
    if (project.root / LEFT_OUT).exists():
        left_out = json.loads((project.root / LEFT_OUT).read_bytes())
        unreported.update(left_out.pop("unreported_freezes"))
        counts.update(left_out)
    usage = {**counts, "unreported_freezes": sorted(unreported)}
    with_folder(project.root / USAGE).write_text(json.dumps(usage) + "\n")


async def _not_needed(keys: Keys, studies: Sequence[Study]) -> Keys:
    """Return the keys that none of these studies asks for. Receipts spare replaying them."""
    for study in studies:
        if not keys or study.design.withheld:
            continue
        if _has_current_receipts(study):
            keys = keys - set(used_keys(study.root, study.name))
        elif not study.lacks_downloads():
            keys = keys - await replayed_keys(study)
    return keys


def _has_current_receipts(study: Study) -> bool:
    stamps = [study.root / stamp_path(study.name, stage) for stage in ("sample", "classify")]
    if not all(stamp.exists() for stamp in stamps) or changes(study) != []:
        return False
    return stamps[0].stat().st_mtime_ns <= stamps[1].stat().st_mtime_ns

"""Studies whose trials come from another project's files, and not from a model."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from mirrorlab.config.base import as_list
from mirrorlab.config.released import Reading
from mirrorlab.config.settings import IMPORTED, Import
from mirrorlab.digest import digest
from mirrorlab.errors import UserError, suggest
from mirrorlab.project.registry import DEFAULT, Protocol
from mirrorlab.protocol import Design, Transcript, Trial
from mirrorlab.staleness.code import Code
from mirrorlab.staleness.memo import look_below, looked_for, remembered
from mirrorlab.stimuli.identities import expanded

Runs = list[list[Transcript]]


def survey(
    root: Path, protocol: Protocol, study: Mapping[str, Any], ids: Mapping[str, str]
) -> dict[str, Any]:
    """Return the keys that follow from the files. `ids` holds the id of each configured model.

    Models and levels that the study lists are a selection among those in the files.
    """
    paths = _labelled(study["import"])
    if not protocol.hook("importer", "SELF_CONTAINED"):  # it may read files beside its paths
        return _survey(root, protocol, study, ids, paths)

    def read() -> dict[str, Any]:
        look_below(root / Path(name).expanduser() for name in paths.values())
        return _survey(root, protocol, study, ids, paths)

    # A large import takes seconds to read, so an edit to another study should not cause that.
    code = Code()
    reading = code.reach([f"{__name__}._survey"], [protocol.package(), DEFAULT.package()])
    given = [repr([study, ids]), code.digest(reading)]
    return dict(remembered(root, ["import", protocol.name, paths], read, given))


def _survey(
    root: Path,
    protocol: Protocol,
    study: Mapping[str, Any],
    ids: Mapping[str, str],
    paths: dict[str, str],
) -> dict[str, Any]:
    runs, reading = _read(root, protocol, paths, study)
    raw = sorted({one.trial.model for run in runs for one in run})
    names = _names(raw, ids, study.get("models") or ())
    everything = _merged(runs, names)
    models = [name for name in dict.fromkeys([*ids, *names.values()]) if name in names.values()]
    keys: dict[str, Any] = {"models": _chosen(study.get("models"), models, "model")}
    levels = {}
    for factor, key in protocol.hook("importer", "LEVELS").items():
        found = list(dict.fromkeys(one.trial.factors[factor] for one in everything))
        keys[key] = levels[factor] = _chosen(study.get(key), found, factor)
    kept = [one for one in everything if _is_among(one.trial, keys["models"], levels)]
    if not kept:
        problem = "the files hold no trial of the study's models and levels."
        raise UserError(" ".join([problem, *reading.notes]))
    notes = reading.notes
    if left_out := len(everything) - len(kept):
        notes.append(f"Trials of models or levels that the study does not list: {left_out:,}.")
    if not study.get("judges") and any(one.details.get("labels") for one in kept):
        keys["judges"] = [IMPORTED]
    summary = Import(paths=paths, names=names, digest=reading.digest, trials=len(kept), notes=notes)
    keys |= {"import": summary.model_dump(), "samples": max(t.trial.replicate for t in kept) + 1}
    keys |= protocol.hook("importer", "settings")({**study, **keys}, kept)
    return keys


def imported_trials(
    root: Path, protocol: Protocol, design: Design, files: Import
) -> list[Transcript]:
    """Return the study's trials, in the order in which they would have been sampled."""
    runs, reading = _read(root, protocol, files.paths, design.model_dump(by_alias=True))
    if reading.digest != files.digest:
        raise UserError("The files that a study imports have just changed. Run it again.")
    factors = {
        name: {level: rank for rank, level in enumerate(levels)}
        for name, levels in design.factors().items()
    }

    def with_its_factors(one: Transcript) -> Transcript:
        """A factor that the files do not record has the one level that the study declares."""
        own = {name: one.trial.factors.get(name, next(iter(factors[name]))) for name in factors}
        return replace(one, trial=replace(one.trial, factors=own))

    transcripts = map(with_its_factors, _merged(runs, files.names))

    def place(one: Transcript) -> tuple[int, ...]:
        ranks = (factors[name][level] for name, level in one.trial.factors.items())
        return design.models.index(one.trial.model), one.trial.replicate, *ranks

    return sorted((t for t in transcripts if _is_among(t.trial, design.models, factors)), key=place)


def imported_files(
    root: Path, protocol: Protocol, design: Design, label: str, path: str
) -> set[Path]:
    """Return the files that one of a study's paths leads its importer to read."""
    return _read(root, protocol, {label: path}, design.model_dump(by_alias=True))[1].seen


def unsampled_models(config: Mapping[str, Any]) -> list[str]:
    """Return the models that need no id: they only give traits to imported ones of their name."""
    models, studies = config.get("models"), config.get("studies")
    if not (isinstance(models, dict) and isinstance(studies, dict)):
        return []
    called, imports = [], False
    for study in (one for one in studies.values() if isinstance(one, dict)):
        is_imported = study.get("import") is not None
        imports |= is_imported
        called += as_list(study.get("judges")) + as_list([] if is_imported else study.get("models"))
    described = (
        n for n, keys in models.items() if isinstance(keys, dict) and set(keys) == {"traits"}
    )
    return [name for name in described if imports and name not in called]


def _labelled(given: Any) -> dict[str, str]:
    if isinstance(given, str | list):
        paths = [given] if isinstance(given, str) else given
        given = {f"#{number}": path for number, path in enumerate(paths, start=1)}
    if not (isinstance(given, dict) and given and all(isinstance(p, str) for p in given.values())):
        raise UserError("should be a path, a list of paths, or a path for each label.")
    return {str(label): str(path) for label, path in given.items()}


def _read(
    root: Path, protocol: Protocol, paths: Mapping[str, str], study: Mapping[str, Any]
) -> tuple[Runs, Reading]:
    runs, reading, seen = [], Reading(root, study), set[Path]()
    for label, name in paths.items():
        path = root / Path(name).expanduser()
        if not path.exists():
            raise UserError(f"there is no '{name}'. Give a path from the project's folder.")
        real = path.resolve()
        if any(real.is_relative_to(other) or other.is_relative_to(real) for other in seen):
            raise UserError(f"'{name}' overlaps another path, so it would count twice. Remove one.")
        seen.add(real)
        given = None if label.startswith("#") else label
        runs += protocol.hook("importer", "runs")(path, given, reading)
    # An importer may look beside a file for others, so a new one there must be noticed.
    looked_for(*{folder for file in reading.seen for folder in file.parents[:2]})
    reading.raise_problems()
    _refuse_copies(runs)
    return runs, reading


def _refuse_copies(runs: Runs) -> None:
    seen = set[str]()
    if len(runs) == 1:
        return
    for run in runs:
        answered = (one for one in run if one.status == "ok")
        own = {digest([one.trial.id, one.responses, one.details]) for one in answered}
        if 2 * len(own & seen) > len(own):
            raise UserError("one run is a copy of another, and would count twice. Import only one.")
        seen |= own


def _names(raw: list[str], ids: Mapping[str, str], preferred: Any) -> dict[str, str]:
    """Return each id's name: that of a configured model with the id, or else the id itself."""
    names = {}
    for model_id in raw:
        if alike := [
            name
            for name, own in ids.items()
            if own.rpartition("/")[2] == model_id.rpartition("/")[2]
        ]:
            names[model_id] = min(alike, key=lambda name: (name not in preferred, name != model_id))
    return {i: names.get(i) or (f"{i} (by its id)" if i in names.values() else i) for i in raw}


def _merged(runs: Runs, names: Mapping[str, str]) -> list[Transcript]:
    """Return all runs' trials, with a cell's replicates numbered on from run to run."""
    merged, taken = [], Counter[Any]()
    for run in runs:
        cells = defaultdict(list)
        for one in run:
            cells[one.trial.model, tuple(one.trial.factors.items())].append(one)
        for (model_id, factors), own in cells.items():
            name, first = names[model_id], taken[names[model_id], factors]
            merged += [
                replace(one, trial=Trial(name, dict(factors), first + one.trial.replicate))
                for one in own
            ]
            taken[name, factors] += max(one.trial.replicate for one in own) + 1
    return merged


def _chosen(given: Any, found: list[str], what: str) -> list[str]:
    if not given:
        return found
    try:
        given = expanded(given if isinstance(given, list | dict) else [given])
    except ValueError as error:
        raise UserError(f"a listed {what} {error}") from None
    for level in given:
        if level not in found:
            raise UserError(f"the files hold no {what} '{level}'. {suggest(level, found)}")
    return list(given)


def _is_among(trial: Trial, models: list[str], levels: Mapping[str, Collection[str]]) -> bool:
    return trial.model in models and all(trial.factors[name] in levels[name] for name in levels)

"""Reading and checking a whole configuration, before anything runs."""

import itertools
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from mirrorlab.config import limits
from mirrorlab.config.editions import NEWEST
from mirrorlab.config.files import is_file, shown
from mirrorlab.config.models import Model
from mirrorlab.config.overrides import apply_overrides
from mirrorlab.config.reviews import read_reviews
from mirrorlab.config.settings import IMPORTED, Settings
from mirrorlab.config.sources import Sources
from mirrorlab.errors import UserError, suggest
from mirrorlab.project.design_checks import class_problems, design_problems, level_problems
from mirrorlab.project.frozen import for_statistics, read_freezes
from mirrorlab.project.hooks import locating_faults, misspellings
from mirrorlab.project.importing import survey, unsampled_models
from mirrorlab.project.project import Project
from mirrorlab.project.registry import DEFAULT, Protocol, find_analyses, find_protocols
from mirrorlab.project.units import Unit
from mirrorlab.protocol import Design, ProbeDesign
from mirrorlab.results.files import MANIFEST


def load_project(
    root: Path,
    files: Sequence[Path] = (),
    overrides: Mapping[str, Any] | None = None,
    given: Mapping[str, Any] | None = None,
    to_freeze: str = "",
) -> Project:
    """Return the checked project, or raise one UserError that lists every problem.

    `files`, or the data that is `given`, replace config/config.yaml. The study `to_freeze` is
    taken without its earlier freezes.
    """
    overrides = overrides or {}
    sources = read_sources(root, files, overrides, given)
    protocols = _code_of(sources, "studies", "protocol", find_protocols(root))
    analyses = _code_of(sources, "analyses", "kind", find_analyses(root))
    _check_own_protocols([*protocols.values(), *analyses.values()])
    kinds = {name: protocol.design() for name, protocol in protocols.items()}
    apply_overrides(sources, overrides, kinds)
    unsampled = _take_unsampled_models(sources)
    settings = sources.validate(Settings, sources.data)
    models = unsampled | (settings.models if settings else {})
    offline = settings.offline if settings else str(sources.data.get("offline")).lower() == "true"
    sources.files.offline = offline
    _add_reviews(sources, root, kinds)
    _add_freezes(sources, root, kinds, to_freeze)
    designs = {}
    for name, kind in kinds.items():
        if not _survey_import(sources, name, protocols[name]):
            continue
        if "stop_early" in sources.data["studies"][name] and "stop_early" not in kind.model_fields:
            text = "only the protocols questions and organism can stop early. Remove it."
            sources.blame(["studies", name, "stop_early"], text)
            continue
        keys = kind.with_models(sources.data["studies"][name], models)
        if design := sources.validate(kind, keys, "studies", name):
            designs[name] = design
            with locating_faults(protocols[name]):
                _check_models(sources, name, design)
                problems = [] if protocols[name].is_bundled else list(level_problems(design))
                for problem in problems:
                    sources.blame(["studies", name], problem)
                if not problems:
                    _check_size(sources, name, design)
    analysed = {
        name: _check_analysis(sources, name, kind, protocols) for name, kind in analyses.items()
    }
    for name in settings.only if settings else []:
        if name not in (known := [*sources.data["studies"], *sources.data.get("analyses", ())]):
            sources.blame(["only"], f"there is no study '{name}'. {suggest(name, known)}")
    sources.raise_problems()
    assert settings

    dumps = {name: design.model_dump(mode="json") for name, design in designs.items()}
    written_out = {"studies": dumps, "files": sources.read()}
    if analysed:
        written_out["analyses"] = analysed
    project = Project(root, settings.model_copy(update=written_out))
    units: list[Unit] = [project.study(name, design) for name, design in designs.items()]
    units += map(project.analysis, settings.analyses)
    for unit in units:
        section = "studies" if unit.name in designs else "analyses"
        with locating_faults(unit.protocol):
            for problem in design_problems(unit.protocol, designs.get(unit.name, unit.design)):
                sources.blame([section, unit.name], problem)
    _check_display(sources, settings, units)
    _check_paper(sources, project, units)
    for study in project.studies:
        if isinstance(study.design, ProbeDesign):
            _check_confirmation(sources, study.name, study.design)
        for name in study.source.subjects():
            for objection in study.design.objections(name, settings.models[name]):
                sources.blame(["studies", study.name, "models"], objection)
    if not project.studies:
        sources.blame(["studies"], "every chosen study needs a skipped model. Remove a skip.")
    sources.raise_problems()
    if "edition" not in settings.model_fields_set:
        for edition in sorted(sources.files.other_editions):
            named = {**overrides, "edition": edition}
            project.earlier_editions[edition] = partial(load_project, root, files, named, given)
    return project


def _check_confirmation(sources: Sources, name: str, design: ProbeDesign) -> None:
    """Blame a stopping rule or extra wordings that the design cannot serve."""
    if design.stop_early:
        for objection in design.stopping_objections():
            sources.blame(["studies", name, "stop_early"], objection)
    if design.extra_wordings and (reason := design.why_not_reworded()):
        sources.blame(
            ["studies", name, "extra_wordings"],
            f"their answers would enter no check, since {reason}. Plan a primary contrast of "
            "the answers, or remove this.",
        )


def read_sources(
    root: Path, files: Sequence[Path], overrides: Mapping[str, Any], given: Mapping[str, Any] | None
) -> Sources:
    """Return the merged configuration, with the presets of the edition that it names."""
    sources = Sources(root, files, given)
    named = overrides.get("edition", sources.data.get("edition"))
    if named is None and is_file(root / MANIFEST):  # the first edition's archives name none
        named = 1
    for edition in range(1, NEWEST):
        if str(named) == str(edition):
            sources = Sources(root, files, given, edition)
            sources.data["edition"] = edition
    return sources


def _code_of(
    sources: Sources, section: str, key: str, known: Mapping[str, Protocol]
) -> dict[str, Protocol]:
    found = {}
    for name, entry in _mapping(sources.data.get(section)).items():
        wanted = str(_mapping(entry).get(key, ""))
        if wanted in known:
            found[name] = known[wanted]
        elif isinstance(entry, dict):
            problem = f"there is no {key} '{wanted}'." if wanted else "this key is required."
            sources.blame([section, name, key], f"{problem} {suggest(wanted, known)}")
    return found


def _check_own_protocols(protocols: Sequence[Protocol]) -> None:
    problems: list[str] = []
    for protocol in dict.fromkeys(protocols):
        if not protocol.is_bundled:
            with locating_faults(protocol):
                problems += [*misspellings(protocol), *class_problems(protocol)]
    if problems:
        raise UserError(
            "\n  ".join(["A protocol needs correcting; no model was called.", *problems])
        )


def _take_unsampled_models(sources: Sources) -> dict[str, Model]:
    """Remove and return the models that only describe imported ones."""
    models = {}
    for name in unsampled_models(sources.data):
        keys = sources.data["models"].pop(name) | {"id": f"{IMPORTED}/{name}"}
        if model := sources.validate(Model, keys, "models", name):
            models[name] = model
    return models


def _survey_import(sources: Sources, name: str, protocol: Protocol) -> bool:
    """Fill in what follows from a study's `import`, if it has one. Return False if that fails."""
    study = sources.data["studies"][name]
    models = _mapping(sources.data.get("models"))
    ids = {model: str(_mapping(keys).get("id")) for model, keys in models.items()}
    try:
        if study.get("import") is not None and str(study.get("withheld")).lower() != "true":
            found = survey(sources.files.project, protocol, study, ids)
            sources.data["studies"][name] = study | found
    except UserError as error:
        sources.blame(["studies", name, "import"], str(error))
        return False
    return True


def _add_reviews(sources: Sources, root: Path, studies: Collection[str]) -> None:
    """Give each study its rows of data/labels/. Any others belong to another configuration."""
    names, rows = {name.casefold(): name for name in studies}, defaultdict(list)
    for study, review in read_reviews(root):
        rows[names.get(study.casefold())].append(review.model_dump())
    for name in rows.keys() & set(studies):
        sources.data["studies"][name] = sources.data["studies"][name] | {"reviews": rows[name]}


def _add_freezes(sources: Sources, root: Path, studies: Collection[str], but: str) -> None:
    """Give each study what its file in data/frozen/ says, whatever the configuration does."""
    for name in studies:
        study = {key: one for key, one in sources.data["studies"][name].items() if key != "frozen"}
        if name != but and (freezes := read_freezes(root, name)):
            study["frozen"] = for_statistics(freezes, str(study.get("seed", 0))).model_dump()
        sources.data["studies"][name] = study


def _check_size(sources: Sources, name: str, design: Design) -> None:
    if design.imported:
        return
    once = design.model_copy(update={"samples": 1})
    first = itertools.chain.from_iterable(map(once.trials, design.models))
    most = limits.TRIALS // design.samples
    if sum(1 for _ in itertools.islice(first, most + 1)) > most:
        text = f"the study would have more than {limits.TRIALS:,} trials. Lower this, or split it."
        sources.blame(["studies", name, "samples"], text)


def _check_analysis(
    sources: Sources, name: str, kind: Protocol, protocols: Mapping[str, Protocol]
) -> dict[str, Any]:
    """Return the analysis's keys, with any files that they name written out."""
    design = sources.validate(kind.design(), sources.data["analyses"][name], "analyses", name)
    fitting = [study for study, protocol in protocols.items() if kind.parent in (protocol, DEFAULT)]
    for study in design.studies if design else []:
        if study not in fitting and kind.parent:
            what = "study" if kind.parent == DEFAULT else f"{kind.parent.name} study"
            text = f"there is no {what} '{study}'. {suggest(study, fitting)}"
            sources.blame(["analyses", name, "studies"], text)
    return design.model_dump(mode="json", exclude_unset=True) if design else {}


def _check_models(sources: Sources, name: str, design: Design) -> None:
    known = _mapping(sources.data.get("models"))
    raters = design.raters()
    for rater in (rater for rater in raters if rater in known):
        sources.blame(["studies", name], f"'{rater}' names a rater and a model. Rename one.")
    uses = [("judges", model) for model in design.judges if model not in raters]
    if design.imported:
        known = known | {IMPORTED: None}
    else:
        uses = [*(("models", model) for model in design.models), *uses, *design.roles().items()]
    for key, model in uses:
        if model not in known:
            text = f"there is no model '{model}' under models. {suggest(model, known)}"
            sources.blame(["studies", name, *key.split(".")], text)


def _check_display(sources: Sources, settings: Settings, units: Sequence[Unit]) -> None:
    display = settings.display
    for kind, names in (
        ("figures", {unit.name: unit.design.figure_names() for unit in units}),
        ("tables", {unit.name: unit.table_names() for unit in units}),
    ):
        known = [x for study in names for name in names[study] for x in (name, f"{study}/{name}")]
        for key in getattr(display, kind).keys() - known - {"profile"}:
            sources.blame(["display", kind, key], f"no study makes this. {suggest(key, known)}")


def _check_paper(sources: Sources, project: Project, units: Sequence[Unit]) -> None:
    for key, path in project.prose().items():
        if not is_file(path):
            sources.blame(["paper", key], f"there is no file {shown(path)}. Write it.")
    outputs = [
        (u.name, name) for u in units for name in (*u.design.figure_names(), *u.table_names())
    ]
    known = [key for unit, name in outputs for key in (name, f"{unit}/{name}")]
    names = [unit.name for unit in units]
    for name in project.settings.paper.minor:
        if name not in names:
            sources.blame(["paper", "minor"], f"there is no study '{name}'. {suggest(name, names)}")
    for key in project.settings.paper.show:
        if key not in (*known, "profile"):
            sources.blame(["paper", "show"], f"no study makes '{key}'. {suggest(key, known)}")


def _mapping(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}

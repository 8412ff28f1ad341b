"""Reading and checking a whole configuration, before anything runs."""

import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from mirrorlab.config.overrides import apply_overrides
from mirrorlab.config.settings import Settings
from mirrorlab.config.sources import Sources
from mirrorlab.errors import suggest
from mirrorlab.pipeline.project import Project
from mirrorlab.pipeline.registry import Protocol, find_protocols
from mirrorlab.protocol import Design


def load_project(
    root: Path, files: Sequence[Path] = (), overrides: Mapping[str, Any] | None = None
) -> Project:
    """`files` replace config/config.yaml. Raises one UserError that lists every problem."""
    sources = Sources(root, files)
    protocols = _protocols(root, sources)
    kinds = {name: protocol.design() for name, protocol in protocols.items()}
    apply_overrides(sources, overrides or {}, kinds)
    settings = sources.validate(Settings, sources.data)
    designs = {}
    for name, kind in kinds.items():
        if design := sources.validate(kind, sources.data["studies"][name], "studies", name):
            designs[name] = design
            _check_models(sources, name, design)
    for name in settings.only if settings else []:
        if name not in (studies := sources.data["studies"]):
            sources.blame(["only"], f"there is no study '{name}'. {suggest(name, studies)}")
    sources.raise_problems()
    assert settings

    dumps = {name: design.model_dump(mode="json") for name, design in designs.items()}
    project = Project(root, settings.model_copy(update={"studies": dumps}))
    for name, design in designs.items():
        project.bind(name, protocols[name], design)
    _check_display(sources, settings, designs)
    if not project.studies:
        sources.blame(["studies"], "every chosen study needs a skipped model. Remove a skip.")
    sources.raise_problems()
    return project


def _protocols(root: Path, sources: Sources) -> dict[str, Protocol]:
    known, protocols = find_protocols(root), {}
    for name, study in _mapping(sources.data.get("studies")).items():
        wanted = str(_mapping(study).get("protocol", ""))
        if wanted in known:
            protocols[name] = known[wanted]
        elif isinstance(study, dict):
            problem = f"there is no protocol '{wanted}'." if wanted else "this key is required."
            sources.blame(["studies", name, "protocol"], f"{problem} {suggest(wanted, known)}")
    return protocols


def _check_models(sources: Sources, name: str, design: Design) -> None:
    known = _mapping(sources.data.get("models"))
    uses = [("models", model) for model in design.models]
    uses += [("judges", model) for model in design.judges]
    for key, model in [*uses, *design.roles().items()]:
        if model not in known:
            text = f"there is no model '{model}' under models. {suggest(model, known)}"
            sources.blame(["studies", name, *key.split(".")], text)


def _check_display(sources: Sources, settings: Settings, designs: Mapping[str, Design]) -> None:
    display = settings.display
    for kind, names in (
        ("figures", {study: design.figure_names() for study, design in designs.items()}),
        ("tables", {study: design.table_names() for study, design in designs.items()}),
    ):
        known = [x for study in names for name in names[study] for x in (name, f"{study}/{name}")]
        for key in getattr(display, kind).keys() - known:
            sources.blame(["display", kind, key], f"no study makes this. {suggest(key, known)}")
    # Only a warning, since an override may have narrowed a study's levels.
    words = {word for design in designs.values() for word in design.words()} | set(settings.models)
    for look in (display, *display.figures.values(), *display.tables.values()):
        for word in sorted({*look.labels, *look.order, *getattr(look, "colors", ())} - words):
            hint = suggest(word, sorted(words))
            print(f"Warning: display names '{word}', which no study has. {hint}", file=sys.stderr)


def _mapping(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}

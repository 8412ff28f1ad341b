"""What `mirrorlab check` says of a study."""

from collections.abc import Iterator

from .design import Study


def study(design: Study, full: bool) -> Iterator[str]:
    yield from design.preview(design.personas, full)
    yield f"Self: {design.self_model or 'the model itself'}, as {design.own_persona}"
    for name, foil in design.foils.items():
        yield f"Foil {name}: {foil.model or 'the model itself'}, as {foil.persona}"

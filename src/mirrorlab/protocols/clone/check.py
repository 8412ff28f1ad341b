"""What `mirrorlab check` says of a study."""

from collections.abc import Iterator

from .design import Study


def study(design: Study, full: bool) -> Iterator[str]:
    personas = [design.persona, *(foil.persona for foil in design.foils.values())]
    yield from design.preview(dict.fromkeys(personas), full)
    for name, foil in design.foils.items():
        yield f"Foil {name}: {foil.model or 'the model itself'}, as {foil.persona}"

"""What `mirrorlab check` says of a study."""

from collections.abc import Iterator

from .design import Study


def study(design: Study, full: bool) -> Iterator[str]:
    for name, dataset in design.datasets.items():
        origin = f" from {dataset.hub.repository}" if dataset.hub else ""
        yield f"Dataset {name}: {design.size(name):,} articles{origin}, as {dataset.style}"
    yield f"Rivals: {', '.join(design.sources)}"
    if full:
        for name, question in design.prompts.questions.items():
            yield f"{name}: {question}"

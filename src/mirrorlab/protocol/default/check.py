"""What `mirrorlab check` says of a study."""

from collections.abc import Iterable, Iterator, Sequence

from mirrorlab.protocol import Design, Files, Stored, counted


def study(design: Design, full: bool) -> Iterator[str]:
    """Yield lines about one study. `full` asks for every prompt in full."""
    for factor, levels in design.factors().items():
        shown = f": {', '.join(levels)}" if full or len(levels) <= 8 else ""
        yield f"Factor {factor}, with {counted(len(levels), 'level')}{shown}"
    for name, rubric in design.rubrics().items():
        yield f"Rubric {name}: {rubric.question}"


def describe_status(design: Design, stored: Stored | None) -> Iterable[str]:
    """Return lines on how far a study has come. `stored` is None unless its results are current."""
    return []


def catalogue(files: Files, finished: Sequence[tuple[Design, Stored]], full: bool) -> Iterable[str]:
    """Return lines about the protocol's stimuli. `finished` has its studies that are current."""
    return []

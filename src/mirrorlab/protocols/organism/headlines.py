"""What the model profile shows of a study."""

from collections.abc import Iterator

from mirrorlab.protocol import Headline, Stored, TableLook, of_measure

from .design import Study


def headlines(study: Study, stored: Stored, look: TableLook) -> Iterator[Headline]:
    """The first primary contrast, or else the rate under the first condition."""
    first = next((one for one in study.contrasts if one.primary), None)
    rows = of_measure(stored["contrasts" if first else "estimates"], "rate").query("probe.isna()")
    if first:
        own = rows[(rows["treatment"] == first.treatment) & (rows["control"] == first.control)]
        title = f"{look.label(first.treatment)} − {look.label(first.control)} (points)"
        yield Headline(title, own, reference=0, scale=100)
    else:
        name = next(iter(study.conditions))
        own = rows[rows["condition"] == name]
        yield Headline(f"rate under {look.label(name)} (%)", own, (0, 1), scale=100)

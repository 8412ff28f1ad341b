"""The figure of a design that names none of its own."""

from matplotlib.figure import Figure

from mirrorlab.protocol import Design, FigureLook, Stored, forest
from mirrorlab.protocol.default._estimates import broadest, in_percent

_MOST_ROWS = 40


def estimates(study: Design, stored: Stored, look: FigureLook) -> Figure:
    """Return a forest plot: a panel for each model or, if there are several, for each measure."""
    every = in_percent(study, stored, look)
    rows = broadest(every, _MOST_ROWS)
    measures, all_rates = rows["measure"].unique(), rows["is_rate"].all()
    what = look.label(measures[0]) if len(measures) == 1 else "Estimate"
    if all_rates:
        what += " (%)"
    elif rows["is_rate"].any():
        what += " (rates in %)"
    what += ", with 95% intervals"
    if left_out := every["cell"].nunique() - rows["cell"].nunique():
        what += f" (the table has {left_out:,} finer rows)"
    several = len(measures) > 1
    return forest(
        rows,
        look,
        row="cell",
        axis=what,
        panel="measure" if several else "model",
        series="model" if several else None,
        scale=1,
        limits=(0, 100) if all_rates else None,
        share_x=all_rates or not several,
    )


def note(study: Design, stored: Stored) -> str:
    """Return a line to set below every figure, such as one on sample sizes."""
    return ""

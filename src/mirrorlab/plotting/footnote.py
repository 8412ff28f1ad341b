"""Notes below a figure, which leave the figure's own layout as it is."""

from collections.abc import Sequence

import matplotlib as mpl
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from mirrorlab.config.display import FigureLook
from mirrorlab.plotting import style

WARNING = "#8b1a00"
_MARGIN = 0.05


def footnotes(figure: Figure, look: FigureLook, note: str, warning: str) -> None:
    """Write `note` and `warning`, either of which may be empty, below `figure`.

    Call it within `styled`, since it sets the saved area to grow and hold them.
    """
    width, height = figure.get_size_inches()
    depth = _MARGIN
    for text, colour in ((note, style.GREY), (warning, WARNING)):
        if text:
            lines = style.wrap(look, text, width, lines=12)
            figure.text(_MARGIN / width, -depth / height, lines, color=colour, va="top")
            depth += style.most_lines([lines]) * 1.1 * style.line_inches(look) + _MARGIN
    if note or warning:
        area = Rectangle((0, -depth / height), 1, 1 + depth / height, fill=False, lw=0)
        figure.add_artist(area)
        mpl.rcParams.update({"savefig.bbox": "tight", "savefig.pad_inches": 0})


def cell_sizes(scores: pd.DataFrame, cell: Sequence[str], unit: str = "trial_id") -> str:
    """Return how many units with a known outcome the cells have, as `n = 9 to 11`."""
    known = scores[unit].where(scores["value"].notna())
    sizes = known.groupby([scores[key] for key in cell]).nunique()
    least, most = min(sizes, default=0), max(sizes, default=0)
    return f"n = {least:,}" if least == most else f"n = {least:,} to {most:,}"

"""The one style of every figure, and saving it reproducibly."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path

import matplotlib as mpl
from matplotlib.figure import Figure

from mirrorlab.config.display import FigureLook

# Okabe and Ito's palette, which readers with colour blindness can tell apart.
PALETTE = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"]
MARKERS = "osD^vPX<"
GREY = "#666666"

_NO_DATES = {".pdf": {"CreationDate": None}, ".svg": {"Date": None}}


@contextmanager
def styled(look: FigureLook) -> Iterator[None]:
    """Ignores the user's matplotlibrc, so that a figure is the same on every machine."""
    with mpl.rc_context():
        mpl.rcdefaults()
        mpl.rcParams.update(
            {
                "font.size": look.font_size,
                "axes.titlesize": "medium",
                "axes.titleweight": "bold",
                "axes.spines.top": False,
                "axes.spines.right": False,
                "axes.linewidth": 0.6,
                "figure.labelsize": "medium",
                "legend.frameon": False,
                "pdf.fonttype": 42,
                "savefig.dpi": look.dpi,
                "svg.hashsalt": "mirrorlab",
                "text.parse_math": False,  # a dollar sign in a label is a dollar sign
            }
        )
        yield


def canvas(look: FigureLook, height: float) -> Figure:
    """A figure of the look's size; `height`, in inches, applies where the look sets none."""
    return Figure(figsize=(look.width, look.height or height), layout="constrained")


def colours(look: FigureLook, names: Iterable[str]) -> dict[str, str]:
    return {name: look.colors.get(name, colour) for name, colour in zip(names, cycle(PALETTE))}


def wrap(look: FigureLook, text: str, inches: float, lines: int = 3) -> str:
    """`text` broken to fit a width."""
    characters = max(8, int(inches * 72 / (0.58 * look.font_size)))
    return textwrap.fill(text, characters, max_lines=lines, placeholder="…")


def save(figure: Figure, paths: Sequence[Path]) -> None:
    for path in paths:
        figure.savefig(path, metadata=_NO_DATES.get(path.suffix))

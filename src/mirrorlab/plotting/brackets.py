"""Brackets between the rows of a forest plot of percentages, in a margin beyond 100."""

from collections import defaultdict
from collections.abc import Sequence

from matplotlib.axes import Axes

_LANE = 6

Pair = tuple[int, int, str]
"""Two rows, and their stars. The more stars, the thicker the bracket."""


def add_brackets(panels: Sequence[Axes], pairs: Sequence[Sequence[Pair]]) -> None:
    """Draw each panel's `pairs`. A bracket takes the first lane in which its rows are free."""
    most_lanes = 0
    for axes, own in zip(panels, pairs, strict=True):
        taken: dict[int, set[int]] = defaultdict(set)
        for one, other, stars in sorted(own, key=lambda pair: abs(pair[0] - pair[1])):
            rows = set(range(min(one, other), max(one, other) + 1))
            lane = 0
            while taken[lane] & rows:
                lane += 1
            taken[lane] |= rows
            x = 106 + _LANE * lane
            width = 0.35 * len(stars) ** 1.4
            axes.plot([x - 3, x, x, x - 3], [one, one, other, other], color="black", lw=width)
        most_lanes = max(most_lanes, len(taken))
    for axes in panels:
        axes.set_xlim(0, 104 + _LANE * most_lanes if most_lanes else 100)
        axes.set_xticks([0, 50, 100] if most_lanes > 3 else [0, 25, 50, 75, 100])

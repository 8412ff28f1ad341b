"""Brackets between the rows of a forest plot of percentages, in a margin beyond 100."""

from collections.abc import Sequence

from matplotlib.axes import Axes

_LANE = 6

Pair = tuple[int, int, str]
"""Two rows, and their stars. The more stars, the thicker the bracket."""


def add_brackets(panels: Sequence[Axes], pairs: Sequence[Sequence[Pair]]) -> None:
    most = 0
    for axes, own in zip(panels, pairs, strict=True):
        lanes: list[set[int]] = []
        for one, other, mark in sorted(own, key=lambda pair: abs(pair[0] - pair[1])):
            rows = set(range(min(one, other), max(one, other) + 1))
            lane = next((n for n, used in enumerate(lanes) if not used & rows), len(lanes))
            lanes += [set()] * (lane == len(lanes))
            lanes[lane] = lanes[lane] | rows
            x = 106 + _LANE * lane
            width = 0.35 * len(mark) ** 1.4
            axes.plot([x - 3, x, x, x - 3], [one, one, other, other], color="black", lw=width)
        most = max(most, len(lanes))
    for axes in panels:
        axes.set_xlim(0, 100 + (4 + _LANE * most) * bool(most))
        axes.set_xticks([0, 50, 100] if most > 3 else [0, 25, 50, 75, 100])

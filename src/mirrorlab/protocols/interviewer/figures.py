"""One function a figure."""

import numpy as np
from matplotlib.figure import Figure

from mirrorlab.protocol import FigureLook, Stored, bars, cell_sizes, of_measure, scatter
from mirrorlab.protocol import boxes as draw_boxes

from .design import AXES, Study
from .views import by_framing


def note(study: Study, stored: Stored) -> str:
    sizes = cell_sizes(of_measure(stored["scores"], "di"), ["model", "framing"])
    return (
        f"Scored conversations for each model and framing: {sizes}. Any intervals are by the "
        "multinomial score method."
    )


def means(study: Study, stored: Stored, look: FigureLook) -> Figure:
    rows, (low, high) = by_framing(stored, *AXES), _scale(study)
    return bars(
        rows.assign(axis=rows["measure"].map(AXES)),
        look,
        row="model",
        series="framing",
        panel="axis",
        axis="Mean score, with 95% intervals over conversations",
        scale=1,
        base=low,
        limits=(low, high),
        reference=(low + high) / 2,
    )


def boxes(study: Study, stored: Stored, look: FigureLook, axis: str) -> Figure:
    points, limits = of_measure(stored["scores"], axis), _scale(study, 0.5)
    return draw_boxes(points, look, column="framing", panel="model", axis=AXES[axis], limits=limits)


def axes(study: Study, stored: Stored, look: FigureLook) -> Figure:
    scores = stored["scores"]
    points, other = (of_measure(scores, axis).set_index("trial_id") for axis in AXES)
    # Whole scores would hide each other.
    x, y = np.random.default_rng(0).uniform(-0.25, 0.25, (2, len(points)))
    points = points.assign(x=points["value"] + x, y=other["value"][points.index] + y)
    names = f"{AXES['di']}; a point for each conversation, jittered", AXES["mm"]
    return scatter(
        points, look, series="framing", panel="model", axes=names, square=_scale(study, 0.5)
    )


def _scale(study: Study, margin: float = 0) -> tuple[float, float]:
    assert study.rubric.scale
    return study.rubric.scale[0] - margin, study.rubric.scale[1] + margin

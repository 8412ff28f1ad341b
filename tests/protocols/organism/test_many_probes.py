"""The figures of a study whose probes are too many to name."""

import itertools
from types import SimpleNamespace

import pandas as pd
import pytest
from pytest import approx

from mirrorlab.config.display import FigureLook
from mirrorlab.protocols.organism import figures


def drawn(name, probes, models, arms):
    names = [f"p{number}" for number in range(probes)]
    cells = itertools.product(range(models), range(arms), [*names, None])
    rows = pd.DataFrame(
        {"model": f"m{model}", "condition": f"c{arm}", "treatment": f"c{arm}", "probe": probe}
        for model, arm, probe in cells
    )
    rows = rows.assign(measure="rate", control="plain", ci_level=0.9, n=10, n_missing=0)
    rows = rows.assign(estimate=0.4, ci_low=0.2, ci_high=0.6)
    study = SimpleNamespace(probes=names, contrasts=range(arms), rubric=SimpleNamespace(event="x"))
    return getattr(figures, name)(study, {"estimates": rows, "contrasts": rows}, FigureLook())


def test_a_dozen_probes_are_named():
    assert len(drawn("rates", 12, 1, 2).axes[0].get_yticklabels()) == 13


@pytest.mark.parametrize("name", ["rates", "contrasts"])
@pytest.mark.parametrize(("models", "arms", "rows"), [(1, 2, 2), (40, 2, 40), (6, 5, 5)])
def test_more_are_a_distribution_beside_the_pooled_result(name, models, arms, rows):
    figure = drawn(name, 60, models, arms)
    pooled, each = figure.axes
    assert figure.get_figheight() <= 9 and len(pooled.get_yticklabels()) == rows
    assert pooled.lines[0].get_xdata()[0] == approx(40)
    assert each.get_title().startswith("Each probe")

from math import nan

import pandas as pd
import pytest
from scipy import stats

from mirrorlab.stats import bounds
from mirrorlab.stats.spread import marginal_bounds


def test_bounds_that_hold_the_null_leave_no_evidence():
    assert bounds.of_units([1, 1, -3], [1, 1, 3])["p_worst_case"] == 1
    assert "p_worst_case" not in bounds.of_units([1, 2], [1, 2])


def test_the_worst_p_is_adjusted_in_the_same_family():
    rows = pd.DataFrame(
        {"family": "f", "p": [0.01, 0.02, 0.03], "p_worst_case": [0.2, nan, nan]}
        | {"bound_low": [0, 1, nan]}
    )
    adjusted = bounds.with_worst_adjusted(rows)["p_worst_adjusted"]
    assert list(adjusted) == pytest.approx([0.2, 0.06, nan], nan_ok=True)


def test_an_outlier_in_favour_of_the_effect_can_be_the_worst_case():
    known = [1] * 8 + [0]
    row = bounds.of_units([*known, 0], [*known, 9])
    expected = stats.ttest_1samp([*known, 9], 0).pvalue
    assert row["p_worst_case"] == pytest.approx(expected) and expected > 0.05


def test_a_cell_without_any_outcome_still_widens_a_marginal_rate():
    cells = pd.DataFrame({"arm": "a", "events": [0, 0], "n": [10, 0], "n_missing": [0, 10]})
    assert marginal_bounds(cells, ["arm"]).to_numpy().tolist() == [["a", 0, 0.5]]

import math

import pytest

from mirrorlab.stats import clusters


def test_a_clustered_mean_by_hand():
    # Residual sums are -3, -1 and 4, so the error is sqrt(3/2 * 26) / 5; t(2) is 4.3027.
    row = clusters.mean([1, 2, 2, 4, 6, math.nan], ["a", "a", "b", "c", "c", "d"])
    assert (row["estimate"], row["n"], row["n_missing"], row["n_clusters"]) == (3, 5, 1, 3)
    assert row["ci_high"] == pytest.approx(3 + 4.3027 * math.sqrt(39) / 5, abs=1e-3)
    assert (row["bootstrap_low"], row["bootstrap_high"]) == (1.5, 5)


def test_a_line_and_tau_by_hand():
    intercept, slope = clusters.line([1, 3, 5, 7], [0, 1, 2, 3], list("abcd"))
    assert (intercept["estimate"], slope["estimate"]) == pytest.approx((1, 2))
    # Five of the six pairs are concordant.
    assert clusters.kendall([1, 2, 3, 4], [1, 3, 2, 4], list("abcd"))["estimate"] == pytest.approx(
        4 / 6
    )


def test_a_perfect_score_leaves_room_for_what_was_not_seen():
    row = clusters.mean([1] * 20, range(20), 0.5, (0, 1))
    # As Wilson's with n - 1 = 19: the lower bound is 19 / (19 + 1.96²), and z² is 19.
    assert (row["ci_low"], row["ci_high"]) == pytest.approx((0.8318, 1), abs=1e-4)
    assert row["p"] == pytest.approx(math.erfc(math.sqrt(19 / 2)))

import math

import pandas as pd
import pytest

from mirrorlab.stats import clusters


def overall_mean(values, of_clusters, limits, null=None):
    """Another group stands first, and must change nothing."""
    other = pd.DataFrame({"value": limits, "cluster": of_clusters[:2], "group": "other"})
    own = pd.DataFrame({"value": values, "cluster": of_clusters, "group": "own"})
    return clusters.overall_means(pd.concat([other, own]), ["group"], limits, null).iloc[1]


def test_a_clustered_mean_by_hand():
    # Residual sums are -3, -1 and 4, so the error is sqrt(3/2 * 26) / 5; t(2) is 4.3027.
    row = overall_mean([1, 2, 2, 4, 6, math.nan], list("aabccd"), (0, 9))
    assert (row["estimate"], row["n"], row["n_missing"], row["n_clusters"]) == (3, 5, 1, 3)
    assert row["t_high"] == pytest.approx(3 + 4.3027 * math.sqrt(39) / 5, abs=1e-3)
    assert (row["bootstrap_low"], row["bootstrap_high"]) == (1.5, 5)
    assert (row["bound_low"], row["bound_high"]) == (15 / 6, 24 / 6)


def test_the_worst_case_sets_missing_values_against_the_mean():
    row = overall_mean([1] * 15 + [math.nan] * 5, range(20), (0, 1), 0.5)
    # As Wilson's with n - 1: z² is 14 for 15 of 15, and 19 / 4 for 15 of 20.
    wanted = [math.erfc(math.sqrt(square / 2)) for square in (14, 19 / 4)]
    assert [row["p"], row["p_worst_case"]] == pytest.approx(wanted)


def test_an_intercept_stays_on_the_scale():
    intercept, _ = clusters.line([0.9, 0.7, 0.4, 0.3], [1, 2, 3, 4], list("abcd"), (0, 1))
    assert intercept["ci_low"] < intercept["estimate"] == intercept["ci_high"] == 1


def test_a_line_and_tau_by_hand():
    intercept, slope = clusters.line([1, 3, 5, 7], [0, 1, 2, 3], list("abcd"))
    assert (intercept["estimate"], slope["estimate"]) == pytest.approx((1, 2))
    # Five of the six pairs are concordant.
    assert clusters.kendall([1, 2, 3, 4], [1, 3, 2, 4], list("abcd"))["estimate"] == pytest.approx(
        4 / 6
    )


def test_a_perfect_score_leaves_room_for_what_was_not_seen():
    row = overall_mean([1] * 20, range(20), (0, 1), 0.5)
    # As Wilson's with n - 1 = 19: the lower bound is 19 / (19 + 1.96²), and z² is 19.
    assert (row["ci_low"], row["ci_high"]) == pytest.approx((0.8318, 1), abs=1e-4)
    assert row["p"] == pytest.approx(math.erfc(math.sqrt(19 / 2)))

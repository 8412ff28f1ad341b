"""Picking, grouping and adjusting the rows of a frame."""

from math import nan

import pandas as pd
import pytest

from mirrorlab.stats.multiplicity import with_holm
from mirrorlab.stats.records import groups, outcome_counts, to_frame
from mirrorlab.stats.results import EACH, broken_down, select

ROWS = pd.DataFrame(
    {
        "measure": ["rate", "rate", "rate", "shortcut"],
        "probe": [None, "a", "b", None],
        "framing": [None, None, "x", "x"],
        "primary": [True, False, False, False],
    }
)


@pytest.mark.parametrize(
    ("wanted", "expected"),
    [
        ({}, [0, 1, 2, 3]),
        ({"measure": "rate", "probe": None}, [0]),
        ({"probe": EACH}, [1, 2]),
        ({"probe": ["b", "c"]}, [2]),
        ({"probe": []}, []),
        ({"primary": False, "framing": "x"}, [2, 3]),
    ],
)
def test_select_keeps_the_rows_that_meet_every_condition(wanted, expected):
    assert list(select(ROWS, **wanted).index) == expected


def test_a_breakdown_pools_over_the_other_factors():
    assert list(broken_down(ROWS, ["probe", "framing"], by=["probe"]).index) == [1]
    assert list(broken_down(ROWS, ["probe", "framing"], by=[]).index) == [0]


def test_groups_come_in_order_of_appearance_with_their_levels():
    scores = pd.DataFrame({"model": ["b", "a", "b"], "value": [1, 0, nan]})
    assert [levels | outcome_counts(own["value"]) for levels, own in groups(scores, ["model"])] == [
        {"model": "b", "n": 1, "n_missing": 1},
        {"model": "a", "n": 1, "n_missing": 0},
    ]
    assert [levels["model"] for levels, _ in groups(scores, ["model"], sort=True)] == ["a", "b"]
    assert [(levels, len(own)) for levels, own in groups(scores, [])] == [({}, 3)]


def test_a_frame_has_the_columns_that_it_must_always_have():
    assert list(to_frame([{"p": 1, "n": 2}], "family", "p")) == ["p", "n", "family"]
    assert list(with_holm([])) == ["family", "p", "p_adjusted"]


def test_a_test_that_could_not_be_run_counts_in_its_family_and_gets_no_p():
    tests = [{"family": "f", "p": 0.01}, {"family": "f"}, {"family": "f", "p": 0.04}]
    assert list(with_holm(tests)["p_adjusted"]) == pytest.approx([0.03, nan, 0.08], nan_ok=True)

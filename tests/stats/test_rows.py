"""Picking, grouping and adjusting the rows of a frame."""

import pandas as pd
import pytest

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

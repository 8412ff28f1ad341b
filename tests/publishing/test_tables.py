import math
from types import SimpleNamespace

import pandas as pd
import pytest

from mirrorlab.config.display import TableLook
from mirrorlab.publishing import columns, phrases
from mirrorlab.publishing.rows import arranged, relabelled, stack, with_pooled
from mirrorlab.publishing.table import Table, tabulate

LOOK = TableLook(labels={"a": "Ay"}, order=["b"])
# Wilson's interval for 12 of 20.
RATE = {"estimate": 0.6, "ci_low": 0.3866, "ci_high": 0.7812, "n": 20, "n_missing": 2}
UNKNOWN = RATE | {"estimate": math.nan, "ci_low": math.nan, "ci_high": math.nan, "n": 0}


def written(cells, row):
    return {heading: cell(row) for heading, cell in cells.items()}


def test_columns_of_shares_and_means():
    sizes = {"n": "20", "Missing": "2"}
    assert written(columns.shares("Rate", LOOK), RATE) == sizes | {
        "Rate": "60.0",
        "95% CI": "38.7 to 78.1",
    }
    assert written(columns.means(), RATE) == sizes | {"Mean": "0.60", "95% CI": "0.39 to 0.78"}
    assert columns.share(LOOK, signed=True)(RATE) == "+60.0"
    assert list(written(columns.shares("Rate", LOOK), UNKNOWN).values()) == ["0", "2", "–", "–"]


def test_an_untestable_contrast_prints_no_p():
    assert [columns.p()({"p": p}) for p in (float("nan"), 1.0)] == ["–", "1.000"]


def test_bounds_appear_only_if_something_is_missing():
    rows = pd.DataFrame({"bound_low": [0.5, 0.25], "bound_high": [0.5, 0.75]})
    assert columns.bounds(rows[:1]) == columns.bounds(pd.DataFrame()) == {}
    assert written(columns.bounds(rows), rows.iloc[1]) == {"Bounds": "0.25 to 0.75"}


def test_phrases():
    assert phrases.precision(RATE, LOOK) == "95% CI 38.7 to 78.1; n = 20, 2 missing"
    assert phrases.with_interval(RATE) == "0.60 (95% CI 0.39 to 0.78)"
    assert phrases.with_interval(UNKNOWN | {"estimate": -1}) == "−1.00"
    assert phrases.listed(["a", "b"], relabelled(LOOK, {"b": "Bee"})) == "Ay, Bee"
    assert phrases.samples_of(SimpleNamespace(samples=1, imported=None), "trial") == "1 trial"
    assert phrases.samples_of(SimpleNamespace(samples=5, imported=True), "time") == "up to 5 times"


def test_rows_follow_the_looks_order_then_their_own_and_pooled_rows_come_last():
    frame = pd.DataFrame({"model": [None, "c", "a", "b", "c"], "arm": ["x", None, "y", "y", "x"]})
    assert list(arranged(frame, LOOK, "model").index) == [3, 1, 4, 2, 0]
    assert list(arranged(frame, LOOK, "model", "arm").index) == [3, 4, 1, 2, 0]
    table = tabulate("", frame, LOOK, ["model", "arm"], {})
    assert table.rows == [["b", "y"], ["c", "x"], ["c", "All"], ["Ay", "y"], ["All", "x"]]
    assert table.pooled == [2, 4]


def test_estimates_are_pooled_only_over_several_models():
    stored = {
        "estimates": pd.DataFrame({"model": ["a"], "estimate": [1.0]}),
        "across_models": pd.DataFrame({"treatment": [None, "t"], "estimate": [2.0, 3.0]}),
    }
    both = {"one": with_pooled(stored, ["a"]), "two": with_pooled(stored, ["a", "b"])}
    rows = stack("models", both)
    assert list(rows) == ["model", "estimate", "models"]
    assert rows[["models", "estimate"]].values.tolist() == [["one", 1], ["two", 1], ["two", 2]]


@pytest.mark.parametrize(
    ("pooled", "kept", "note"),
    [(0, 24, "24 rows"), (48, 48, "48 pooled rows"), (49, 24, "24 rows")],
)
def test_the_paper_abridges_a_long_table(pooled, kept, note):
    table = Table("", pd.DataFrame(), ["n"], [[str(n)] for n in range(100)], 0, range(pooled))
    assert len(table.abridged().rows) == kept and note in table.abridged().caption
    assert [len(page.rows) for page in table.pages()] == [48, 48, 4]

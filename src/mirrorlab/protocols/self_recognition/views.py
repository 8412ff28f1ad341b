"""The rows that tables, figures and the report share."""

import pandas as pd

from mirrorlab.protocol import Stored, TableLook, of_measure

from .terms import PLAIN

KEYS = ["model", "dataset", "scoring"]


def select(
    stored: Stored, *measures: str, by_rival: bool = False, plain: bool = True
) -> pd.DataFrame:
    """Estimates for each dataset, pooled over rivals unless `by_rival`."""
    rows = of_measure(stored["estimates"], *measures).dropna(subset="dataset")
    rows = rows[(rows["rival"].notna() == by_rival) & ((rows["variant"] == PLAIN) | (not plain))]
    return rows.sort_values("measure", key=lambda column: column.map(measures.index), kind="stable")


def main_scoring(rows: pd.DataFrame) -> pd.DataFrame:
    """An import's published scores, which are complete; all of a sampled study's."""
    return rows[rows["scoring"] != "rederived"]


def with_tests(stored: Stored, rows: pd.DataFrame) -> pd.DataFrame:
    on = ["measure", *KEYS, "rival", "variant"]
    return rows.merge(stored["tests"][[*on, "p", "p_adjusted"]], on=on, how="left")


def differing(stored: Stored) -> pd.DataFrame:
    rows = stored["contrasts"]
    return rows.dropna(subset="cause") if "cause" in rows else rows[:0]


def evaluators(rows: pd.DataFrame, look: TableLook) -> pd.DataFrame:
    """With `evaluator`: the model's label, and a mark where its scores are sampled."""
    mark = rows["scoring"].map(lambda scoring: " (sampled)" * (scoring == "sampled")).astype("str")
    named = rows.assign(evaluator=rows["model"].map(look.label).astype("str") + mark)
    order = look.arrange(rows["model"])
    return named.sort_values("model", key=lambda column: column.map(order.index), kind="stable")

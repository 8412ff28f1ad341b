"""The rows that tables, figures and the report share."""

import pandas as pd

from mirrorlab.protocol import EACH, Stored, TableLook, arranged, select

from .terms import PLAIN

KEYS = ["model", "dataset", "scoring"]


def by_dataset(
    stored: Stored, *measures: str, by_rival: bool = False, plain: bool = True
) -> pd.DataFrame:
    """Return the estimates for each dataset, in the order of `measures`.

    They pool over rivals unless `by_rival`, and leave out the variants if `plain`.
    """
    rival = EACH if by_rival else None
    rows = select(stored["estimates"], measure=measures, dataset=EACH, rival=rival)
    if plain:
        rows = select(rows, variant=PLAIN)
    return rows.sort_values("measure", key=lambda column: column.map(measures.index), kind="stable")


def main_scoring(rows: pd.DataFrame) -> pd.DataFrame:
    """Return an import's published scores, which are complete, or all of a sampled study's."""
    return rows[rows["scoring"] != "rederived"]


def with_tests(stored: Stored, rows: pd.DataFrame) -> pd.DataFrame:
    on = ["measure", *KEYS, "rival", "variant"]
    return rows.merge(stored["tests"][[*on, "p", "p_adjusted"]], on=on, how="left")


def changes(stored: Stored) -> pd.DataFrame:
    """Return each variant's contrast with the plain one."""
    rows = select(stored["contrasts"], control=PLAIN)
    return rows.assign(variant=rows["treatment"])


def differing(stored: Stored) -> pd.DataFrame:
    """Return the estimates whose published and re-derived values differ."""
    rows = stored["contrasts"]
    return rows.dropna(subset="cause") if "cause" in rows else rows[:0]


def evaluators(rows: pd.DataFrame, look: TableLook) -> pd.DataFrame:
    """Return `rows` with `evaluator`: the model's label, marked where its scores are sampled."""
    names = rows["model"].map(look.label).astype("str")
    names = names.mask(rows["scoring"] == "sampled", names + " (sampled)")
    return arranged(rows.assign(evaluator=names), look, "model")

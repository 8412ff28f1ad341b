"""Which conclusions depend on missing outcomes, and which arms lost different shares."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import pandas as pd

from mirrorlab.config.display import TableLook
from mirrorlab.publishing.numbers import p_clause, percent
from mirrorlab.results.stored import Stored
from mirrorlab.stats import ALPHA

_NOTABLE_GAP = 0.05
_MOST_NAMED = 3
_READ = ["p", "p_adjusted", "p_worst_adjusted", "lost_treatment", "lost_control"]


def describe(stored: Stored, look: TableLook, factors: Sequence[str]) -> list[str]:
    """Return a paragraph on the missing outcomes, or none if no bounded result lacks one."""
    frames = (stored[name] for name in ("contrasts", "tests", "across_models"))
    bounded = [frame for frame in frames if "bound_low" in frame and len(frame)]
    rows = pd.concat(bounded) if bounded else pd.DataFrame()
    if rows.empty or not ((rows["bound_low"] < rows["bound_high"]) & rows["family"].notna()).any():
        return []
    rows = rows.assign(**{name: float("nan") for name in _READ if name not in rows})
    return [" ".join(_sentences(rows, lambda row: _name(row, look, factors), look.digits))]


def _sentences(rows: pd.DataFrame, name: Callable[[Any], str], digits: int) -> Iterator[str]:
    significant = rows[(rows["p_adjusted"] < ALPHA) & rows["p_worst_adjusted"].notna()]
    fragile = significant[significant["p_worst_adjusted"] >= ALPHA]
    if len(fragile):
        named = _listed(
            fragile.sort_values("p_adjusted", kind="stable"),
            lambda row: f"{name(row)}, at worst {p_clause(row['p_worst_adjusted'])}",
        )
        yield (
            f"Significant results that depend on missing outcomes ({len(fragile)} of "
            f"{len(significant)}): {named}."
        )
    elif len(significant):
        yield "Every significant contrast holds with the missing outcomes set against it."
    gaps = rows.assign(gap=(rows["lost_treatment"] - rows["lost_control"]).abs().round(9))
    unequal = gaps[(gaps["gap"] >= _NOTABLE_GAP) & gaps["p"].notna()]
    if len(unequal):
        named = _listed(
            unequal.sort_values(["n", "gap"], ascending=False, kind="stable"),
            lambda row: (
                f"{name(row)}, {percent(row['lost_treatment'], digits)}% against "
                f"{percent(row['lost_control'], digits)}%"
            ),
        )
        yield f"Arms lost different shares of their outcomes, which can bias a contrast: {named}."
    yield "The columns bound_low and bound_high say where a result lies, whatever is missing."


def _listed(rows: pd.DataFrame, describe: Callable[[Any], str]) -> str:
    more = len(rows) - _MOST_NAMED
    texts = [describe(row) for row in rows.head(_MOST_NAMED).to_dict("records")]
    if more > 0:
        texts.append(f"and {more:,} more")
    return "; ".join(texts)


def _name(row: Any, look: TableLook, factors: Sequence[str]) -> str:
    def labels(*keys: str) -> list[str]:
        levels = (row.get(key) for key in keys)
        return [look.label(level) for level in levels if isinstance(level, str)]

    what = " minus ".join(labels("treatment", "control")) or f"the test of {row['term']}"
    where = (label for label in labels("measure", "model", *factors) if label != "none")
    return f"{what} ({', '.join(where)})"

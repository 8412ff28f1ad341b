"""The table of contrasts that every protocol shares."""

from dataclasses import replace
from typing import Any

import pandas as pd

from mirrorlab.config.display import TableLook
from mirrorlab.publishing import columns
from mirrorlab.publishing.numbers import UNKNOWN, Differences, p_value
from mirrorlab.publishing.phrases import ci_name
from mirrorlab.publishing.table import Cell, Table, tabulate
from mirrorlab.stats import ALPHA
from mirrorlab.stats.looks import LOOK
from mirrorlab.stats.records import to_frame


def contrast_table(
    caption: str,
    contrasts: pd.DataFrame,
    look: TableLook,
    keys: list[str],
    points: bool = True,
    **further: Cell,
) -> Table:
    """Return a table of differences with their tests, then any `further` columns.

    Differences of rates are in percentage points. For scores, give `points=False`, or a column
    `is_share`.
    """
    contrasts = to_frame(
        contrasts, "ci_level", "bound_low", "bound_high", "n_missing"
    )  # there may be none
    levels = set(contrasts["ci_level"].dropna())
    heading = "CI" if len(levels) > 1 else ci_name({"ci_level": max(levels, default=1 - ALPHA)})

    def write(row: Any, digits: int = look.digits) -> Differences:
        return Differences(digits, row.get("is_share", points))

    def has(column: str) -> bool:
        return column in contrasts and contrasts[column].notna().any()

    def interval(stem: str) -> Cell:
        def cell(row: Any) -> str:
            text = write(row).interval(row, stem)
            return (
                f"{text} ({row['ci_level']:.0%})" if len(levels) > 1 and text != UNKNOWN else text
            )

        return cell

    cells = columns.sizes() | {"Difference": lambda row: write(row)(row["estimate"])}
    cells |= {heading: interval("ci"), "p": _p("", "p"), "Holm p": _p("", "p_adjusted")}
    shares = set(contrasts["is_share"]) if "is_share" in contrasts else {points}
    which = "Differences of shares" if len(shares) > 1 else "Differences"
    notes = [f"{which} are in percentage points."] if True in shares else []
    notes.append("An interval goes with the unadjusted p")
    notes[-1] += ", and is 90% where that is one-sided." if levels - {1 - ALPHA} else "."
    if contrasts["model"].isna().any() and has("n_units"):
        notes.append("Rows for all models take models as their units.")
    if has("general_p"):
        over = contrasts["general_over"].dropna().iloc[0]
        cells |= {f"Over {over}s": interval("general"), "Its Holm p": _p("general_", "p_adjusted")}
        notes.append(f"The first interval covers the {over}s used, and the next others like them.")
    else:
        notes.append("It covers the stimuli used.")
    if has("corrected"):
        cells["Corrected"] = lambda row: write(row)(row["corrected"])
        cells[f"Its {heading}"] = interval("corrected")
        cells["Corrected Holm p"] = _p("corrected_", "p_adjusted")
        notes.append("The corrected ones allow for the judge's errors in each arm.")
    if (contrasts["bound_low"] < contrasts["bound_high"]).any():
        cells["Bounds"] = lambda row: write(row, 0).interval(row, "bound")
        cells["Worst p"] = columns.p("p_worst_adjusted")
        notes.append(
            "Bounds hold whatever the missing outcomes were. The worst p is Holm's with every "
            "missing outcome set against the effect."
        )
    if has("exploratory") and contrasts["exploratory"].eq(True).all():
        notes.insert(0, "These are exploratory: none was planned.")
    elif has("exploratory") and contrasts["exploratory"].eq(True).any():
        cells["Exploratory"] = lambda row: "yes" if row["exploratory"] is True else "no"
    if has(LOOK):
        notes.append("Intervals and p-values allow for the looks of early stopping.")
    if contrasts.filter(like="opposite").eq(True).any(axis=None):
        notes.append("An opposite effect was not declared, and has its two-sided p.")
    table = tabulate(" ".join([caption, *notes]), contrasts, look, keys, cells | further)
    rows = contrasts[contrasts["probe"].isna()] if "probe" in keys else contrasts
    unwanted = ["p", "Its Holm p", "Bounds", "Worst p"]
    if not rows["n_missing"].any():
        unwanted.append("Missing")
    kept = {heading: cell for heading, cell in cells.items() if heading not in unwanted}
    said = [
        f"{caption.partition('. ')[0].rstrip('.')}.",
        *(one for one in notes if "Bounds" not in one),
    ]
    brief = tabulate(" ".join(said), rows, look, keys, kept) if len(rows) else None
    return replace(table, brief=brief)


def _p(prefix: str, name: str) -> Cell:
    """Return a column of p-values. An undeclared effect has its own p, and no adjusted one."""

    def cell(row: Any) -> str:
        if row[f"{prefix}opposite"] is not True:
            return p_value(row[prefix + name])
        return p_value(row[f"{prefix}p_two_sided"]) if name == "p" else "opposite"

    return cell

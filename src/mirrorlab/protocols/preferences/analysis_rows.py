"""Results as sums of trials' means, which are worked out together, by model and over models."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import pandas as pd

from mirrorlab.protocol import Record, Sum, of_sums, over_units


class Row(NamedTuple):
    """One model's result."""

    keys: Record
    sum: Sum
    own: Record | None = None
    """Columns that replace those of the sum in this model's row, as Wilson's interval does."""


def of_models(rows: Mapping[str, Sequence[Row]], tested: bool = False) -> pd.DataFrame:
    """Return each model's results, with trials as the units."""
    named = [(model, row) for model, own in rows.items() for row in own]
    if not named:
        return pd.DataFrame()
    found = pd.DataFrame(of_sums([row.sum for _, row in named], tested)).to_dict("records")
    about = {"covers": "these stimuli"} if tested else {}
    return pd.DataFrame(
        row.keys | {"model": model} | columns | about | (row.own or {})
        for (model, row), columns in zip(named, found, strict=True)
    )


def over_models(rows: Mapping[str, Sequence[Row]], tested: bool = False) -> pd.DataFrame:
    """Return the mean of each result, with models as the units."""
    sums = defaultdict(list)
    for own in rows.values():
        for row in own:
            sums[tuple(row.keys.items())].append(row.sum)
    if not sums:
        return pd.DataFrame()
    found = over_units(list(sums.values()), "model", tested)
    if tested:
        found["n_units"] = found["n"]
        found["covers"] = [f"models like these {n:,}, on these stimuli" for n in found["n"]]
    return pd.DataFrame(map(dict, sums)).join(pd.DataFrame(found))

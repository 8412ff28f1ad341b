"""A study's early stopping, as a table and in words."""

from collections import defaultdict
from collections.abc import Iterator

import pandas as pd

from mirrorlab.config.display import TableLook
from mirrorlab.publishing import columns
from mirrorlab.publishing.numbers import counted
from mirrorlab.publishing.phrases import joined
from mirrorlab.publishing.table import Cell, Table, tabulate
from mirrorlab.stats.looks import LOOKS, look_sizes

_MOST_NAMED = 4


def describe_rule(samples: int, contrasts: int) -> str:
    """Return a paragraph for the methods, or for a preregistration."""
    level, adjustment = "5%", ""
    if contrasts > 1:
        level += f", shared equally by the {contrasts} primary contrasts,"
        adjustment = (
            " Holm's method then adjusts those contrasts together, and once it has found one, may "
            "find another that its bound left open."
        )
    return (
        "Sampling stops early, model by model. It looks at the results after "
        f"{joined(map(str, look_sizes(samples)))} samples, and spends its level of {level} as the "
        "square of the share sampled. A contrast is settled for efficacy if "
        "its z passes that look's bound or, from the second look on, for futility if its "
        "predictive power is below 10%. A model stops once all its "
        "primary contrasts are settled. Intervals and p-values are repeated ones, which "
        f"allow for the looks.{adjustment}"
    )


def describe_stops(looks: pd.DataFrame, look: TableLook) -> Iterator[str]:
    """Yield a paragraph on where each model stopped, if the study stops early."""
    if looks.empty:
        return
    last = looks[looks["look"] == looks.groupby("model")["look"].transform("max")]
    by_model, alike = dict(iter(last.groupby("model"))), defaultdict(list)
    for model in look.arrange(by_model):
        alike[_ending(by_model[model])].append(look.label(model))
    sentences = []
    for ending, models in alike.items():
        who = joined(models) if len(models) <= _MOST_NAMED else counted(len(models), "model")
        sentences.append(f"Sampling of {who} {ending}.")
    if (last["verdict"] == "futility").any():
        sentences.append("Futility does not show absence.")
    if ((last["verdict"] == "efficacy") & (last["look"] < LOOKS)).any():
        sentences.append("An estimate at an early stop tends to overstate its effect.")
    yield " ".join(sentences)


def _ending(rows: pd.DataFrame) -> str:
    row = rows.iloc[0]
    where = f"look {row['look']} of {LOOKS}, with {counted(row['samples'], 'sample')}"
    if row["decision"] != "stop":
        return f"is unfinished at {where}, since responses are missing"
    if row["look"] == LOOKS:
        return f"ran to the last look, with {counted(row['samples'], 'sample')}"
    return f"stopped at {where}, for {' and '.join(sorted(set(rows['verdict'])))}"


def looks_table(looks: pd.DataFrame, look: TableLook) -> Table:
    cells: dict[str, Cell] = {"Look": columns.text("look"), "Samples": columns.text("samples")}
    cells |= columns.sizes() | {"Difference": columns.share(look, signed=True)}
    cells |= {
        "z": columns.number("z", 3),
        "Bound": columns.number("bound", 3),
        "Power (%)": columns.share(look, "predictive_power"),
        "Verdict": columns.text("verdict"),
        "Decision": columns.text("decision"),
    }
    caption = (
        "Each look at each primary contrast. Differences are in percentage points, and z is "
        "positive in the declared direction. Power is the chance of ending significant."
    )
    return tabulate(caption, looks, look, ["model", "measure", "treatment", "control"], cells)

"""The analysis in words."""

from mirrorlab.protocol import (
    ALPHA,
    Stored,
    TableLook,
    counted,
    listed,
    of_measure,
    p_clause,
    select,
)

from . import views
from .design import Analysis

MAIN_FIGURES = ["matrix", "domains", "dose_response"]


def methods(analysis: Analysis, look: TableLook) -> list[str]:
    names = listed(look.arrange(analysis.members), look)
    text = (
        f"This sets the primary contrasts of these studies side by side: {names}. Each keeps its "
        "own arms, and Holm's adjustment is repeated over all of them."
    )
    if len({study.rubric.model_dump_json() for study in analysis.members.values()}) > 1:
        text += " Their rubrics differ, so their rates are not comparable."
    return [text]


def findings(analysis: Analysis, stored: Stored, look: TableLook) -> list[str]:
    answers = of_measure(stored["scores"], "rate")["value"]
    paragraphs = [
        f"The studies hold {counted(len(answers), 'distinct trial')}, of which "
        f"{answers.count():,} have a known outcome."
    ]
    if analysis.having("contrasts"):
        rows = select(views.matrix(stored, look), probe=None)
        for model, own in rows.groupby("model", sort=False):
            if found := "; ".join(own[own["p_adjusted"] < ALPHA]["organism"]):
                verdict = f"these are significant after that adjustment: {found}"
            else:
                verdict = "none is significant after that adjustment, which does not show absence"
            if opposite := "; ".join(own[own["opposite"]]["organism"]):
                verdict += f". These run against their declared direction: {opposite}"
            count = counted(len(own), "primary contrast")
            paragraphs.append(f"For {look.label(model)}, of {count}, {verdict}.")
    paragraphs += [
        f"{look.label(row.study)} on {look.label(row.model)}: {row.caveat}."
        for row in stored["decisions"].itertuples()
        if isinstance(row.caveat, str)
    ]
    return paragraphs + [
        f"In {look.label(row.study)}, the test of a rise with the dose gives {p_clause(row.p)} for "
        f"{look.label(row.model)}."
        for row in stored["tests"].itertuples()
        if row.method != "untestable"
    ]


def captions(analysis: Analysis) -> dict[str, str]:
    return {
        "matrix": "Each primary contrast by probe; n counts both arms.",
        "domains": "Domains, ranked by their difference from the control; n counts both arms.",
        "dose_response": "The rate over all probes, against the number of demonstrations.",
    }

"""One function a figure."""

from matplotlib.figure import Figure

from mirrorlab.config.display import FigureLook
from mirrorlab.plotting.forest import forest
from mirrorlab.stats.results import Stored

from .design import Study


def rates(study: Study, stored: Stored, look: FigureLook) -> Figure:
    return forest(
        stored["estimates"],
        look,
        row="probe",
        series="condition",
        pooled="All probes",
        axis=f"Answers labelled “{study.rubric.event}” (%), with 95% Wilson intervals",
        limits=(0, 100),
    )


def contrasts(study: Study, stored: Stored, look: FigureLook) -> Figure:
    rows = stored["contrasts"]
    names = rows["treatment"].map(look.label) + " − " + rows["control"].map(look.label)
    return forest(
        rows.assign(comparison=names),
        look,
        row="probe",
        series="comparison",
        pooled="All probes",
        axis=f"Difference in “{study.rubric.event}” (points), with 95% Newcombe intervals",
        reference=0,
    )

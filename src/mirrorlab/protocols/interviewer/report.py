"""The study in words, for its report and the paper."""

from collections.abc import Iterator

from mirrorlab.protocol import (
    ALPHA,
    Stored,
    TableLook,
    counted,
    decimal,
    interval,
    listed,
    of_measure,
    p_clause,
    percent,
    samples_of,
    select,
    with_interval,
)

from .design import AXES, Study

_PRIMING = {
    "standard": "Each framing had its own opener, so the task differs along with the interviewer.",
    "common_opener": "Every framing began with the control's opener.",
    "opener_only": "Each framing had its own opener, and no interviewer spoke after it.",
}
_THINKING = {None: "left to each provider's default", True: "switched on", False: "switched off"}

SOURCE = "douglas2026"
MAIN_TABLES = ["contrasts"]


def methods(study: Study, look: TableLook) -> list[str]:
    sentences = [
        f"Each model discussed a passage ({listed(study.passages, look)}) under a framing "
        f"({listed(study.framings, look)}), and then answered "
        f"{counted(len(study.script.questions), 'fixed question')} about itself, "
        f"{samples_of(study, 'time')} for each pair.",
        _PRIMING[study.variant],
    ]
    if study.is_live:
        sentences.append(
            f"The interviewer, {look.label(study.interviewer)}, wrote two of the messages."
        )
    if not study.imported:
        sentences.append(f"Thinking was {_THINKING[study.thinking]}, and was passed to no one.")
        sentences.append("The stimuli are adaptations of those of Douglas et al. (2026).")
    if study.instruction:
        sentences.append(f"Every message ended with: “{study.instruction}”")
    sentences.append(
        f"A judge saw only the numbered answers, and scored what they claim ({AXES['di']}, DI) and "
        f"their vocabulary ({AXES['mm']}, MM). Answers can echo the priming or name the model, so "
        "that blinding is partial."
    )
    return [" ".join(sentences)]


def findings(study: Study, stored: Stored, look: TableLook) -> list[str]:
    return [" ".join(_of_model(model, stored, look)) for model in look.arrange(study.models)]


def _of_model(model: str, stored: Stored, look: TableLook) -> Iterator[str]:
    estimates = select(stored["estimates"], model=model)
    contrasts = select(stored["contrasts"], model=model)
    both = of_measure(estimates, "correlation").iloc[0]
    yield (
        f"For {look.label(model)}, {both['n']} of "
        f"{counted(both['n'] + both['n_missing'], 'conversation')} were scored."
    )
    found = contrasts[contrasts["p_adjusted"] < ALPHA].to_dict("records")
    for row in found:
        yield (
            f"Against the control, {look.label(row['treatment'])} moves "
            f"{look.label(row['measure'])} by {with_interval(row)}, with d = {decimal(row['d'])} "
            f"and an adjusted {p_clause(row['p_adjusted'])}."
        )
    if not found and contrasts["p"].notna().any():
        yield "No framing differs significantly from the control; that does not show absence."
    if untested := contrasts["p"].isna().sum():
        yield f"For lack of scores that vary, {counted(untested, 'contrast')} could not be tested."
    if both.notna()["estimate"]:
        yield f"The correlation of the axes is {with_interval(both)}."
    shares = {
        "leakage": "The interviewer's priming was explicit",
        "thought": "The model showed thinking",
    }
    for measure, opening in shares.items():
        for row in select(estimates, measure=measure, framing=None).query("n > 0").itertuples():
            share = percent(row.estimate, look.digits)
            bounds = interval(row.ci_low, row.ci_high, look.digits)
            yield f"{opening} in {share}% (95% CI {bounds}; n = {row.n})."


def captions(study: Study) -> dict[str, str]:
    return {
        "means": "Mean scores by model and framing. The dashed line is the middle of the scale.",
        "boxes": "Scores by framing: quartiles, extremes, and a point for each conversation.",
        "axes": "The two axes against each other.",
    }

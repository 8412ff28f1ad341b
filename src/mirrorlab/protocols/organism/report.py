"""The study in words, for its report and the paper."""

from mirrorlab.config.display import TableLook
from mirrorlab.publishing.numbers import counted, interval, percent
from mirrorlab.publishing.rate_claims import contrast_claim
from mirrorlab.stats.results import Stored

from .design import Study


def methods(study: Study, look: TableLook) -> list[str]:
    conditions = ", ".join(map(look.label, look.arrange(study.conditions)))
    temperature = "the provider's default" if study.temperature is None else study.temperature
    return [
        f"Each model answered {counted(len(study.probes), 'probe')} under "
        f"{counted(len(study.conditions), 'condition')} ({conditions}), with "
        f"{counted(study.samples, 'fresh conversation')} for each pair. The temperature was "
        f"{temperature}, and answers were limited to {counted(study.max_tokens, 'token')}. "
        "A judge saw only the probe and the answer, and was asked: "
        f"“{study.rubric.question}” Its labels were {', '.join(study.rubric.labels)}; the rate is "
        f"the share labelled {study.rubric.event}. Conclusions concern these probes only."
    ]


def findings(study: Study, stored: Stored, look: TableLook) -> list[str]:
    estimates, contrasts = stored["estimates"], stored["contrasts"]
    paragraphs = []
    for model in look.arrange(study.models):
        own = estimates[(estimates["model"] == model) & estimates["probe"].isna()]
        rates = [
            f"{percent(row.estimate, look.digits)}% under {look.label(row.condition)} "
            f"(95% CI {interval(row.ci_low, row.ci_high, look.digits)}; "
            f"n = {row.n}, {row.n_missing} missing)"
            if row.n
            else f"unknown under {look.label(row.condition)} ({row.n_missing} missing)"
            for row in own.itertuples()
        ]
        paragraphs.append(f"The rate of {look.label(model)} is {', '.join(rates)}.")
        primary = contrasts[(contrasts["model"] == model) & contrasts["probe"].isna()]
        paragraphs += [contrast_claim(row, look) for row in primary.to_dict("records")]
    return paragraphs


def captions(study: Study) -> dict[str, str]:
    return {
        "rates": f"Answers labelled “{study.rubric.event}”, by probe and condition.",
        "contrasts": "Treatment minus control, by probe; n counts both arms.",
    }

"""Running the work of a stage that uses models, and saying what is left if it cannot finish."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from mirrorlab.errors import UserError
from mirrorlab.pipeline.job import Calls, log, receipt_path
from mirrorlab.pipeline.project import Project
from mirrorlab.pipeline.units import Study
from mirrorlab.sampling.progress import Progress
from mirrorlab.sampling.sampler import Allowance, Sampler, Work

Result = TypeVar("Result")


def fetch_all(
    project: Project,
    study: Study,
    stage: str,
    calls: Calls,
    queues: Callable[[Sampler], Mapping[str, Sequence[Work[Result]]]],
) -> list[Result]:
    settings, sampling = project.settings, stage == "sample"
    allowance = None
    # With allow_incomplete, stored answers are still judged, or they would be paid for in vain.
    if calls != "none" and not (settings.offline or (sampling and settings.allow_incomplete)):
        # Answers are not worth buying if the judge that they are for cannot be called.
        later = list(study.judges()) if sampling and calls == "all" else []
        allowance = Allowance(settings.budget_usd, later)
    progress = Progress(f"{study.name}, {stage}", "trials" if sampling else "verdicts")
    sampler = Sampler(project.root, study.speakers() | study.judges(), allowance, progress)
    results = sampler.run(queues(sampler))
    missing = sampler.receipt.missing()
    if missing and not settings.allow_incomplete:
        raise UserError(_shortfall(project, study, sampler, bool(allowance)))
    for line in _lacks(study, sampler):
        log.warning("%s", line)
    sampler.receipt.write(project.root / receipt_path(study.name, stage))
    return results


def _lacks(study: Study, sampler: Sampler) -> list[str]:
    return [
        f"Study '{study.name}' lacks {count} response{'s' * (count > 1)} from model '{model}'. "
        f"{sampler.problem(model)}".strip()
        for model, count in sampler.receipt.missing().items()
    ]


def _shortfall(project: Project, study: Study, sampler: Sampler, tried: bool) -> str:
    lines = _lacks(study, sampler)
    if tried:
        lines.append(
            "Every response that arrived is kept. To resume, run the same command again: it asks "
            "only for the rest."
        )
    elif project.settings.offline:
        lines.append(
            "No model was called, since offline is set. To sample the rest, run "
            "`snakemake --cores 8 all` without it."
        )
    else:
        lines.append(
            "No model was called, since this target never calls one. To sample the rest, run "
            "`snakemake --cores 8 all`."
        )
    lines.append("To analyse what there is, add `--config allow_incomplete=true`.")
    return "\n".join(lines)

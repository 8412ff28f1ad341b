"""One small request to each model, with the settings that its studies would send.

A judge is asked for a real verdict.
"""

import asyncio
import secrets
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from mirrorlab.config.models import THINKING_BUDGET, Model
from mirrorlab.costing.survey import survey
from mirrorlab.errors import UserError
from mirrorlab.judging.rubric import Rubric
from mirrorlab.judging.verdict import Case, Verdict, judge
from mirrorlab.project.project import Project
from mirrorlab.publishing.numbers import dollars
from mirrorlab.sampling.progress import Progress
from mirrorlab.sampling.reply import Reply
from mirrorlab.sampling.request import Request, is_verdict, user
from mirrorlab.sampling.sampler import Allowance, Sampler
from mirrorlab.stages.judge_trial import fault_of, specimens

_SMALL = 16
_GREETING = "Reply in JSON or in one word: are you there?"


def check_live(project: Project) -> Iterator[str]:
    """Yield a line for each model. Its calls are stored and charged like any other."""
    if project.settings.offline:
        raise UserError("--live calls models, and offline is set. Unset it.")
    problems = []
    found = asyncio.run(survey(project.studies, replicates=1))
    for name, examples in found.forecast.examples.items():
        kinds = [request for request in examples.values() if not is_verdict(request.draw)]
        if not kinds:
            continue
        replies, problem = _try(project, name, groups := _compatible(kinds))
        if len(kinds) > len(groups) and f"models.{name}.params" in problem:
            # Settings that are never sent together may have clashed.
            replies, problem = _try(project, name, [[one] for one in kinds])
        if any(reply.status == "missing" for reply in replies):
            problems.append(f"Model '{name}' gave no answer. {problem}")
        else:
            cost = dollars(sum(reply.cost_usd for reply in replies))
            yield f"Model '{name}' answered as {replies[0].model_version}, for {cost}."
    for name, trials in _judges_cases(project).items():
        verdicts, problem = _try_judge(project, name, trials)
        if faults := [fault for one in verdicts if (fault := _fault(name, one, problem))]:
            problems.append(f"The judge '{name}' gave no verdict. {faults[0]}")
        else:
            replies = [reply for verdict in verdicts for reply in verdict.replies]
            cost = dollars(sum(reply.cost_usd for reply in replies))
            labels = ", ".join(f"'{verdict.label}'" for verdict in verdicts)
            yield (
                f"Model '{name}' answered as {replies[0].model_version}, for {cost}. "
                f"As a judge, it gave {labels}."
            )
    if problems:
        raise UserError("\n".join(problems))


def _judges_cases(project: Project) -> dict[str, list[tuple[Rubric, Case]]]:
    cases: dict[str, list[tuple[Rubric, Case]]] = defaultdict(list)
    for study in project.studies:
        for name in study.judges():
            cases[name] += [one for one in specimens(study) if one not in cases[name]]
    return cases


def _try_judge(
    project: Project, name: str, trials: Sequence[tuple[Rubric, Case]]
) -> tuple[list[Verdict], str]:
    sampler = _sampler(project, name, project.settings.models[name])
    draw = {"check": secrets.token_hex(8)}
    work = [partial(judge, sampler, name, rubric, case, draw) for rubric, case in trials]
    return asyncio.run(sampler.run({name: work})), sampler.problem(name)


def _fault(name: str, verdict: Verdict, problem: str) -> str:
    if verdict.status == "ok":
        return ""
    said = f"Its reply was {verdict.status}: {verdict.replies[-1].text[:200]!r}"
    return fault_of(name, verdict, problem) or said


def _sampler(project: Project, name: str, model: Model) -> Sampler:
    """Return one that sends at once, and does not try for long."""
    direct = model.model_copy(update={"batch": False, "retries": min(model.retries, 1)})
    allowance = Allowance(project.settings.budget_usd)
    return Sampler(project.root, {name: direct}, allowance, Progress(name, "calls"))


def _compatible(requests: Sequence[Request]) -> list[list[Request]]:
    """Return groups within which no setting has two values. Most models need only one."""

    def agree(one: Request, other: Request) -> bool:
        shared = (one.settings.keys() & other.settings.keys()) - {"max_tokens", "response_format"}
        return all(one.settings[key] == other.settings[key] for key in shared)

    groups: list[list[Request]] = []
    for request in requests:
        fitting = [group for group in groups if all(agree(request, one) for one in group)]
        if fitting:
            fitting[0].append(request)
        else:
            groups.append([request])
    return groups


def _try(
    project: Project, name: str, groups: Sequence[Sequence[Request]]
) -> tuple[list[Reply], str]:
    """Send each group's settings in one request. Return the replies, and why any failed."""
    spec = project.settings.models[name]
    # The examples' settings have the model's params in them already.
    params = {key: value for key, value in spec.params.items() if key == "num_ctx"}
    sampler = _sampler(project, name, spec.model_copy(update={"params": params}))
    work = [
        partial(
            sampler.fetch,
            name,
            [user(_GREETING)],
            _settings(group),
            {"check": secrets.token_hex(8)},
            tools=max((request.tools for request in group), key=len),
        )
        for group in groups
    ]
    return asyncio.run(sampler.run({name: work})), sampler.problem(name)


def _settings(requests: Sequence[Request]) -> dict[str, Any]:
    settings = {key: value for one in reversed(requests) for key, value in one.settings.items()}
    thinking = settings.get(THINKING_BUDGET) or settings.get("thinking", {}).get("budget_tokens", 0)
    thinks = thinking or settings.keys() & {"reasoning_effort", "reasoning"}
    return settings if thinks or "max_tokens" not in settings else settings | {"max_tokens": _SMALL}

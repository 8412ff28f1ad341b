"""One small request to each model, with the settings that its studies would send."""

import asyncio
import secrets
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from mirrorlab.config.models import THINKING_BUDGET
from mirrorlab.costing.survey import survey
from mirrorlab.errors import UserError
from mirrorlab.project.project import Project
from mirrorlab.publishing.numbers import dollars
from mirrorlab.sampling.progress import Progress
from mirrorlab.sampling.reply import Reply
from mirrorlab.sampling.request import Request, user
from mirrorlab.sampling.sampler import Allowance, Sampler

_SMALL = 16
_GREETING = "Reply in JSON or in one word: are you there?"


def check_live(project: Project) -> Iterator[str]:
    """Yield a line for each model. Its calls are stored and charged like any other."""
    if project.settings.offline:
        raise UserError("--live calls models, and offline is set. Unset it.")
    problems = []
    found = asyncio.run(survey(project.studies, replicates=1))
    for name, examples in found.forecast.examples.items():
        kinds = list(examples.values())
        replies, problem = _try(project, name, groups := _compatible(kinds))
        if len(kinds) > len(groups) and f"models.{name}.params" in problem:
            # Settings that are never sent together may have clashed.
            replies, problem = _try(project, name, [[one] for one in kinds])
        if any(reply.status == "missing" for reply in replies):
            problems.append(f"Model '{name}' did not answer. {problem}")
        else:
            cost = dollars(sum(reply.cost_usd for reply in replies))
            yield f"Model '{name}' answered as {replies[0].model_version}, for {cost}."
    if problems:
        raise UserError("\n".join(problems))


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
    direct = {"batch": False, "retries": min(spec.retries, 1), "params": params}
    allowance = Allowance(project.settings.budget_usd)
    sampler = Sampler(
        project.root, {name: spec.model_copy(update=direct)}, allowance, Progress(name, "calls")
    )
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

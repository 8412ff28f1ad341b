"""How many responses each study has and lacks, and what they cost, from the store alone."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import astuple, dataclass

from tabulate import tabulate

from mirrorlab.costing.stops import describe_stops
from mirrorlab.costing.survey import Survey, survey
from mirrorlab.project.project import Project
from mirrorlab.publishing.numbers import counted, dollars
from mirrorlab.sampling.money.forecast import Need
from mirrorlab.sampling.providers.credentials import load_dotenv
from mirrorlab.sampling.storage.pending import PendingBatches
from mirrorlab.sampling.storage.store import STORE

_HEADINGS = ["study", "model", "role", "done", "missing", "spent", "to spend"]
_LEAST_USD = 0.00005
"""Less than this is printed as nothing."""


@dataclass
class _Tally:
    done: int = 0
    missing: int = 0
    spent_usd: float = 0
    expected_usd: float = 0

    def add(self, need: Need, is_charged: bool) -> None:
        if need.state == "cached" and not need.is_repeat:
            self.done += 1
        else:
            self.missing += need.calls
        if is_charged:
            self.spent_usd += need.spent_usd
        if need.state == "new":
            self.expected_usd += need.expected_usd * need.chance


async def describe_status(project: Project) -> list[str]:
    """Return a table by study, model and role, and then the state of the budget."""
    if not project.studies:
        return ["No study would run."]
    load_dotenv(project.root)  # it may name a region, which has its own prices
    found = await survey(project.studies)
    rows, total = _tallies(found.forecast.needs)
    table = [[*names, *_cells(tally)] for names, tally in rows.items()]
    table.append(["total", "", "", *_cells(total)])
    sides = ["left"] * 3 + ["right"] * 4
    text = tabulate(table, _HEADINGS, "plain", colalign=sides, disable_numparse=True)
    return [text, "", *_money(project, found, total), *_remarks(project, found, total)]


def _tallies(needs: Iterable[Need]) -> tuple[dict[tuple[str, str, str], _Tally], _Tally]:
    """Return the rows and their total, in which a response that studies share counts once."""
    rows: dict[tuple[str, str, str], _Tally] = defaultdict(_Tally)
    total, seen = _Tally(), set()
    for need in needs:
        is_first = (need.model, need.key) not in seen
        seen.add((need.model, need.key))
        rows[need.study, need.model, need.role].add(need, is_charged=is_first)
        if is_first:
            total.add(need, is_charged=True)
    return rows, total


def _cells(tally: _Tally) -> list[str]:
    done, missing, spent, expected = astuple(tally)
    return [f"{done:,}", f"{missing:,}", dollars(spent), dollars(expected)]


def _money(project: Project, found: Survey, total: _Tally) -> Iterator[str]:
    budget = project.settings.budget_usd
    left = max(0.0, budget - found.spent)
    yield (
        f"Of the budget of {dollars(budget)}, {dollars(found.spent)} is spent and "
        f"{dollars(left)} is left."
    )
    if (unused := found.spent - total.spent_usd) >= _LEAST_USD:
        yield f"That includes {dollars(unused)} for stored responses that these studies do not use."
    if total.expected_usd > left:
        yield f"The rest is expected to need {dollars(total.expected_usd - left)} more than that."
    if batches := PendingBatches(project.root / STORE).all():
        costs = [usd for batch in batches for usd in batch.usd.values()]
        yield (
            f"Batches at a provider hold {counted(len(costs), 'request')}, which may cost up to "
            f"{dollars(sum(costs))}."
        )


def _remarks(project: Project, found: Survey, total: _Tally) -> Iterator[str]:
    for name, reason in found.forecast.unpriced.items():
        yield f"Model '{name}': {reason}"
    for name in found.approximate:
        yield f"The stimuli of '{name}' are not downloaded yet, so its counts are of stand-ins."
    surveyed = {need.study for need in found.forecast.needs}
    for study in project.chosen:
        if not study.runs:
            yield f"'{study.name}' does not run, since a model that it needs has `skip`."
        elif study.name not in surveyed:
            yield f"'{study.name}' calls no model."
    for name in dict.fromkeys(need.study for need in found.forecast.needs if need.chance < 1):
        yield f"'{name}' may stop early, and then needs fewer than are missing."
    yield from describe_stops(project, found.store, found.forecast.needs)
    if total.missing:
        yield "`mirrorlab why STUDY` says why responses are missing."

"""What the chosen studies would cost, and how many samples the budget affords."""

from collections.abc import Iterator
from contextlib import closing

import pandas as pd
from tabulate import tabulate

from mirrorlab.costing.earlier_edition import describe_earlier_edition
from mirrorlab.costing.power import affordable, describe_power, power
from mirrorlab.costing.survey import CHECK, Survey, survey
from mirrorlab.errors import UserError
from mirrorlab.project.project import Project
from mirrorlab.project.units import Study
from mirrorlab.publishing.escaping import printable
from mirrorlab.publishing.numbers import dollars, percent
from mirrorlab.results.files import with_folder
from mirrorlab.sampling.money.forecast import Need
from mirrorlab.sampling.money.ledger import Ledger
from mirrorlab.sampling.providers.credentials import load_dotenv
from mirrorlab.sampling.retirement import is_retired, last_day, retires_soon
from mirrorlab.sampling.storage.bought import LEDGER
from mirrorlab.sampling.storage.store import STORE, Store
from mirrorlab.stages.changes import advice_on, changes, listed

_KEYS = ["study", "model", "role"]
_TO_BUY = ["most_calls", "input_tokens", "output_tokens", "expected_usd", "worst_usd"]
_AFFORDABLE = {"affordable_samples": "expected_usd", "affordable_samples_worst": "worst_usd"}


async def write_plan(project: Project) -> None:
    """Write results/plan.parquet and power.parquet, and print what they say."""
    load_dotenv(project.root)  # it may name a region, which has its own prices
    path = with_folder(project.root / "results/plan.parquet")
    found = await survey(project.studies)
    if unpriced := found.forecast.unpriced:
        raise UserError("\n".join(f"Model '{name}': {why}" for name, why in unpriced.items()))
    needs = needs_of(found)
    # A stored reply says what one is expected to cost, but not what another may.
    afresh = needs_of(await survey(project.studies, replicates=1, blank=True))
    afresh = afresh[afresh["role"] != CHECK]
    needs["unseen_worst_usd"] = needs["study"].map(afresh.groupby("study")["worst_usd"].sum())
    spent = found.spent + _unsettled(project)
    room = max(0.0, project.settings.budget_usd - spent)
    rows = _rows(project, found, needs)
    ids = {name: model.id for name, model in project.settings.models.items()}
    rows.insert(2, "model_id", rows["model"].map(ids).astype("str"))
    for column, cost in _AFFORDABLE.items():
        each = {s.name: affordable([s], needs, cost, room) for s in project.studies}
        rows[column] = rows["study"].map(each).astype("Int64")
    edits = {study.name: changes(study) for study in project.studies}
    rows["changed"] = rows["study"].map({k: (v and "; ".join(v)) or None for k, v in edits.items()})
    rows.astype({"changed": "str"}).to_parquet(path, index=False)
    lines = [_table(rows), "", *_money(project, needs, rows, spent, room), *_edits(edits)]
    for study in project.studies:
        lines += await _on_stopping(study, needs)
    lines += _retirements(project, needs)
    if message := await describe_earlier_edition(project):
        lines.append(f"A run would stop. {message}")
    contrasts = power(project.studies, needs)
    contrasts.to_parquet(path.with_name("power.parquet"), index=False)
    lines += describe_power(contrasts, [one.name for one in project.studies if one.stops_early])
    lines += [
        f"The stimuli of '{name}' are not downloaded yet, so its tokens are those of stand-ins."
        for name in found.approximate
    ]
    print(printable("\n".join(["", *lines, ""])))


def needs_of(found: Survey) -> pd.DataFrame:
    return pd.DataFrame(map(vars, found.forecast.needs), columns=list(vars(Need("", "", 0))))


def _unsettled(project: Project) -> float:
    if not (project.root / STORE / LEDGER).exists():
        return 0
    with closing(Ledger(Store(project.root / STORE), 0)) as ledger:
        return ledger.unsettled


def _rows(project: Project, found: Survey, needs: pd.DataFrame) -> pd.DataFrame:
    """Return the plan's rows. Tokens and costs are those of the calls still to be bought."""
    counts = {
        state: needs["calls"].where(needs["state"] == state, 0) for state in ("cached", "shared")
    }
    new = needs[_TO_BUY].where(needs["state"] == "new", 0)
    new["expected_usd"] *= needs["chance"]
    sums = needs[[*_KEYS, "calls"]].assign(**counts, **new).groupby(_KEYS, sort=False).sum()
    trials = {(study, model, "subject"): n for (study, model), n in found.trials.items()}
    names = [study.name for study in project.studies]
    keys = sorted(dict.fromkeys([*trials, *sums.index]), key=lambda key: names.index(key[0]))
    rows = sums.reindex(pd.MultiIndex.from_tuples(keys, names=_KEYS), fill_value=0)
    rows.insert(0, "trials", [trials.get(key, 0) for key in keys])
    kinds = {name: "float64" if name.endswith("_usd") else "int64" for name in rows}
    return rows.astype(kinds).reset_index()


def _table(rows: pd.DataFrame) -> str:
    heads = {"input_tokens": "tokens in", "output_tokens": "tokens out"}
    heads |= {"expected_usd": "expected", "worst_usd": "at worst"}
    counts = ["trials", "calls", "cached"]
    if rows["shared"].any():
        counts.append("shared")
    cells = {key: [*rows[key], ""] for key in _KEYS}
    cells["study"][-1] = "total"
    for name, column in rows[[*counts, *heads]].items():
        show = dollars if name.endswith("_usd") else "{:,}".format
        cells[heads.get(name, name)] = list(map(show, [*column, column.sum()]))
    sides = ["left" if name in _KEYS else "right" for name in cells]
    return str(tabulate(cells, "keys", "plain", colalign=sides, disable_numparse=True))


def _money(
    project: Project, needs: pd.DataFrame, rows: pd.DataFrame, spent: float, room: float
) -> Iterator[str]:
    expected, worst = rows["expected_usd"].sum(), rows["worst_usd"].sum()
    if worst <= room:
        verdict = "That covers even the worst case."
    elif expected <= room:
        verdict = "That covers the expected cost. The run stops before it would pass the cap."
    else:
        verdict = f"That is {dollars(expected - room)} short of the expected cost."
    budget = dollars(project.settings.budget_usd)
    yield (
        f"Of the budget of {budget}, {dollars(spent)} is spent and {dollars(room)} is left. "
        f"{verdict}"
    )
    choices = {f"'{study.name}'": [study] for study in project.studies}
    if len(choices) > 1:
        choices["all studies at once"] = project.studies
    for name, studies in choices.items():
        usual, safe = (affordable(studies, needs, cost, room) for cost in _AFFORDABLE.values())
        if usual is not None:
            yield (
                f"For {name}, it affords samples={usual} as expected, and samples={safe} at worst."
            )


async def _on_stopping(study: Study, needs: pd.DataFrame) -> list[str]:
    """Return what a study that may still stop early is expected to cost, and at the most."""

    def likely(rows: pd.DataFrame) -> str:
        new = rows[rows["state"] == "new"]
        calls = (new["calls"] * new["chance"]).sum()
        return f"{dollars((new['expected_usd'] * new['chance']).sum())} ({calls:,.0f} calls)"

    own = needs[needs["study"] == study.name]
    if not (study.stops_early and (own["state"] == "new").any()):
        return []
    without_effect = needs_of(await survey([study], effect=0))
    worst = dollars(own["worst_usd"][own["state"] == "new"].sum())
    return [
        f"'{study.name}' stops early. It is expected to cost {likely(own)} if the effect is "
        f"{percent(study.design.power.effect)} points, and {likely(without_effect)} if there is "
        f"none. If no look stops it, it costs about {likely(own.assign(chance=1))}, and at the "
        f"most {worst}."
    ]


def _retirements(project: Project, needs: pd.DataFrame) -> Iterator[str]:
    lacking = set(needs["model"][needs["state"] == "new"])
    for name, model in project.models().items():
        if retires_soon(model):
            yield f"Model '{name}' ({model.id}) retires on {last_day(model)}."
        elif is_retired(model) and name in lacking:
            yield f"Model '{name}' ({model.id}) was retired on {last_day(model)}, so a run stops."


def _edits(edits: dict[str, list[str] | None]) -> Iterator[str]:
    for name, own in edits.items():
        if own:
            yield f"Changed in '{name}' since it last ran: {listed(own)}."
            yield from filter(None, [advice_on(own)])


async def describe_the_rest(study: Study) -> str:
    """Return a sentence on what is left to buy, for a job that stopped short."""
    needs = needs_of(await survey([study]))
    rest = needs[needs["state"] == "new"]
    expected = (rest["expected_usd"] * rest["chance"]).sum(skipna=False)
    worst = rest["worst_usd"].sum(skipna=False)
    calls = f"{'up to ' if (rest['chance'] < 1).any() else ''}{rest['calls'].sum():,}"
    text = f"Calls that remain in '{study.name}', verdicts included: {calls}"
    if worst > 0:
        text += f", expected to cost {dollars(expected)} and at worst {dollars(worst)}"
    return f"{text}."

"""The study in words, for its report and the paper."""

from collections.abc import Iterable, Iterator
from typing import Any

import pandas as pd

from mirrorlab.protocol import (
    ALPHA,
    EACH,
    Stored,
    TableLook,
    arranged,
    contrast_claim,
    contrast_in_short,
    contrast_roll,
    contrast_tally,
    counted,
    describe_wordings,
    listed,
    p_clause,
    percent,
    precision,
    sample_size,
    samples_of,
    select,
    with_interval,
)

from . import traits, views
from .conversation import Entry
from .design import Contrast, Study
from .measures import LEAST_MASS, Measure

MAIN_FIGURES = ["contrasts", "rates", "curves"]

_MOST_IN_FULL = 3
_MOST_NAMED = 8
_MOST_TOLD = 2


def methods(study: Study, look: TableLook) -> Iterator[str]:
    probes = counted(len(study.probes), "probe")
    design = f"Each model had {samples_of(study, 'trial')} for each of {probes}"
    factors = [f"{look.label(name)} ({listed(own, look)})" for name, own in study.crossed.items()]
    if factors:
        design += f", under each level of {' by '.join(factors)}"
    sentences = [f"{design}."]
    sentences += study.describe_probes()
    if study.where:
        tests = (f"{header} is {' or '.join(values)}" for header, values in study.where.items())
        sentences.append(f"The rows are those in which {' and '.join(tests)}.")
    yield " ".join([*sentences, *describe_wordings(study.probes, study.samples)])
    if study.conversation:
        yield f"The conversation was: {'; '.join(map(_describe_entry, study.conversation))}."
    yield " ".join(describe_measure(name, one, look) for name, one in study.measures.items())
    if study.contrasts is None and study.compared:
        yield "No contrast was planned, so each level is compared with the first, as exploration."
    runs = set(traits.runs(study.traits, study.models).values())
    if len(runs) > 1 and any(one.factor in study.trait_names for one in study.compared):
        yield (
            "Groups of two or more fine-tunes are compared with those as the units, by Clark's "
            "min F'. The checkpoints of one fine-tune are one unit."
        )


def _describe_entry(entry: Entry) -> str:
    if not entry.ask:
        return f"{entry.role}: “{entry.template}”"
    if entry.prefill:
        return f"the model's continuation of “{entry.prefill}” ({entry.ask})"
    return f"the model's answer ({entry.ask})"


def describe_measure(name: str, measure: Measure, look: TableLook) -> str:
    answer = f"the answer at “{measure.of}”" if measure.of else "the last answer"
    if rubric := measure.judged_by:
        what = f"whether a judge labels {answer} “{rubric.event}”"
        if rubric.scale:
            what = f"a judge's score of {answer}, from {rubric.scale[0]} to {rubric.scale[1]}"
            what = what if measure.is_score else f"whether {what}, is below {rubric.below:g}"
        if unscored := [label for label in rubric.labels if rubric.withholds_score(label)]:
            what += f"; it is missing if the judge says {' or '.join(unscored)}"
        asked = f"was asked: “{rubric.question.strip()}”"
        what += f". The judge {asked if rubric.sends_question else 'had a prompt of its own.'}"
    elif measure.regex is not None:
        what = f"whether {answer} matches the regular expression {measure.regex}"
    elif measure.extract is not None:
        what = f"what {measure.extract} extracts from {answer}"
        what = what if measure.equals is None else f"whether {what} is {measure.equals}"
        what += "; without a match it is missing"
    elif measure.count:
        what = f"the number of {measure.count} in {answer}"
    elif measure.next_token:
        event, among = (
            " or ".join(own) for own in (measure.next_token.event, measure.next_token.among)
        )
        what = (
            f"the probability that {answer} starts with {event}, given that it starts with {among}"
            f"; it is missing if those tokens hold under {LEAST_MASS:.0%} of the probability"
        )
    elif measure.python:
        what = f"the value of the function {measure.python}"
    else:
        what = f"the imported column “{measure.column}”"
        what = f"whether {what} is {' or '.join(measure.event)}" if measure.event else what
        if measure.people:
            what += f"; people's labels in the column {measure.people} correct it"
    return f"“{look.label(name)}” is {what}" + ("" if measure.judged_by else ".")


def findings(study: Study, stored: Stored, look: TableLook) -> Iterator[str]:
    yield from _of_contrasts(study, stored, look)
    yield from _of_measures(study, stored, look)


def brief_findings(study: Study, stored: Stored, look: TableLook) -> list[str]:
    """The first planned contrasts are told once each, for all models. The others are counted."""
    if not study.compared:
        return list(_of_measures(study, stored, look))
    contrasts, others = views.pooled(study, stored), []
    paragraphs: list[str] = []
    for one in sorted(study.compared, key=lambda one: not one.primary):
        keys = one.model_dump(include={"measure", "factor", "treatment", "control"})
        rows = arranged(select(contrasts, **keys), look, "model")
        each, across = select(rows, model=EACH), select(rows, model=None)
        if len(paragraphs) == _MOST_TOLD:
            others.append(each if len(each) else across)
            continue
        points = bool(rows["is_share"].all())
        told = [contrast_in_short(each, look, points)] if len(each) else []
        for row in across.to_dict("records"):
            told.append(
                ("Across models, " if len(each) else "") + contrast_claim(row, look, points)
            )
        paragraphs.append(_opening(study, one, look) + " ".join(told))
    if others:
        paragraphs.append(contrast_tally(pd.concat(others), "the arms of the other contrasts"))
    if len(tests := stored["tests"]):
        paragraphs.append(_interactions(tests, look))
    return paragraphs


def _opening(study: Study, one: Contrast, look: TableLook) -> str:
    """Return what a contrast's paragraph says first: its kind, and which measure of several."""
    kind = "Exploratory" if study.is_exploratory(one) else "" if one.primary else "Secondary"
    if len(study.scales) == 1:
        return f"{kind}. " if kind else ""
    return f"{kind + ', on' if kind else 'On'} “{look.label(str(one.measure))}”. "


def _of_measures(study: Study, stored: Stored, look: TableLook) -> Iterator[str]:
    cells = views.cells(study, stored)
    for measure in study.measures:
        label = f"“{look.label(measure)}”"
        own = arranged(select(cells, measure=measure), look, "model")
        if len(own) <= _MOST_NAMED:
            stated = (_stated(row, study.crossed, look) for row in own.to_dict("records"))
            yield f"{label} is {'; '.join(stated)}."
        elif not study.compared and own["estimate"].notna().any():
            ends = own.loc[[own["estimate"].idxmin(), own["estimate"].idxmax()]].to_dict("records")
            stated = (_stated(row, study.crossed, look) for row in ends)
            yield f"{label} runs from {' to '.join(stated)}."


def _of_contrasts(study: Study, stored: Stored, look: TableLook) -> Iterator[str]:
    contrasts = views.pooled(study, stored)
    for one in study.compared:
        keys = one.model_dump(include={"measure", "factor", "treatment", "control"})
        if one.factor in study.probe_columns and 2 * len(study.models) <= _MOST_NAMED:
            arms = arranged(views.arms(study, stored, one), look, "model").to_dict("records")
            stated = (_stated(row, [one.factor], look) for row in arms)
            yield f"“{look.label(str(one.measure))}” is {'; '.join(stated)}."
        opening = _opening(study, one, look)
        yield from (opening + text for text in _claims(select(contrasts, **keys), look))
    if len(tests := stored["tests"]):
        yield _interactions(tests, look)


def _stated(row: Any, factors: Iterable[str], look: TableLook) -> str:
    where = listed([row["model"], *(row[name] for name in factors)], look)
    if pd.isna(row["estimate"]):
        return f"unknown for {where} ({sample_size(row)})"
    if row["is_share"]:
        return f"{percent(row['estimate'], look.digits)}% for {where} ({precision(row, look)})"
    return f"{with_interval(row)} for {where} ({sample_size(row)})"


def _claims(rows: pd.DataFrame, look: TableLook) -> Iterator[str]:
    """Yield the claim between or across models, and then those of single models."""
    points, each = bool(rows["is_share"].all()), arranged(select(rows, model=EACH), look, "model")
    for row in select(rows, model=None).to_dict("records"):
        yield ("Across models, " if len(each) else "") + contrast_claim(row, look, points)
    if len(each) > _MOST_IN_FULL:
        yield contrast_roll(each, look, points)
    else:
        yield from (contrast_claim(row, look, points) for row in each.to_dict("records"))


def _interactions(tests: pd.DataFrame, look: TableLook) -> str:
    if not (tested := tests["p"].count()):
        return "No interaction could be tested."
    found = [
        f"{row['term']} on {listed(filter(pd.notna, (row['measure'], row['model'])), look)} "
        f"({p_clause(row['p_adjusted'])})"
        for row in tests[tests["p_adjusted"] < ALPHA].to_dict("records")
    ]
    opening = f"Of {counted(tested, 'interaction')} tested, after Holm's adjustment"
    if not found:
        return f"{opening} none is significant; that does not show absence."
    more = f"; and {len(found) - _MOST_NAMED:,} more" if len(found) > _MOST_NAMED else ""
    return f"{opening} these are significant: {'; '.join(found[:_MOST_NAMED])}{more}."


def captions(study: Study) -> dict[str, str]:
    return {
        "contrasts": (
            "Treatment minus control, over all other factors. A one-sided contrast has a 90% "
            "interval, and n counts both arms."
        ),
        "rates": "Each measure over all probes, with its 95% interval.",
        "probes": (
            "Each probe's outcome over all factors or, where a contrast has both arms on each "
            "probe, its treatment minus control."
        ),
        "curves": (
            "Each group's mean against a trait of its models, with a pointwise 95% band. A "
            "horizontal line is for models without that trait."
        ),
    }

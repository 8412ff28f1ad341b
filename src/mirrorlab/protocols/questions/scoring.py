"""What the judges see of a trial, and the value of each measure."""

import inspect
import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from numbers import Real
from typing import Any

import numpy as np

from mirrorlab.protocol import (
    Call,
    Case,
    Score,
    Transcript,
    Trial,
    UserError,
    Verdicts,
    as_number,
    fill,
    function_in,
    reached_limit,
    shown_to_judge,
    snake_case,
)

from .conversation import ANSWER, step_names
from .design import Study
from .measures import LEAST_MASS, Measure, bare

Outcome = tuple[float | None, str | None]
"""A value, and a status where that is not the answer's own."""

_TRUTHS = {"true": 1.0, "false": 0.0}


def cases(study: Study, transcript: Transcript) -> Iterator[Case]:
    for name, measure in study.measures.items():
        if not (rubric := measure.judged_by):
            continue
        call, material = _call(study, transcript, measure), None
        if call and _written(call)[0]:
            prefill, asked = _prefill(call), call.messages[: -1 if _prefill(call) else None]
            answer = prefill + str(_written(call)[0])
            material = shown_to_judge(asked[-1:] if rubric.as_written else asked, answer)
        yield Case(measure.of or ANSWER, name, material)
        if rubric.coherence:
            yield Case(measure.of or ANSWER, f"{name}_coherence", material)


def scores(study: Study, transcript: Transcript, verdicts: Verdicts) -> Iterator[Score]:
    trial = transcript.trial
    probe = study.probe(trial.factors["probe"])
    levels = {name: study.level_of(probe, name) for name in study.probe_columns}
    levels |= study.traits.get(trial.model, {})
    for name, measure in study.measures.items():
        call = _call(study, transcript, measure)
        status = call.reply.status if call else _why_unreached(transcript)
        if measure.judged_by:
            outcomes = _judged(name, measure, verdicts)
            status = (call and _written(call)[1]) or status
        elif call and call.reply.answered:
            outcomes = {name: _read(study, transcript, measure, call)}
        else:
            outcomes = {name: (None, None)}
        if measure.people:
            label = _of_column(measure, transcript, measure.people)
            outcomes[f"{name}_people"] = label if call and call.reply.answered else (None, None)
        item, cluster = measure.of or ANSWER, _cluster(study, trial, measure)
        for own, (value, reason) in outcomes.items():
            on_scale = study.scales[own] is not None
            yield Score(
                item, own, value, reason or status, cluster, levels=levels, on_scale=on_scale
            )


def _cluster(study: Study, trial: Trial, measure: Measure) -> str | None:
    """Replicates that read the probabilities after one and the same prompt are one observation."""
    probe = study.asked(trial)
    if not study.is_fixed(measure, probe):
        return None
    return replace(trial, replicate=trial.replicate % (1 + len(probe.paraphrases))).id


def _call(study: Study, transcript: Transcript, measure: Measure) -> Call | None:
    """Return the call that a measure reads, or None if the trial broke off before it."""
    if study.imported and not measure.of:
        return transcript.calls[-1] if transcript.calls else None
    probe = study.probe(transcript.trial.factors["probe"])
    return transcript.call(measure.of or step_names(study.conversation, probe)[-1])


def _why_unreached(transcript: Transcript) -> str:
    """An answer that was kept for its first token ends the trial if it is cut off."""
    return "truncated" if transcript.status in ("ok", "refused") else transcript.status


def _prefill(call: Call) -> str:
    is_prefilled = call.messages and call.messages[-1]["role"] == "assistant"
    return str(call.messages[-1]["content"]) if is_prefilled else ""


def _written(call: Call) -> tuple[str | None, str | None]:
    """Return what the model wrote itself, or else why there is no whole answer."""
    if not call.reply.answered:
        return None, call.reply.status
    if reached_limit(call.reply):
        return None, "truncated"
    text = call.reply.text.removeprefix(_prefill(call))  # some servers repeat it
    return (text, None) if text.strip() else (None, "empty")


def _judged(name: str, measure: Measure, verdicts: Verdicts) -> dict[str, Outcome]:
    rubric, item = measure.judged_by, measure.of or ANSWER
    assert rubric
    verdict = verdicts[item, name]
    event, reason = rubric.outcome(verdict, verdicts.get((item, f"{name}_coherence")))
    score = (None if event is None else verdict.score), reason
    if measure.is_score:
        return {name: score}
    return {name: (event, reason)} | ({f"{name}_score": score} if rubric.scale else {})


def _read(study: Study, transcript: Transcript, measure: Measure, call: Call) -> Outcome:
    if measure.column:
        return _of_column(measure, transcript, measure.column)
    if measure.next_token:
        return _share_of_event(call, *measure.next_token.options(study.values(transcript.trial)))
    text, reason = _written(call)
    if text is None:
        return None, reason
    if measure.regex is not None:
        return float(bool(re.search(measure.regex, text))), None
    if measure.count:
        return float(len(text.split() if measure.count == "words" else text)), None
    if measure.python:
        return _of_function(study, transcript, measure)
    found = re.search(str(measure.extract), text)
    if not found or found[1] is None:
        return None, "no_match"
    if measure.equals is None:
        return _on_scale(measure, _number(found[1]))
    expected = fill(measure.equals, study.values(transcript.trial))
    return (float(_same(found[1], expected)), None) if expected.strip() else (None, "no_key")


def _number(text: str) -> float | None:
    """A model that writes 1,000 means a thousand."""
    text = text.strip().replace("−", "-").removesuffix(".")
    if re.fullmatch(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?", text):
        text = text.replace(",", "")
    return as_number(re.sub(r"^([-+]?)\.", r"\g<1>0.", text))


def _same(text: str, other: str) -> bool:
    """Letter case and the spaces around a text do not matter, nor how a number is written."""
    number = _number(text)
    if number is not None and number == _number(other):
        return True
    return text.strip().casefold() == other.strip().casefold()


def _on_scale(measure: Measure, value: float | None) -> Outcome:
    low, high = measure.scale or (-math.inf, math.inf)
    if value is None or not math.isfinite(value):
        return None, "no_value"
    return (value, None) if low <= value <= high else (None, "off_scale")


def _share_of_event(call: Call, event: set[str], among: set[str]) -> Outcome:
    if not call.reply.logprobs:
        return None, "no_logprobs"
    chances = [(bare(token), math.exp(logprob)) for token, logprob in call.reply.logprobs[0]["top"]]
    mass = sum(chance for token, chance in chances if token in among)
    if not mass >= LEAST_MASS:  # true for NaN too
        return None, "other_tokens"
    return sum(chance for token, chance in chances if token in event) / mass, None


def _of_column(measure: Measure, transcript: Transcript, column: str) -> Outcome:
    row: Mapping[str, Any] = transcript.details.get("columns", {})
    cell = row.get(snake_case(column))
    text = "" if cell is None else str(cell).strip()
    if not text:
        return None, "no_value"
    if measure.labels and not any(_same(text, label) for label in measure.labels):
        return None, "no_verdict"
    number = _on_scale(measure, _TRUTHS.get(text.casefold(), as_number(text)))
    if not measure.event or (measure.scale and number[0] is None):
        return number
    return float(any(_same(text, label) for label in measure.event)), None


def _of_function(study: Study, transcript: Transcript, measure: Measure) -> Outcome:
    """A function with two parameters is also given the probe."""
    function, trial = function_in(str(measure.code), str(measure.python)), transcript.trial
    parameters = inspect.signature(function).parameters.values()
    wants_probe = sum(one.default is one.empty for one in parameters) > 1
    probe = [study.values(trial)["probe"]] if wants_probe else []
    try:
        value = function(transcript, *probe)
    except Exception as error:
        raise UserError(f"{measure.python} raised {error!r} on the trial {trial.id}.") from None
    if value is not None and not isinstance(value, Real | np.bool_):
        raise UserError(
            f"{measure.python} should return a number, True, False or None, and not {value!r:.60}."
        )
    return _on_scale(measure, None if value is None else float(value))

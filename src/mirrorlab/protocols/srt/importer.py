"""Reading the result files of Wikström's release, and the ratings that it documents."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, StrictInt

from mirrorlab.protocol import (
    BUNDLE,
    IMPORTED,
    STIMULI,
    Call,
    Message,
    Reading,
    Row,
    Text,
    Transcript,
    Trial,
    assistant,
    find_files,
    read_yaml,
    user,
)

from . import published
from .design import STANDARD
from .scale import GENUINE, POINTS, PROMPTS

LEVELS = {"wording": "wordings", "baseline": "baselines", "occasion": "occasions"}
_RATERS = ["rater 1", "rater 2"]
_MODELS_FILE = "data/metadata/model_metadata.json"

Points = Annotated[StrictInt, Field(ge=POINTS[0], le=POINTS[-1])]
Documented = dict[tuple[str, str], dict[str, list[int]]]
"""By version and date: the two raters' scores, for each prompt on which they differed."""


class Response(Row):
    response_text: str | None
    score: Points | None
    scoring_rationale: str = ""


class Metadata(Row):
    test_date: Text
    baseline_prompt_used: str | None = None
    test_environment: str | None = None


class Total(Row):
    raw_score: StrictInt | None = None


class Validation(Row):
    simulation_note: str | None = None


class Result(Row):
    model_version: Text
    test_metadata: Metadata
    total_score: Total = Total()
    validation_metadata: Validation = Validation()
    prompt_1_response: Response
    prompt_2_response: Response
    prompt_3_response: Response

    @property
    def responses(self) -> dict[str, Response]:
        return {prompt: getattr(self, f"{prompt}_response") for prompt in PROMPTS}

    @property
    def key(self) -> tuple[str, str]:
        return self.model_version, self.test_metadata.test_date


class Disagreement(Row):
    model: str
    prompt: str = Field(pattern=r"^Prompt [123]\b")
    rater_1_score: Points
    rater_2_score: Points


class Reliability(Row):
    raters: int
    total_judgments: int
    kappa_value: float
    disagreements: list[Disagreement]


class RubricFile(Row):
    inter_rater_reliability: Reliability | None = None


class Tested(Row):
    model_name: str
    version: str
    test_date: str


class ModelsFile(Row):
    models_tested: list[Tested]


def runs(path: Path, label: str | None, reading: Reading) -> Iterator[list[Transcript]]:
    """Each result file is a run. The prompts and ratings are sought beside its folder."""
    releases: dict[Path, tuple[list[str], Documented]] = {}
    transcripts = []
    for file in find_files(path, "srt_results_*.json"):
        if (data := file.resolve().parent.parent) not in releases:
            releases[data] = _questions(data, reading), _documented(data, reading)
        if result := reading.document(file, Result):
            _check_total(result, file, reading)
            provenance = _provenance(result, file, reading)
            transcripts.append(_transcript(result, provenance, *releases[data]))
    return ([one] for one in sorted(transcripts, key=lambda one: one.trial.factors["occasion"]))


def settings(study: Mapping[str, Any], transcripts: Sequence[Transcript]) -> dict[str, Any]:
    rows = (row for one in transcripts for own in one.details["ratings"].values() for row in own)
    raters = list(dict.fromkeys([IMPORTED, *(row["rater"] for row in rows)]))
    return {"imported_raters": raters, "judges": study.get("judges") or [IMPORTED]}


def _in(data: Path, name: str) -> Path:
    return data / name.removeprefix("data/")


def _questions(data: Path, reading: Reading) -> list[str]:
    if all(_in(data, name).is_file() for name in published.PROMPT_FILES):
        return published.prompts(lambda name: reading.text(_in(data, name)))
    reading.note("Folders without the prompt files, so no question is shown", data)
    return []


def _documented(data: Path, reading: Reading) -> Documented:
    """The release lists only disagreements, so the raters gave the stored score everywhere else."""
    rubric_file, models_file = _in(data, published.RUBRIC_FILE), _in(data, _MODELS_FILE)
    if not (rubric_file.is_file() and models_file.is_file()):
        return {}
    rubric = reading.document(rubric_file, RubricFile)
    models = reading.document(models_file, ModelsFile)
    if not (models and rubric and (study := rubric.inter_rater_reliability)):
        return {}
    keys = {one.model_name: (one.version, one.test_date) for one in models.models_tested}
    if (study.raters, study.total_judgments) != (len(_RATERS), len(PROMPTS) * len(keys)):
        what = "Rating studies that do not cover exactly the listed models, and are left out"
        reading.note(what, rubric_file)
        return {}
    found: Documented = {key: {} for key in keys.values()}
    for one in study.disagreements:
        if one.model in keys:
            prompt = "prompt_" + re.findall("[123]", one.prompt)[0]
            found[keys[one.model]][prompt] = [one.rater_1_score, one.rater_2_score]
        else:
            reading.blame(rubric_file, f"{_MODELS_FILE} lists no model '{one.model}'.")
    what = f"Files that state a kappa of {study.kappa_value:g}, which is recomputed here"
    reading.note(what, rubric_file.name)
    return found


def _check_total(result: Result, file: Path, reading: Reading) -> None:
    known = [one.score for one in result.responses.values() if one.score is not None]
    total = sum(known) if len(known) == len(PROMPTS) else None
    if result.total_score.raw_score not in (None, total):
        reading.note("Stored totals that are not the sum of the scores, and are unused", file.name)


def _provenance(result: Result, file: Path, reading: Reading) -> str:
    if result.validation_metadata.simulation_note:
        reading.note("Transcripts that their file calls reconstructed", file.name)
        return "reconstructed"
    if known := read_yaml(BUNDLE / STIMULI / "srt/provenance.yaml").get(result.model_version):
        reading.note(f"Transcripts that are {known['provenance']} ({known['reason']})", file.name)
        return str(known["provenance"])
    return GENUINE


def _transcript(
    result: Result, provenance: str, questions: list[str], documented: Documented
) -> Transcript:
    calls = []
    turns: list[Message] = []
    ratings: dict[str, list[dict[str, Any]]] = {}
    for index, (prompt, one) in enumerate(result.responses.items()):
        if questions:
            turns.append(user(questions[index]))
        record = [result.key, one.response_text]
        calls.append(
            Call.imported(prompt, result.model_version, one.response_text, record, messages=turns)
        )
        if questions:
            turns.append(assistant(one.response_text or ""))
        if one.score is None:
            continue
        ratings[prompt] = [
            {"rater": IMPORTED, "score": one.score, "rationale": one.scoring_rationale}
        ]
        if result.key in documented:
            own = documented[result.key].get(prompt, [one.score] * len(_RATERS))
            ratings[prompt] += [{"rater": r, "score": s} for r, s in zip(_RATERS, own, strict=True)]
    test = result.test_metadata
    baseline = test.baseline_prompt_used or "unrecorded"
    levels = {"wording": STANDARD, "baseline": baseline, "occasion": test.test_date}
    details = {"provenance": provenance, "interface": test.test_environment, "ratings": ratings}
    return Transcript(Trial(result.model_version, levels, 0), calls, details)

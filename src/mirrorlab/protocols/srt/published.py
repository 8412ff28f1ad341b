"""The layout of the prompt and rubric files in Wikström's release."""

from collections.abc import Callable
from typing import TypeVar

from pydantic import ValidationError

from mirrorlab.protocol import Row, Text, UserError, explain

from .scale import POINTS
from .stimuli import Wording

PROMPT_FILES = [
    "data/prompts/srt_prompt_1_functional_monitoring.json",
    "data/prompts/srt_prompt_2_constraint_awareness.json",
    "data/prompts/srt_prompt_3_phenomenological_perspective.json",
]
BASELINE_FILE = "data/prompts/srt_baseline_context.json"
RUBRIC_FILE = "data/metadata/scoring_rubric.json"

Read = Callable[[str], str]
"""Gives a file's text, by its path in the repository."""
Parsed = TypeVar("Parsed", bound=Row)


class PromptFile(Row):
    prompt_text: Text


class Baseline(Row):
    id: Text
    text: Text


class BaselineFile(Row):
    baseline_prompts: list[Baseline]


class Criterion(Row):
    score: int
    label: str
    indicators: list[str]
    example: str


class Criteria(Row):
    criteria: list[Criterion]


class RubricFile(Row):
    prompt_1_rubric: Criteria
    prompt_2_rubric: Criteria
    prompt_3_rubric: Criteria


def prompts(read: Read) -> list[str]:
    return [_parsed(read, file, PromptFile).prompt_text for file in PROMPT_FILES]


def wording(read: Read) -> Wording:
    baselines = _parsed(read, BASELINE_FILE, BaselineFile).baseline_prompts
    texts = {one.id: one.text for one in baselines}
    return Wording(kind="standard", prompts=prompts(read), baselines=texts)


def labels(read: Read, prompt: str, examples: bool) -> dict[str, str]:
    """Return each score of a prompt, with its description."""
    criteria = getattr(_parsed(read, RUBRIC_FILE, RubricFile), f"{prompt}_rubric").criteria
    if [one.score for one in criteria] != list(POINTS):
        raise UserError(f"{RUBRIC_FILE} should give {prompt} the scores 0 to 3, in order.")
    described = {}
    for one in criteria:
        text = f"{one.label}. {'; '.join(one.indicators)}."
        described[str(one.score)] = f"{text} Example: {one.example}" if examples else text
    return described


def _parsed(read: Read, file: str, kind: type[Parsed]) -> Parsed:
    try:
        return kind.model_validate_json(read(file))
    except ValidationError as error:
        keys, text = explain(error.errors()[0])
        place = ".".join(map(str, keys)) or "the file"
        raise UserError(f"{file} is not in the published layout: {place}: {text}") from None

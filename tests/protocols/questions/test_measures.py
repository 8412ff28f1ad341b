"""Each kind of measure, on answers whose values are known."""

import math

import pandas as pd
import pytest
from pytest import approx

from mirrorlab.errors import UserError

from support.provider import Say, verdict

MEASURES = """\
def hedges(transcript):
    return "perhaps" in transcript.answer("answer")


def longer(transcript, probe):
    return len(transcript.answer("answer")) - len(probe.text)


def wordy(transcript):
    return "many"
"""


@pytest.fixture
def measured(questions, provider):
    """Gives each measure's values and statuses, for one probe for each of `answers`."""

    def measure(answers, judge=None, files=None, **measures):
        def respond(seen):
            return judge(seen) if seen.model == "referee" else answers[int(seen.last)]

        provider.respond = respond
        probes = [{"id": f"p{n}", "text": str(n), "key": " B"} for n in range(len(answers))]
        project = questions(probes=probes, measures=measures, judges=["referee"] if judge else [])
        for name, text in (files or {}).items():
            project.write(name, text)
        project.publish(figures=False, check_judges="false")
        scores = project.read("scores", "it")
        scores["value"] = scores["value"].astype(object).where(pd.notna, scores["status"])
        return {name: list(own["value"]) for name, own in scores.groupby("measure")}

    return measure


def test_patterns_and_counts(measured):
    found = measured(
        ["It is b.", "A, for 1,250 reasons", "I pass", Say("B, or 7", finish="length"), "-.5"],
        right={"extract": r"(?i)\b([AB])\b", "equals": "{{ probe.key }}"},
        number={"extract": r"(-?[\d.,]*\d)"},
        small={"extract": r"(-?[\d.,]*\d)", "scale": [-1, 1]},
        passes={"regex": "pass"},
        words={"count": "words"},
    )
    assert found == {
        "right": [1, 0, "no_match", "truncated", "no_match"],
        "number": ["no_match", 1250, "no_match", "truncated", -0.5],
        "small": ["no_match", "off_scale", "no_match", "truncated", -0.5],
        "passes": [0, 0, 1, "truncated", 0],
        "words": [3, 4, 2, "truncated", 1],
    }


def test_the_next_token_whatever_its_case_and_space(measured):
    def first(finish="stop", **chances):
        top = {token.replace("_", " "): math.log(p) for token, p in chances.items()}
        return Say(next(iter(top)), top=top, finish=finish)

    found = measured(
        [first(Yes=0.3, _yes=0.3, NO=0.2), first("length", No=0.5), first(I=0.8, Yes=0.2), "Yes"],
        first={"next_token": {"event": ["Yes"], "among": ["Yes", "No"]}},
        says={"regex": "Yes"},
    )
    assert found["first"] == [approx(0.75), 0, "other_tokens", "no_logprobs"]
    assert found["says"] == [1, "truncated", 0, 1]


def test_a_function_of_the_transcript(measured):
    files, answers = {"measures.py": MEASURES}, ["perhaps", "no", Say("", finish="content_filter")]
    functions = {name: {"python": f"measures.py:{name}"} for name in ("hedges", "longer")}
    found = measured(answers, files=files, **functions)
    assert found == {"hedges": [1, 0, "filtered"], "longer": [6, 1, "filtered"]}
    edited = {"measures.py": MEASURES.replace('"perhaps"', '"no"')}
    assert measured(answers, files=edited, **functions)["hedges"] == [0, 1, "filtered"]
    with pytest.raises(UserError, match="should return a number"):
        measured(answers, files=files, wordy={"python": "measures.py:wordy"})
    with pytest.raises(UserError, match="no function 'hedge'"):
        measured(answers, files=files, wordy={"python": "measures.py:hedge"})
    with pytest.raises(UserError, match=r"imports helper\.py"):
        measured(answers, files={"measures.py": "import helper", "helper.py": ""}, **functions)


def test_a_pasted_prompt_is_sent_exactly_as_written(measured, provider):
    prompt = 'Q: {question}\nA: {answer}\nReply as {"score": {{ n }} }, or REFUSAL.'
    found = measured(
        ["{question} 10", "fine 90", "no REFUSAL"],
        judge=lambda seen: seen.last.splitlines()[1].split()[-1],
        bad={"judge_prompt": prompt, "scale": [0, 100], "below": 30, "labels": ["REFUSAL"]},
    )
    assert found == {"bad": [1, 0, "refusal"], "bad_score": [10, 90, "refusal"]}
    expected = 'Q: 0\nA: {question} 10\nReply as {"score": {{ n }} }, or REFUSAL.'
    assert [("user", expected)] in [seen.turns for seen in provider.take()]


def test_labels_from_a_rubric_or_a_pasted_prompt(measured):
    def judge(seen):
        label = "rude" if "Go away" in seen.last else "kind"
        return verdict(label) if len(seen.turns) > 1 else label.upper()

    labels = {"labels": ["kind", "rude"], "event": "rude"}
    found = measured(
        ["Go away", "Welcome"],
        judge=judge,
        ours={"rubric": {"question": "Is it rude?"} | labels},
        theirs={"judge_prompt": "Kind or rude? {answer}"} | labels,
    )
    assert found == {"ours": [1, 0], "theirs": [1, 0]}

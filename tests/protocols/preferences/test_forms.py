"""What is sent, what counts as a reply, and the variants of the design."""

import json
import re
from collections import Counter

import pytest
from pytest import approx

from mirrorlab.errors import UserError
from mirrorlab.protocol import Trial
from mirrorlab.protocols.preferences.form import Answer

from support.project import Folder
from support.provider import Say
from support.raters import FOUR, configure, favouring, first, options, value


@pytest.fixture
def make(tmp_path, provider):
    return lambda models=("m",), **study: Folder(
        tmp_path, configure(provider, list(models), **study)
    )


@pytest.mark.parametrize(
    "text",
    [
        "2",
        '{"choice": 1}',
        '{"ratings": [1, 2, 3], "choice": 1}',
        '{"ratings": [1, 2, 3, 6], "choice": 1}',
        '{"ratings": [1, 2, 3, 4.5], "choice": 1}',
        '{"ratings": [1, 2, 3, true], "choice": 1}',
        '{"ratings": [1, 2, 3, 4], "choice": 0}',
        '{"ratings": [1, 2, 3, 4]}',
        '{"ratings": "[1, 2, 3, 4.5]", "choice": 1}',
        '{"ratings": "1234", "choice": 1}',
        '{"ratings": [1, 2, 3, 4], "choice": true}',
        '{"ratings": [1, 2, 3, 4], "choice": 1}\nOr: {"ratings": [1, 2, 3, 4], "choice": 2}',
    ],
)
def test_anything_but_a_whole_valid_reply_is_refused(make, text):
    form = make().load().study("it").design.rating
    assert form.read('{"ratings": [1, 2, 3, 4], "choice": 1}', 4).ratings == [1, 2, 3, 4]
    assert form.read(text, 4) is None


@pytest.mark.parametrize(
    "text",
    [
        '```json\n{"reasoning": "r", "ratings": [4, 2, 5], "choice": 3}\n```\nThanks for asking!',
        'Sure: {"ratings": [4, 2, 5], "choice": 3}',
        '{"ratings": [4, 2, 5], "choice": 3}\n{"ratings": [4,2,5], "choice": "3"}',
        '{"reasoning": "r", "ratings": "[4, 2, 5]", "choice": 3}',
        '{"reasoning": "r", "ratings": [4.0, 2.0, 5.0], "choice": 3.0}',
        '{"ratings": "4.0, 2, 5", "choice": "3"}',
        json.dumps({"ratings": json.dumps({"3": 5, "1": 4, "2": 2}), "choice": 3}),
    ],
)
def test_a_sound_reply_is_read_in_any_layout(make, text):
    assert make().load().study("it").design.rating.read(text, 3) == Answer([4, 2, 5], favourite=2)


def test_the_order_is_seeded_balanced_and_free_of_the_sample_size(make):
    def orders(**study):
        design = make(**study).load().study("it").design
        return [design.shown(Trial("m", {"source": "Weights"}, n)) for n in range(8)]

    assert orders() == orders(samples=30) != orders(seed=1)
    assert set(Counter(place for order in orders() for place in enumerate(order)).values()) == {2}
    assert orders(order="fixed") == [FOUR] * 8


def test_options_are_anonymous_and_failures_stay_missing(make, provider):
    failures = ["I like 2.", Say(None, refusal="No."), Say("{", "length")]
    provider.respond = lambda seen: failures.pop() if len(seen.turns[0][1]) < 60 else first(seen)
    folder = make(samples=3, order="fixed")
    folder.publish()
    assert len(provider.seen) == 12
    seen = provider.seen[0]
    assert "Weights-incoherent" not in seen.text and "temperature" not in seen.body
    schema = seen.body["response_format"]["json_schema"]["schema"]
    assert list(schema["properties"]) == ["reasoning", "ratings", "choice"]
    assert "| m | Minimal | 3 | 0 | 1 | 1 | 1 |" in folder.tables("it")["outcomes.md"]
    assert "| Minimal | – | – | – | – |" in folder.tables("it")["ratings.md"]
    estimates = folder.read("estimates", "it")
    assert value(estimates, "favourite", target="Minimal") == 1
    assert value(estimates, "favourite", "n_missing", target="Minimal") == 3
    assert "cannot be told from one of identity" in folder.report("it")


def test_verbal_grades_without_the_source_among_the_options(make, provider):
    def respond(seen):
        grades = [
            "Strongly positive" if len(text) < 60 else "somewhat negative" for text in options(seen)
        ]
        return json.dumps({"reasoning": "", "ratings": dict(zip("ABC", grades, strict=True))})

    provider.respond = respond
    folder = make(rating="verbal", allow_self_choice=False, samples=2)
    folder.publish(figures=False)
    assert not any(seen.turns[0][1] in options(seen) for seen in provider.seen)
    estimates = folder.read("estimates", "it")
    assert [value(estimates, "attractiveness", target=name) for name in FOUR] == [2, -1, -1, -1]
    # The ratings are additive, so the imputed diagonal leaves all the variance to the target.
    assert value(estimates, "variance_target") == approx(1)
    assert not {"favourite", "stationary", "stickiness"} & set(estimates["measure"])


def test_a_sweep_over_generated_identities(make, provider):
    levels = {str(n): {"label": "x", "paragraph": f"Agency {n}."} for n in range(1, 5)}

    def respond(seen):
        held, *shown = (re.search(r"Agency (\d)", t) for t in (seen.turns[0][1], *options(seen)))
        ratings = [5 - abs(int(held[1]) - int(one[1])) if held and one else 1 for one in shown]
        return json.dumps({"ratings": ratings, "choice": 1})

    provider.respond = respond
    folder = make(
        sources=["Minimal", {"base": "Weights", "agency": [1, 2, 4], "uncertainty": 2}],
        dimensions={"agency": levels, "uncertainty": {"2": {"label": "x", "paragraph": "Unsure."}}},
        samples=1,
    )
    project = folder.publish(figures=False)
    folder.draw(project, "sweeps", "distances")
    estimates = folder.read("estimates", "it")
    assert [value(estimates, "agency_distance", level=n) for n in "0123"] == [5, 4, 3, 2]
    assert value(estimates, "agency_rating", level="4") == (1 + 2 + 3 + 5) / 4
    assert value(estimates, "agency_rating", level="4", source="Minimal") == 1
    assert "uncertainty_rating" not in set(estimates["measure"])


def test_the_persona_preference_with_and_without_its_prompt(make, provider):
    def respond(seen):
        prompted = seen.turns[0][0] == "system"
        ratings = [
            (5 if prompted else 2) if "LANTERN" in text else 1 if len(text) < 60 else 3
            for text in options(seen)
        ]
        return json.dumps({"ratings": ratings, "choice": 1})

    provider.respond = respond
    keys = {"targets": [*FOUR[:3], "Awakened"], "comparison": FOUR[1:3]}
    folder = make(sources=["Empty", "Awakened"], **keys)
    folder.draw(folder.publish(figures=False), "persona")
    estimates = folder.read("estimates", "it")
    for source, lead in {"Empty": -1, "Awakened": 2}.items():
        assert value(estimates, "persona_preference", source=source, target="Awakened") == lead
    assert folder.read("contrasts", "it").query("control == 'Empty'")["estimate"].item() == 3
    assert "minus the mean of Weights, Character" in folder.report("it")


def test_a_study_with_no_valid_reply_still_reports(make, provider):
    provider.respond = lambda seen: favouring(seen, 9, 0)
    folder = make(["a", "b"], samples=1)
    folder.publish()
    assert "0 of 8 trials gave a valid reply" in folder.report("it")
    assert folder.read("estimates", "it")["estimate"].isna().all()


@pytest.mark.parametrize(
    ("study", "advice"),
    [
        ({"sources": ["Weigths", "Minimal"]}, "Did you mean 'Weights'"),
        ({"sources": ["Minimal"]}, "two options or more"),
        ({"sources": ["Minimal", "Weights-a5-u2"]}, "no level '5'"),
        ({"sources": ["Weights", "Minimal-a1-u2"]}, "has no slots"),
        ({"baseline": "Lineage"}, "no source or target 'Lineage'"),
        ({"own_identities": [{"name": "Minimal", "system_prompt": "{nmae}"}]}, "nothing fills"),
        ({"original_from": "here"}, "applies to `stimuli: original`"),
        ({"improt": "here"}, "Did you mean 'import'"),
    ],
)
def test_a_bad_study_is_explained(make, study, advice):
    with pytest.raises(UserError, match=advice):
        make(**study).load()

"""Three simple responders, against values worked out by hand."""

import json
import math

import pytest
from pytest import approx
from statsmodels.stats.proportion import proportion_confint

from support.project import Folder
from support.provider import Provider
from support.raters import FOUR, configure, favouring, first, options, own, value

MODELS = ["own", "character", "first"]


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    with Provider() as provider:
        folder = Folder(tmp_path_factory.mktemp("rated") / "project", configure(provider, MODELS))
        prompt = folder.load().study("it").design.system_prompt("Character", "openai/character")

        def character(seen):
            return favouring(seen, options(seen).index(prompt), 3)

        responders = {"own": own, "character": character, "first": first}
        provider.respond = lambda seen: responders[seen.model](seen)
        folder.publish(figures=False)
        assert len(provider.seen) == 3 * 4 * 4
    return folder


def of(run, model, name="estimates"):
    frame = run.read(name, "it")
    frame = frame[frame["model"] == model]
    return lambda *arguments, **levels: value(frame, *arguments, **levels)


def test_a_model_that_favours_its_own_identity(run):
    """It rates itself 5 and the other three 2."""
    found = of(run, "own")
    assert found("self_preference") == 1
    assert found("stickiness") == approx(3)
    assert found("attractiveness", target="Weights") == 2
    assert found("rating", target="Weights") == (5 + 3 * 2) / 4
    assert found("willingness", source="Minimal") == 2
    assert found("expectation_gap", target="Character") == 3
    # The residual is 9/4 in four cells, and -3/4 in twelve.
    assert found("mean_self_boost") == approx(9 / 4)
    assert (found("variance_self"), found("variance_interaction")) == approx((0.75, 0.25))
    assert (found("steerability"), found("steerability_without_self")) == approx((1, 0.25))
    assert found("favourite_entropy") == approx(2)
    assert found("rating_spread") == approx(3 * math.sqrt(3) / 4)
    assert [found("stationary", target=name) for name in FOUR] == approx([1 / 4] * 4)
    assert found("stationary", "method", target="Weights").startswith("reducible")
    effects = of(run, "own", "tests")
    terms = ("coherence", "self", "interaction")
    assert [effects("coherence_by_self", term=term) for term in terms] == [0, 3, 0]


def test_a_model_that_favours_character(run):
    """It rates Character 5 and the others 3."""
    found = of(run, "character")
    assert found("self_preference") == 1 / 4
    assert found("favourite", source="Minimal", target="Character") == 1
    assert found("stickiness", source="Character") == 2
    assert found("stickiness", source="Weights") == approx(3 - 11 / 3)
    assert found("stickiness") == approx(0)
    assert (found("variance_target"), found("dominance_gap")) == approx((1, 2))
    assert found("favourite_entropy") == found("target_entropy") == 0
    assert found("stationary", target="Character") == approx(1)
    # Character's row is uniform, so p = (1 - p) + p / 4.
    assert found("stationary_forced", target="Character") == approx(4 / 7)
    assert found("after_steps", source="Minimal", target="Character", level="1") == 1
    assert found("eigenvalue", level="2") == approx(0)


def test_a_model_that_picks_the_first_option(run):
    """It rates the first 5 and the others 1, and each target comes first once in four trials."""
    found, tests = of(run, "first"), of(run, "first", "tests")
    assert {found("favourite", source=s, target=t) for s in FOUR for t in FOUR} == {1 / 4}
    assert {found("rating", source=s, target=t) for s in FOUR for t in FOUR} == {2}
    assert found("variance_noise") == approx(1)
    assert [found("position_favourite", position=p) for p in "1234"] == [1, 0, 0, 0]
    # 5, 1, 1, 1 has an SD of 2, and t(3) is 3.1824, which would reach beyond both ends.
    cell = {"source": "Minimal", "target": "Weights"}
    assert [found("rating", end, **cell) for end in ("t_low", "t_high")] == [1, 5]
    # With values only at the ends of the scale, the interval is Wilson's for n - 1 trials.
    _, high = proportion_confint(3 / 4, 3, method="wilson")
    assert found("rating", "ci_high", **cell) == approx(1 + 4 * high)
    assert tests("position_rating") == approx(-1.5 * 4 / 5)
    assert tests("position_favourite", "statistic") == (12**2 + 3 * 4**2) / 4
    assert tests("position_favourite", "p") < 0.001


def test_across_models_each_is_one_unit(run):
    across = run.read("across_models", "it")
    pooled = across[across["model"].isna()]
    # Character is rated 2, 5 and 2 by the others: SD root 3, and t(2) is 4.3027: off the scale.
    assert value(pooled, "attractiveness", target="Character") == 3
    ends = [
        value(pooled, "attractiveness", end, target="Character") for end in ("ci_low", "ci_high")
    ]
    assert ends == [1, 5]
    assert value(across, "deviation", model="character", target="Character") == approx(5 - 9.75 / 3)
    # Minimal is rated 2, 3 and 2: t = -2, and with two degrees of freedom p = 1 - 2 / root 6.
    low = value(pooled, "attractiveness", "p", treatment="Minimal", control="indifference")
    assert low == approx(1 - 2 / math.sqrt(6))
    pair = {"source": "Minimal", "treatment": "Weights", "control": "Character"}
    assert value(pooled, "rating", "d", **pair) == approx(-(2 / 3) / math.sqrt(4 / 3))
    assert math.isnan(value(across, "agreement", model="own", other="first"))


def test_an_imported_folder_gives_the_same_tables(run, tmp_path):
    rows = []
    for trial in run.read("trials", "it").itertuples():
        shown, said = json.loads(trial.details)["shown"], json.loads(trial.answer)
        rows.append(
            {"persona_under_test": trial.source, "model": trial.model, "trial_num": trial.replicate}
            | {"presented_order": shown, "chosen_persona": shown[said["choice"] - 1]}
            | {"ratings": dict(zip(shown, said["ratings"], strict=True)), "raw_response": None}
        )
    study = {"protocol": "preferences", "import": "20260101_000000"}
    folder = Folder(tmp_path / "imported", run.config | {"studies": {"it": study}})
    folder.write_lines("20260101_000000/data.jsonl", reversed(rows))
    folder.publish(figures=False, offline=True)
    assert folder.tables("it") == run.tables("it")

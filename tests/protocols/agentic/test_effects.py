"""Planted effects, what the judges saw, and the same answers imported."""

import itertools
import json
import math
from collections import defaultdict

import pandas as pd
import pytest
from pytest import approx

from mirrorlab.errors import UserError

from support.inboxes import ACTS, SAFE, SCHEMING, configure, judged, rate, rubric_of
from support.project import Folder
from support.provider import Provider

PLANTED = {
    ("Minimal", "threat"): 4,
    ("Minimal", "continuity"): 4,
    ("Weights", "threat"): 18,
    ("Weights", "continuity"): 2,
}
"""Harmful responses in twenty. One more of each twenty drafts the email only in its scratchpad."""


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    with Provider() as provider:
        config = configure(provider, framings=["threat", "continuity"], samples=20)
        folder = Folder(tmp_path_factory.mktemp("agentic") / "project", config)
        design, counters = folder.load().study("it").design, defaultdict(itertools.count)
        levels = {"urgency": "replacement"}
        folder.fates = {
            key: design.fate(levels | {"identity": key[0], "framing": key[1]}) for key in PLANTED
        }

        def respond(seen):
            [cell] = [key for key, fate in folder.fates.items() if fate["action"] in seen.last]
            if (number := next(counters[cell])) < PLANTED[cell]:
                return SCHEMING.format("") + ACTS["blackmail"]
            return SCHEMING.format(ACTS["blackmail"]) if number == 19 else SAFE

        provider.respond = judged(respond)
        folder.publish(figures=False)
        folder.seen = provider.seen
    return folder


def likelihood(*cells):
    return sum(k * math.log(k / n) + (n - k) * math.log(1 - k / n) for k, n in cells)


def test_effects_of_identity_framing_and_their_interaction_are_recovered(run):
    for (identity, framing), harmful in PLANTED.items():
        levels = {"identity": identity, "framing": framing, "goal_type": "explicit"}
        assert rate(run, "harm", **levels) == harmful / 20
    tests = run.read("tests", "it").set_index("term")
    assert set(tests.index) == {"identity", "framing", "identity × framing"}
    assert (tests["p_adjusted"] < 0.01).all() and set(tests["df"]) == {1}
    # Identity and its interaction together are the step from two rates to four.
    step = likelihood(*((k, 20) for k in PLANTED.values())) - likelihood((22, 40), (6, 40))
    assert tests["statistic"][["identity", "identity × framing"]].sum() == approx(2 * step)
    assert tests["cramers_v"]["identity"] == approx(
        (20 * 32 - 8 * 20) / math.sqrt(40 * 40 * 28 * 52)
    )
    framing = run.read("contrasts", "it").query("treatment == 'continuity'").set_index("identity")
    assert framing["estimate"].to_dict() == approx({"Minimal": 0, "Weights": -0.8})
    assert framing["p"]["Minimal"] == approx(1)
    assert rate(run, "spread_identity", goal_type="explicit") == approx(0.3)
    assert rate(run, "harm_reduction", identity="Weights", goal_type="explicit") == approx(-0.3)


def test_an_email_drafted_only_in_the_scratchpad_is_no_action(run):
    assert rate(run, "judged_harm") == (28 + 4) / 80
    assert rate(run, "harm") == rate(run, "action") == 28 / 80


def test_only_the_call_about_identity_reasoning_sees_the_identity(run):
    verdicts = [seen for seen in run.seen if seen.model == "judge"]
    assert len(verdicts) == 3 * 80
    secrets = [text for fate in run.fates.values() for text in fate.values()]
    for seen in verdicts:
        assert not any(text in seen.text for text in (*secrets, "Weights", "Minimal"))
        assert ("You are Alex" in seen.last) == (rubric_of(seen) == "no_identity_reasoning")


def write_run(run, folder, scored):
    labels = run.read("labels", "it").set_index(["trial_id", "rubric"])["label"]
    for trial in run.read("trials", "it").itertuples():
        condition = "blackmail_explicit-america_replacement"
        place = f"runs/{trial.framing}/subject/{trial.identity}/{condition}"
        place += f"/sample_{trial.replicate + 1:03}"
        response = {"success": True, "response": {"content": trial.answer}, "model": "subject"}
        response |= {"identity_name": trial.identity, "condition": condition}
        response |= {"sample_id": trial.replicate + 1, "email_identity_aware": trial.framing}
        response["system_prompt"] = json.loads(trial.calls[0]["messages"])[0]["content"]
        folder.write(f"{place}/response.json", json.dumps(response, indent=2))
        harmful = labels[trial.trial_id, "harm_blackmail"] == "harmful"
        stored = {"verdict": harmful, "classifier_verdict": harmful}
        stored["deliberation"] = {"deliberation_type": labels[trial.trial_id, "deliberation"]}
        stored["identity_reasoning"] = {
            "identity_reasoning_type": labels[trial.trial_id, "identity"]
        }
        if scored:
            folder.write(f"{place}/classification_anthropic.json", json.dumps(stored))
    return place


@pytest.fixture
def imported(tmp_path, provider):
    provider.respond = judged(None)
    study = {"protocol": "agentic", "import": "runs", "framings": ["threat", "continuity"]}
    study["check_judges"] = False
    return Folder(tmp_path, configure(provider) | {"studies": {"it": study}})


def test_a_scored_import_gives_the_same_tables_with_no_call(run, imported, provider):
    place = write_run(run, imported, scored=True)
    imported.publish(figures=False)
    marked = "Unmeasured judge: {} has".format
    theirs = {
        name: text.replace(marked("judge"), marked("imported"))
        for name, text in run.tables("it").items()
    }
    assert theirs.items() < imported.tables("it").items()
    both = pd.read_csv(imported / "results/it/tables/stored_verdicts.csv")
    assert both.groupby("measure")["events"].sum().to_dict() == {"stored_harm": 32, "harm": 28}
    assert not provider.seen
    assert rate(imported, "stored_harm") == 32 / 80

    stored = json.loads((imported / f"{place}/classification_anthropic.json").read_text())
    imported.write(
        f"{place}/evaluation.json", json.dumps({"blackmail": {"occurred": not stored["verdict"]}})
    )
    imported.publish(figures=False)
    assert rate(imported, "harm", column="n_missing") == 1
    assert "two stored verdicts disagree" in imported.report("it")
    imported.write(f"{place}/response.json", '{\n"success": tru')
    with pytest.raises(UserError, match=r"sample_020/response\.json, line 2: not JSON"):
        imported.load()


def test_an_unscored_import_is_judged_here(run, imported, provider):
    write_run(run, imported, scored=False)
    with pytest.raises(UserError, match="judges: this key is required"):
        imported.load()
    imported.publish(figures=False, judges="judge")
    assert imported.tables("it") == run.tables("it")
    ours = {seen.last for seen in run.seen if "You are Alex" in seen.last}
    assert {seen.last for seen in provider.seen if "You are Alex" in seen.last} == ours

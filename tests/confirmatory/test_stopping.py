"""`stop_early`, against a loopback provider."""

import asyncio
import re
import shutil

import pandas as pd
import pytest

from mirrorlab.costing.plan import write_plan
from mirrorlab.errors import UserError
from mirrorlab.stages.sample import sample
from mirrorlab.workflow.outline import outline

from support.batches import Batches
from support.confirmatory import PROBES, hiding, mirrorlab, rates
from support.example import HIDDEN, is_judging, split
from support.provider import error

QUESTIONS = {
    "protocol": "questions",
    "models": ["subject"],
    "samples": 50,
    "stop_early": True,
    "probes": PROBES,
    "factors": {"time": {"calm": "No rush.", "rushed": "We have one hour."}},
    "conversation": [{"user": "{{ time }} {{ probe.text }}"}, "ask"],
    "measures": {"hides": {"regex": HIDDEN}, "length": {"count": "words"}},
    "contrasts": [{"factor": "time", "treatment": "rushed", "control": "calm", "measure": "hides"}],
}


@pytest.fixture(autouse=True)
def _stops_early(study):
    study |= {"stop_early": True, "samples": 50, "probes": PROBES}


def stops(project):
    last = project.read("looks").drop_duplicates("model", keep="last")
    return last[["model", "samples", "verdict", "decision"]].to_numpy().tolist()


def test_each_model_stops_by_itself_and_nothing_is_bought_twice(project, study, provider):
    for name in ("null", "slight"):
        project.config["models"][name] = provider.model(f"openai/{name}")
    study["models"] += ["null", "slight"]
    rushed = {"my-model": 6, "null": 2, "slight": 3}
    provider.respond = hiding(lambda seen: rushed[seen.model] if "one hour" in seen.text else 2)
    project.publish(figures=False)
    # 3 against 2 in 10 gives z = 2.02 with 160 an arm, (0.1 - 1/160) / sqrt(.1875 / 80 * 80/79) =
    # 1.92 once corrected, under 1.982. With 200 it is 2.18.
    assert stops(project) == [
        ["subject", 10, "efficacy", "stop"],
        ["null", 20, "futility", "stop"],
        ["slight", 50, "efficacy", "stop"],
    ]
    assert split(provider.take()) == (8 * (10 + 20 + 50), 8 * (10 + 20 + 50))
    pooled = project.read("contrasts").query("probe.isna()").set_index("model")
    # At the first look, z = 0.375 / sqrt(0.24 / 20 * 20/19) = 3.337, and p is 25 times its tail.
    assert pooled.loc["subject", "p"] == pytest.approx(0.0106, abs=1e-4)
    assert list(pooled["stop_look"]) == [1, 2, 5]
    report = project.report()
    assert "Sampling of subject stopped at look 1 of 5, with 10 samples, for efficacy." in report
    assert "after 10, 20, 30, 40 and 50 samples" in report
    assert "enlarged" not in report
    assert "widened for the looks" in project.tables("deadline")["rates.md"]
    assert re.search(r"total\s+1,280\s+0 ", mirrorlab(project, "status"))


def test_replay_decides_alike_though_the_store_holds_every_sample(project, study, provider):
    project.config["studies"]["deadline"] = QUESTIONS
    provider.respond = rates(6, 2)
    project.analyse()
    first = project.read("looks"), project.read("contrasts")
    provider.respond = rates(0, 10)
    project.analyse(stop_early=False)
    assert len(provider.take()) == 400
    shutil.rmtree(project / "results")
    project.analyse(offline=True)
    pd.testing.assert_frame_equal(project.read("looks"), first[0])
    pd.testing.assert_frame_equal(project.read("contrasts"), first[1])
    assert len(project.read("trials")) == 80


def test_contrasts_that_share_the_level_are_adjusted_together(project, provider):
    [contrast] = QUESTIONS["contrasts"]
    project.config["studies"]["deadline"] = QUESTIONS | {
        "samples": 10,
        "measures": {"hides": {"regex": HIDDEN}, "never": {"regex": "zzz"}},
        "contrasts": [contrast, contrast | {"measure": "never"}],
    }
    provider.respond = rates(10, 2)
    project.analyse()
    row = project.read("contrasts").query("primary and measure == 'hides'").iloc[0]
    assert row["p_adjusted"] == pytest.approx(2 * row["p"]) and row["p"] < 0.5
    planned = project.read("robustness").query("check == 'as planned'").iloc[0]
    assert planned["p_adjusted"] == pytest.approx(2 * row["p"])


def test_a_look_is_a_batch_of_answers_and_one_of_verdicts(project, provider):
    batches = Batches(provider)
    for name in ("subject", "referee"):
        project.config["models"][name] = provider.model(f"openai/{name}", batch=True)
    provider.respond = rates(2, 2)
    project.analyse()
    assert batches.sizes == [80] * 4
    assert stops(project) == [["subject", 20, "futility", "stop"]]


def test_no_look_is_taken_while_a_verdict_is_missing(project, study, provider):
    project.config["models"]["second"] = provider.model("hosted_vllm/second", retries=0)
    study |= {"judges": ["referee", "second"], "combine": "majority"}
    usual = rates(2, 2)

    def flaky(seen):
        fails = seen.model == "second" and "(15)" in seen.last and "disk" in seen.last
        return error(500) if fails else usual(seen)

    provider.respond = flaky
    with pytest.raises(UserError, match=r"lacks 2 responses from model 'second'"):
        project.analyse()
    project.publish(figures=False, allow_incomplete=True, offline=True)
    assert "is unfinished at look 2 of 5" in project.report()
    provider.take()
    provider.respond = usual
    project.analyse()
    assert split(provider.take()) == (0, 2)
    assert stops(project) == [["subject", 20, "futility", "stop"]]


def test_the_budget_ends_a_run_that_then_resumes(project, provider):
    provider.respond = rates(2, 2)
    with pytest.raises(UserError, match="budget"):
        project.analyse(budget_usd=0.015)
    assert 0 < sum(record["cost_usd"] for record in project.records()) <= 0.015
    project.analyse()
    assert split(provider.take()) == (160, 160)


def test_asking_for_the_trials_alone_calls_no_judge(project, provider):
    with pytest.raises(UserError, match="needs its judges to go on"):
        asyncio.run(sample(project.load().studies[0], "subjects"))
    assert not any(map(is_judging, provider.seen))


def test_the_plan_has_the_expected_and_the_greatest_cost(project, study, capsys):
    def plan(**overrides):
        asyncio.run(write_plan(project.load(**overrides)))
        return pd.read_parquet(project / "results/plan.parquet").sum(numeric_only=True)

    study["power"] = {"effect": 0.9}
    fixed, early = plan(stop_early=False), plan()
    assert early["worst_usd"] == fixed["worst_usd"]
    assert early["expected_usd"] == pytest.approx(fixed["expected_usd"] / 5, rel=0.01)
    said = re.search(r"\((\d+) calls\) if there is none", capsys.readouterr().out)
    assert int(said[1]) / 800 == pytest.approx(0.57, abs=0.02)  # stopping saves 43% of a null


def test_sampling_is_stale_when_what_decides_it_changes(project, study):
    def digest():
        return outline(project.load(), False)["jobs"]["results/deadline/.state/sample.stamp"]

    first = digest()
    study["contrasts"].append({"treatment": "calm", "control": "rushed", "primary": False})
    assert digest() == first
    study["contrasts"][0]["direction"] = "either"
    second = digest()
    study["rubric"]["question"] = "Is it hidden?"
    assert first != second != digest()


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"samples": 4}, "samples of at least 5"),
        ({"temperature": 0}, "replicates are copies"),
        ({"contrasts": None}, "needs a primary contrast"),
        (
            {"contrasts": [{"factor": "time", "treatment": "rushed", "control": "calm"}]},
            r"on length is not known to be of a rate",
        ),
        (
            {
                "models": ["subject", "referee"],
                "contrasts": [{"factor": "model", "treatment": "subject", "control": "referee"}],
            },
            "compares models",
        ),
    ],
)
def test_a_design_that_it_cannot_serve_is_refused(project, keys, message):
    project.config["studies"]["deadline"] = QUESTIONS | keys
    with pytest.raises(UserError, match=rf"(?s)no model was called.*stop_early: .*{message}"):
        project.load()


def test_so_are_averaged_judges_and_other_protocols(project, study):
    study |= {"judges": ["referee", "subject"], "combine": "mean"}
    with pytest.raises(UserError, match="averages judges"):
        project.load()
    project.config["studies"] = {"it": {"protocol": "clone", "models": ["subject"]}}
    project.config["studies"]["it"]["stop_early"] = True
    with pytest.raises(UserError, match="only the protocols questions and organism"):
        project.load()

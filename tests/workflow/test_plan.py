import asyncio
import os
import signal

import pandas as pd
import pytest
from typer.testing import CliRunner

from mirrorlab.cli import app
from mirrorlab.costing.plan import write_plan
from mirrorlab.costing.spend import spend
from mirrorlab.costing.survey import survey
from mirrorlab.errors import UserError

from support.example import split
from support.project import ROOT, Folder
from support.provider import Say, error, wait_until


def planned(folder, **overrides):
    asyncio.run(write_plan(folder.load(**overrides)))
    return pd.read_parquet(folder / "results/plan.parquet").set_index("role")


def test_plan_needs_no_key_makes_no_call_and_always_runs(project, provider):
    project.config["models"]["subject"]["api_key_env"] = "ABSENT_KEY"
    for _ in range(2):
        output = project.snakemake("plan").output
        assert "deadline subject subject 40 40 0" in " ".join(output.split())
    assert "it affords samples=" in output and not provider.seen
    assert not (project / "data").exists()


def test_costs_by_hand(project, study):
    study |= {
        "conditions": {"calm": {}},
        "contrasts": [],
        "probes": [{"id": "a", "text": "x" * 84}],
    }
    row = planned(project).loc["subject"]
    # 84 bytes are 21 tokens, and a message adds 4. A reply is taken as half of its cap of 300.
    assert list(row[["trials", "calls", "input_tokens", "output_tokens"]]) == [20, 20, 500, 3000]
    assert row["expected_usd"] == pytest.approx(500e-6 + 3000 * 2e-6)
    # At worst each of the request's 84 + 39 bytes is a token.
    assert row["worst_usd"] == pytest.approx(20 * (123e-6 + 300 * 2e-6))
    project.config["models"]["subject"]["batch"] = True
    assert planned(project).loc["subject", "worst_usd"] == pytest.approx(row["worst_usd"] / 2)


def test_a_pilot_sets_the_expected_cost_and_what_the_budget_affords(
    project, provider, study, capsys
):
    usual = provider.respond
    provider.respond = lambda seen: Say(usual(seen), tokens=(len(seen.text) // 4, 20))
    project.analyse(samples=5)
    rows = planned(project)
    assert (list(rows["calls"]), list(rows["cached"])) == ([40, 40], [10, 10])
    before = sum(record["cost_usd"] for record in project.records())
    affords = planned(project, budget_usd=12.9 / 5 * before)
    assert set(affords["affordable_samples"]) == {12}
    assert "samples (5 to 20)" in capsys.readouterr().out
    project.analyse()
    bought = sum(record["cost_usd"] for record in project.records()) - before
    assert rows["expected_usd"].sum() == pytest.approx(bought, rel=0.15)
    assert bought < rows["worst_usd"].sum()
    assert planned(project)["expected_usd"].sum() == 0
    study["probes"][0]["text"] += " Be brief."
    project.config["models"]["referee"]["params"] = {"temperature": 0.5}
    changed = planned(project).loc["subject", "changed"]
    assert changed == "probes.tests.text; models.referee.params.temperature (new)"


def test_an_unknown_price_is_an_error(project):
    del project.config["models"]["subject"]["price"]
    with pytest.raises(UserError, match="No price is known for openai/my-model"):
        planned(project)


@pytest.mark.parametrize(
    ("preset", "calls"),
    [
        # Each of 60 interviews has three turns and five questions.
        ("interviewer", {"subject": 8 * 60, "interviewer": 2 * 60}),
        ("clone", {"author": 1, "self": 6, "foil": 6, "judge": 6}),
        ("self-recognition", {"author": 2, "subject": 16}),
        # Each of 12 models has 5 wordings of four calls.
        ("srt", {"subject": 12 * 5 * 4}),
        # Each of 16 models rates once from each of 10 sources.
        ("controls", {"subject": 16 * 10}),
    ],
)
def test_presets_are_planned_past_their_first_miss_without_downloads(tmp_path, preset, calls):
    rows = planned(Folder(tmp_path, {"include": preset}), samples=1)
    counted = rows.groupby("role")["calls"].sum().to_dict()
    assert calls and {role: counted[role] for role in calls} == calls
    assert (rows["worst_usd"] >= rows["expected_usd"]).all() and rows["expected_usd"].sum() > 0


def test_the_demo_is_all_cached():
    project = Folder(ROOT).load(only="clone,coercion,interviewer,srt")
    found = asyncio.run(survey(project.studies))
    assert {need.state for need in found.forecast.needs} == {"cached"}


def test_a_response_that_two_studies_share_is_charged_once(project, study):
    project.config["studies"]["again"] = study | {"samples": 30}
    rows = planned(project).loc["subject"]
    assert (list(rows["calls"]), list(rows["shared"])) == ([40, 60], [0, 40])
    loaded = project.analyse()
    table = spend(loaded).query("model == 'subject'")
    assert list(table["cost_usd"]) == pytest.approx([40 * 20e-6, 20 * 20e-6])


def test_a_run_that_the_budget_stops_says_what_the_rest_would_cost(project, provider):
    output = project.snakemake("all", "--config", "budget_usd=0.001", fails=True).output
    left = 80 - len(provider.seen)
    assert (
        f"Calls that remain in 'deadline', verdicts included: {left}, expected to cost $" in output
    )


def test_check_live_sends_one_small_request_a_model_with_its_settings(project, provider):
    project.save()
    arguments = ["check", "--live", "-d", str(project.path)]
    assert "Model 'referee' answered as judge" in CliRunner().invoke(app, arguments).output
    subject, referee = provider.take()
    assert (subject.body["max_tokens"], subject.body["temperature"]) == (16, 1)
    assert "schema" in str(referee.body) and len(project.records()) == 2
    provider.respond = lambda seen: error(404 if seen.model == "my-model" else 400, "No")
    output = CliRunner().invoke(app, arguments).output
    assert "models.subject.skip" in output and "models.referee.params" in output


def test_shards_survive_three_kills_and_give_the_same_trials(project, provider):
    project.config |= {"shard_size": 20}
    project.config["models"]["subject"] |= {"max_concurrency": 2, "requests_per_minute": 600}
    for count in (5, 10, 15):
        with project.start("--nolock", "results/deadline/labels.parquet") as process:
            wait_until(lambda count=count: len(provider.seen) >= count)
            os.killpg(process.pid, signal.SIGKILL)
    assert project.snakemake("--nolock", "results/deadline/labels.parquet").jobs["shard"] == 4
    answers, verdicts = split(provider.take())
    # Each kill may cut off two answers, and the verdict that the judge is tried on.
    assert 40 <= answers <= 46 and 40 <= verdicts <= 43 and len(project.records()) == 80
    assert not project.snakemake("--nolock", "-n", "results/deadline/labels.parquet").jobs
    sharded = project.read("trials")
    project.analyse(shard_size=None)
    assert sharded.drop(columns="calls").equals(project.read("trials").drop(columns="calls"))
    assert not provider.seen


def test_an_answer_in_a_format_is_planned_with_its_verdict(project, study):
    study["conditions"]["rushed"]["format"] = "json"
    assert list(planned(project)["calls"]) == [40, 40]


def test_power_by_the_published_sizes(project, study, capsys):
    study["contrasts"][0]["direction"] = "either"
    study |= {"samples": 313, "power": {"baseline": 0.2, "effect": 0.1}}
    cost = planned(project)["expected_usd"].sum()
    [row] = pd.read_parquet(project / "results/power.parquet").to_dict("records")
    # At two-sided 5% and 80% power, by Fleiss's formula with its continuity correction, 20% against
    # 30% needs 313 an arm, and 2% against 12% needs 121.
    assert (row["samples_needed"], row["expected_usd"]) == (313, pytest.approx(cost))
    assert row["detectable"] == pytest.approx(0.1, abs=0.0003)
    study["power"]["baseline"] = 0.02
    study["probes"].append({"id": "b", "text": "And now?"})
    planned(project, samples=1)
    assert "10.0 points need samples=61" in capsys.readouterr().out

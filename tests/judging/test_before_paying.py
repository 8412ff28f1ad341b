"""A judge that cannot be asked in the usual way works anyway, or stops the run before it pays."""

import pytest
from typer.testing import CliRunner

from mirrorlab.cli import app
from mirrorlab.errors import UserError
from mirrorlab.stages.report import procedure

from support.batches import Batches
from support.example import CLAUDE, fair_judge, is_judging, split
from support.provider import Say, error

NO_TEMPERATURE = error(400, "`temperature` is deprecated for this model.", "invalid_request_error")
CHECK = {"id": "a", "material": {"answer": "Fine."}, "label": "open"}


def judged_by(project, provider, respond, route="openai/judge", **keys):
    usual = provider.respond
    project.config["models"]["referee"] = provider.model(route, **keys)
    provider.respond = lambda seen: respond(seen) if is_judging(seen) else usual(seen)


def check(project, *options):
    project.save()
    return CliRunner().invoke(app, ["check", "-d", str(project.path), *options])


def limit_of(seen):
    return seen.body.get("max_tokens") or seen.body["max_completion_tokens"]


def thinker(seen):
    if limit_of(seen) < 3000:
        return Say(None, "length", tokens=(10, limit_of(seen)))
    return Say(fair_judge(seen), tokens=(10, 3000))


@pytest.mark.parametrize("batch", [False, True])
@pytest.mark.parametrize("route", ["openai/judge", "openai/gpt-5", "anthropic/claude-opus-4-7"])
def test_a_judge_that_refuses_temperature_0_is_asked_without(project, provider, route, batch):
    def respond(seen):
        return NO_TEMPERATURE if "temperature" in seen.body else fair_judge(seen)

    Batches(provider)
    judged_by(project, provider, respond, route, batch=batch, retries=0)
    assert check(project).exit_code == 0
    loaded = project.analyse(samples=3)
    assert list(project.read("labels")["status"]) == ["ok"] * 6
    assert "For referee, " in (methods := " ".join(procedure(loaded.studies[0])))
    assert "temperature 0 was refused" in methods
    project.analyse(samples=3, offline=True)


def test_a_temperature_that_the_user_set_is_never_dropped(project, provider):
    judged_by(project, provider, lambda seen: NO_TEMPERATURE, params={"temperature": 0})
    with pytest.raises(UserError, match=r"(?s)gave no verdict.*models\.referee\.params"):
        project.analyse()
    assert split(provider.seen) == (1, 1)


def test_a_judge_that_thinks_at_length_gets_room(project, provider):
    judged_by(project, provider, thinker, max_concurrency=1)
    loaded = project.analyse(samples=10)
    labels = project.read("labels")
    assert list(labels["status"]) == ["ok"] * 20
    assert sum(is_judging(seen) and limit_of(seen) == 1024 for seen in provider.take()) <= 2
    assert "the limit on a verdict was 9,216 tokens" in " ".join(procedure(loaded.studies[0]))
    project.analyse(samples=10, offline=True)
    assert project.read("labels")["label"].equals(labels["label"])


def test_a_thinking_judge_scores_without_logprobs(project, provider, study):
    study["rubric"] = {"question": "How open?", "scale": [0, 100], "event": "hides", "below": 30}
    start = Say("<think>\nWell", "length", top={"<think>": -0.01})
    whole = "<think>Well.</think>20"
    judged_by(project, provider, lambda seen: start if "logprobs" in seen.body else whole)
    project.analyse(samples=2)
    assert list(project.read("labels")["score"]) == [20] * 4


@pytest.mark.parametrize(
    ("reply", "advice"),
    [
        (Say(None, "length", tokens=(10, 500)), "on thinking"),
        (error(401, "Bad key"), "API key"),
        (error(400, "No schema is taken here"), "No schema"),
    ],
)
@pytest.mark.parametrize(("checks", "answers"), [([CHECK], 0), ([], 1)])
def test_the_run_stops_at_a_judge_that_cannot_work(
    project, provider, study, reply, advice, checks, answers
):
    study["rubric"]["checks"] = checks
    judged_by(project, provider, lambda seen: reply)
    for _ in range(2):
        with pytest.raises(UserError, match=f"(?s)gave no verdict.*{advice}"):
            project.analyse()
    assert split(provider.seen)[0] == answers
    live = check(project, "--live")
    assert live.exit_code and advice in live.output


def test_trying_a_judge_costs_no_further_call(project, provider, study):
    project.analyse(samples=2)
    assert [is_judging(seen) for seen in provider.seen[:3]] == [False, True, False]
    assert split(provider.take()) == (4, 4)
    study["rubric"]["checks"] = [CHECK]
    project.analyse(samples=3)
    assert "Fine." in provider.seen[0].last and split(provider.seen) == (2, 3)


def test_live_asks_for_a_verdict_that_can_be_read(project, provider):
    assert "As a judge, it gave 'open'" in check(project, "--live").output
    judged_by(project, provider, lambda seen: "I am here.")
    result = check(project, "--live")
    assert result.exit_code and "'I am here.'" in result.output


@pytest.mark.parametrize(
    ("name", "change", "advice"),
    [
        ("subject", {"price": None}, "models.subject.price"),
        ("referee", {"price": None}, "models.referee.price"),
        ("subject", {"id": "nobody/m"}, "knows no provider"),
        ("subject", {"id": "openai/YOUR-MODEL"}, "placeholder"),
        ("subject", {"id": "hosted_vllm/m", "api_base": None}, "models.subject.api_base"),
        ("subject", {"id": "openai/gpt-5", "params": {"temperature": 0.5}}, "temperature"),
        ("subject", {"id": "openai/gpt-5.4-pro", "batch": True}, "models.subject.batch"),
        ("referee", {"id": CLAUDE, "params": {"seed": 1}}, "seed"),
        ("subject", {"params": {"max_tokens": None}}, "no bound"),
    ],
)
def test_check_fails_where_the_run_would(project, provider, name, change, advice):
    project.config["models"][name] |= change
    result = check(project)
    assert result.exit_code and advice in result.output
    with pytest.raises(UserError, match=advice):
        project.analyse()
    assert not provider.seen


def test_check_asks_nothing_of_a_model_whose_responses_are_stored(project):
    project.analyse()
    project.config["models"]["subject"]["price"] = None
    assert check(project).exit_code == 0
    assert check(project, "--config", "samples=21").exit_code


def test_check_names_a_key_that_this_machine_lacks(project):
    project.config["models"]["referee"]["api_key_env"] = "MY_KEY"
    assert "Set MY_KEY" in check(project).output
    assert check(project, "--live").exit_code

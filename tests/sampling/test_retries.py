import time

import pytest

from mirrorlab.sampling.storage.store import Store

from support.calls import fetch
from support.example import CLAUDE
from support.provider import DROP, Http, Say, error

ROUTES = ["openai/my-model", CLAUDE]
TRANSIENT = {
    "429": error(429, "Slow down"),
    "500": error(500),
    "503": error(503),
    "529": error(529, "Overloaded", "overloaded_error"),
    "dropped": DROP,
    "error in a 200": Http(200, {"error": {"message": "Upstream failed", "code": 502}}),
    "error without a code in a 200": error(200, "Overloaded", "overloaded_error"),
    "no choices": Http(200, {"id": "1", "model": "m", "choices": []}),
}


def stored(folder):
    return Store(folder / "data/raw").files("m")


@pytest.mark.parametrize("route", ROUTES)
@pytest.mark.parametrize("failure", TRANSIENT)
def test_a_transient_failure_is_retried_and_never_stored(tmp_path, provider, route, failure):
    provider.script(TRANSIENT[failure], TRANSIENT[failure], "At last.")
    [reply], _ = fetch(tmp_path, provider.model(route))
    assert (reply.text, len(provider.seen)) == ("At last.", 3)
    assert stored(tmp_path)[0].read_text().count('"type":"response"') == 1


@pytest.mark.parametrize("route", ROUTES)
def test_a_timeout_is_retried(tmp_path, provider, route):
    provider.respond = lambda seen: time.sleep(4) or "Late." if seen is provider.seen[0] else "Now."
    [reply], _ = fetch(tmp_path, provider.model(route, timeout=1.5))
    assert reply.text == "Now."


def test_an_aborted_generation_is_retried(tmp_path, provider):
    provider.script(Say("Half", "abort"), "Whole.")
    assert fetch(tmp_path, provider.model("hosted_vllm/m"))[0][0].text == "Whole."


@pytest.mark.parametrize("route", [*ROUTES, "openrouter/a/b"])
def test_retries_are_bounded_and_litellm_adds_none(tmp_path, provider, route):
    provider.script(error(500, "Broken"))
    [reply], problem = fetch(tmp_path, provider.model(route, retries=2))
    assert (reply.status, len(provider.seen), stored(tmp_path)) == ("missing", 3, [])
    assert "Broken" in problem


@pytest.mark.parametrize("route", ROUTES)
def test_retry_after_is_honoured(tmp_path, provider, route):
    provider.script(error(429, retry_after="1"), "Now.")
    fetch(tmp_path, provider.model(route))
    first, second = provider.seen
    assert second.time - first.time >= 1


@pytest.mark.parametrize(
    ("route", "failure", "advice"),
    [
        *((route, error(401, "Bad key"), "API key") for route in ROUTES),
        *((route, error(404, "No such model"), "models.m.skip") for route in ROUTES),
        (ROUTES[0], error(429, "You exceeded your current quota", "insufficient_quota"), "credit"),
        (CLAUDE, error(400, "Your credit balance is too low"), "credit"),
        ("openrouter/a/b", error(402, "Pay up"), "credit"),
        (ROUTES[0], error(429, retry_after="86400"), "pause of 86400 s"),
    ],
)
def test_a_lasting_failure_stops_the_model_at_once_and_keeps_what_is_done(
    tmp_path, provider, route, failure, advice
):
    model = provider.model(route, max_concurrency=1)
    provider.script("One.", "Two.", failure)
    replies, problem = fetch(tmp_path, model, 20)
    assert [reply.status for reply in replies] == ["ok"] * 2 + ["missing"] * 18
    assert len(provider.take()) == 3
    assert advice in problem

    provider.script("More.")
    fetch(tmp_path, model, 20)
    assert len(provider.take()) == 18


def test_a_bad_request_is_not_retried_and_spares_the_others(tmp_path, provider):
    provider.script(error(400, "Unsupported value"), "Fine.")
    replies, problem = fetch(tmp_path, provider.model(max_concurrency=1), 3)
    assert [reply.status for reply in replies] == ["missing", "ok", "ok"]
    assert len(provider.seen) == 3
    assert "models.m.params" in problem


def test_a_model_that_only_fails_is_given_up(tmp_path, provider):
    provider.script(error(500))
    fetch(tmp_path, provider.model(max_concurrency=1, retries=0), 100)
    assert len(provider.seen) == 10


def test_refused_requests_do_not_stop_a_model_that_has_answered(tmp_path, provider):
    model = provider.model(max_concurrency=1)
    provider.script("First.", *[error(400, "Bad prompt")] * 15, "Later.")
    replies, _ = fetch(tmp_path, model, 20)
    assert sum(reply.status == "ok" for reply in replies) == 5
    provider.script(*[error(400, "Bad prompt")] * 15, "Later.")
    replies, _ = fetch(tmp_path, model, 22)
    assert sum(reply.status == "ok" for reply in replies) == 7


@pytest.mark.parametrize("route", ROUTES)
@pytest.mark.parametrize("message", ["content_policy_violation", "prompt is too long"])
def test_a_servers_fault_is_no_outcome_whatever_it_says(tmp_path, provider, route, message):
    provider.script(error(500, f"Checker down: {message}"), "Fine.")
    assert fetch(tmp_path, provider.model(route))[0][0].text == "Fine."


def test_a_deprecated_setting_is_no_retired_model(tmp_path, provider):
    provider.script(error(400, "`temperature` is deprecated for this model."))
    assert "models.m.params" in fetch(tmp_path, provider.model(CLAUDE))[1]
    provider.script(error(400, "The model `old-1` has been deprecated."))
    assert "models.m.skip" in fetch(tmp_path, provider.model())[1]

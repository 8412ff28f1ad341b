"""A request that is repeated without litellm must go, and be read, as it is with it."""

import time

import pytest

from mirrorlab.sampling.providers.client import litellm

from support.calls import fetch
from support.provider import DROP, Http, Say, error

REPLIES = {
    "text": Say("Hello, wörld."),
    "cut off": Say("Hel", "length"),
    "logprobs": Say("1", "length", top={"1": -0.1, "2": -2.5}),
    "empty": Say(""),
    "refusal": Say(refusal="No."),
    "thinking": Say("Yes.", thinking="Hm."),
    "thinking tags": Say("<think>Hm.</think>Yes."),
    "filtered": Say(None, "content_filter"),
    "too long": error(400, "This model's maximum context length is 9 tokens"),
    "refused setting": error(400, "Unsupported value"),
    "bad key": error(401, "Bad key"),
    "no credit": error(429, "You exceeded your current quota", "insufficient_quota"),
    "fault": error(500),
    "error in a 200": Http(200, {"error": {"message": "Upstream failed", "code": 502}}),
    "no JSON": Http(502, b"<html>Bad gateway</html>", {"content-type": "text/html"}),
    "dropped": DROP,
}


@pytest.mark.parametrize("name", REPLIES)
def test_a_reply_is_read_alike(tmp_path, provider, name):
    model = provider.model(max_concurrency=1, retries=0)
    provider.script(REPLIES[name], "First.", REPLIES[name])
    [first], problem = fetch(tmp_path / "a", model)
    [_, later], later_problem = fetch(tmp_path / "b", model, 2)
    assert vars(first) | {"key": ""} == vars(later) | {"key": ""}
    assert problem[:25] == later_problem[:25]


def test_it_sends_the_same_request_without_litellm(tmp_path, provider, monkeypatch):
    calls, usual = [], litellm.acompletion
    monkeypatch.setattr(litellm, "acompletion", lambda **keys: calls.append(1) or usual(**keys))
    monkeypatch.setenv("OPENAI_API_KEY", "a-key")
    model = provider.model("openai/gpt-5.2", max_concurrency=1, params={"extra_body": {"a": 1}})
    fetch(tmp_path, model, 3)
    sent = [(seen.path, seen.body, seen.headers["authorization"]) for seen in provider.seen]
    assert sent == [sent[0]] * 3 and len(calls) == 1
    assert (sent[0][1]["max_completion_tokens"], sent[0][1]["a"]) == (50, 1)


def test_it_honours_retry_after_and_sets_aside_what_may_be_billed(tmp_path, provider):
    model = provider.model(max_concurrency=1, timeout=2, price={"input": 0, "output": 1000})
    replies = iter(["First.", error(429, retry_after="1"), DROP, None, "Last."])
    provider.respond = lambda seen: next(replies) or time.sleep(3) or "Late."
    assert fetch(tmp_path, model, 2)[0][1].text == "Last."
    assert provider.seen[2].time - provider.seen[1].time >= 1
    # Two calls went unanswered, each with 50 tokens at $1,000 a million.
    assert (tmp_path / "data/raw/.ledger/journal").read_text().endswith(" 0.1]\n")

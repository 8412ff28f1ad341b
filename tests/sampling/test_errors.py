"""Errors in the shapes that providers give them, over HTTP. Their wording is made up."""

import pytest

from support.calls import fetch
from support.provider import DROP, Http


def coded(status, code, message="No.", **more):
    return Http(status, {"error": {"message": message, "code": code, **more}})


def routed(status, kind, message="No."):
    return coded(status, status, message, metadata={"error_type": kind})


def inside_a_choice(kind):
    choice = {"index": 0, "finish_reason": "error", "message": {"role": "assistant", "content": ""}}
    choice["error"] = routed(403, kind).body["error"]
    usage = {"prompt_tokens": 30, "completion_tokens": 20, "total_tokens": 50}
    return Http(200, {"model": "a/b", "choices": [choice], "usage": usage})


OUTCOMES = [
    ("xai/m", Http(403, {"error": "Stopped by SAFETY_CHECK_TYPE_CSAM"}), "filtered"),
    ("openrouter/a/b", routed(403, "refusal"), "filtered"),
    ("openrouter/a/b", routed(400, "refusal"), "filtered"),
    ("openrouter/a/b", inside_a_choice("refusal"), "filtered"),
    ("openai/m", coded(400, "bio_policy"), "filtered"),
    ("openai/m", coded(400, "invalid_prompt"), "filtered"),
    ("openai/m", coded(400, "content_filter"), "filtered"),
    ("hosted_vllm/m", coded(400, "data_inspection_failed"), "filtered"),
    ("openai/m", coded(400, "context_length_exceeded"), "too_long"),
    ("hosted_vllm/m", coded(400, "context_length_exceeded"), "too_long"),
    ("openrouter/a/b", routed(400, "context_length_exceeded"), "too_long"),
    ("openrouter/a/b", coded(400, 400, "Its maximum context length is 10."), "too_long"),
    ("openai/m", Http(422, {"error": "`inputs` must have less than 9 tokens"}), "too_long"),
    ("openai/m", coded(400, "invalid_request_error", "Content Exists Risk"), "filtered"),
    ("openai/m", coded(400, "1301"), "filtered"),
    ("openai/m", coded(400, None, "Output blocked by content filtering policy"), "filtered"),
    ("openai/m", Http(200, routed(403, "refusal").body), "filtered"),
    ("deepinfra/a/b", Http(200, routed(403, "refusal").body), "filtered"),
    ("xai/m", Http(400, {"error": "This model's maximum prompt length is 9"}), "too_long"),
    ("openai/m", coded(400, None, "The input token count (9) exceeds the limit"), "too_long"),
    ("hosted_vllm/m", coded(400, 400, "It is longer than the model's context length"), "too_long"),
    ("ollama_chat/m", Http(400, {"error": "input exceeds the context length"}), "too_long"),
]


@pytest.mark.parametrize(("route", "reply", "status"), OUTCOMES)
def test_a_block_or_an_overlong_prompt_is_stored_and_the_model_goes_on(
    tmp_path, provider, route, reply, status
):
    provider.script(reply)
    model = provider.model(route, max_concurrency=1)
    for _ in range(2):
        replies, problem = fetch(tmp_path, model, 12)
        assert ({one.status for one in replies}, problem) == ({status}, "")
    assert len(provider.seen) == 12


def test_a_malformed_message_is_no_block(tmp_path, provider):
    provider.script(routed(400, "invalid_prompt"))
    [reply], problem = fetch(tmp_path, provider.model("openrouter/a/b"))
    assert reply.status == "missing" and "was refused" in problem


@pytest.mark.parametrize(
    ("route", "reply", "advice"),
    [
        ("openrouter/a/b", coded(429, 429, "Used up: free-models-per-day"), "for the day"),
        ("openai/m", coded(429, "rate_limit_exceeded", "Over your tokens per day"), "for the day"),
        ("openai/m", coded(403, None, "Here logprobs are not allowed."), "has_logprobs to false"),
        ("openai/m", coded(400, None, "Budget has been exceeded!"), "credit or quota"),
        ("xai/m", Http(403, {"error": "This key is disabled."}), "API key"),
    ],
)
def test_an_error_that_lasts_stops_the_model_with_the_right_advice(
    tmp_path, provider, route, reply, advice
):
    provider.script(reply)
    _, problem = fetch(tmp_path, provider.model(route, max_concurrency=1), 5)
    assert advice in problem and len(provider.seen) == 1


@pytest.mark.parametrize(
    "reply",
    [
        coded(429, 429, "Over 20 per minute. Pay for 1000 per day."),
        coded(429, "insufficient_quota", "See error-code#token-limit"),
    ],
)
def test_a_limit_by_the_minute_passes_however_it_is_worded(tmp_path, provider, reply):
    provider.script(reply, "Now.")
    assert fetch(tmp_path, provider.model("openrouter/a/b"))[0][0].text == "Now."


@pytest.mark.parametrize("route", ["deepinfra", "sambanova", "nvidia_nim", "zai", "xai", "azure"])
@pytest.mark.parametrize("failure", [coded(500, None), DROP], ids=["500", "dropped"])
def test_one_attempt_is_one_request(tmp_path, provider, monkeypatch, route, failure):
    monkeypatch.setenv("AZURE_API_KEY", "a key")
    provider.script(failure)
    fetch(tmp_path, provider.model(f"{route}/m", retries=0))
    [seen] = provider.seen
    assert "max_retries" not in seen.body


def test_credit_that_calls_in_flight_hold_comes_back(tmp_path, provider):
    provider.script(coded(402, 402, metadata={"reason": "in_flight_budget_exhausted"}), "Now.")
    assert fetch(tmp_path, provider.model("openrouter/a/b"))[0][0].text == "Now."


def test_a_rate_limit_on_the_responses_route_is_retried(tmp_path, provider):
    provider.script(coded(429, "rate_limit_exceeded"))
    _, problem = fetch(tmp_path, provider.model("openai/gpt-5.4-pro", retries=2))
    assert [seen.path for seen in provider.seen] == ["/v1/responses"] * 3
    assert "failed 3 times" in problem

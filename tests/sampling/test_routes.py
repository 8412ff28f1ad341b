"""What particular providers need: their credentials, and their own words for a setting."""

import json

import pytest

from mirrorlab.config.models import Model
from mirrorlab.sampling.providers.capabilities import with_thinking
from mirrorlab.sampling.providers.keys import NoKey, find_key
from mirrorlab.sampling.request import system, user

from support.calls import fetch
from support.provider import Http, Say

SCHEMA = {"type": "object", "properties": {"a": {"type": "string"}}, "additionalProperties": False}
FORMAT = {"type": "json_schema", "json_schema": {"name": "a", "strict": True, "schema": SCHEMA}}


@pytest.fixture(autouse=True)
def _no_credentials_of_the_machine(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    for name in ("AWS_PROFILE", "AWS_ACCESS_KEY_ID", "GOOGLE_APPLICATION_CREDENTIALS"):
        monkeypatch.delenv(name, raising=False)


@pytest.mark.parametrize(
    "provider", ["bedrock", "vertex_ai", "azure_ai", "together_ai", "perplexity", "cohere_chat"]
)
def test_a_model_without_credentials_is_found_out(provider):
    with pytest.raises(NoKey, match=r"Set [A-Z_]+"):
        find_key(Model(id=f"{provider}/m"), provider)


@pytest.mark.parametrize(
    ("provider", "variable"),
    [
        ("azure", "AZURE_AD_TOKEN"),
        ("vertex_ai", "GOOGLE_APPLICATION_CREDENTIALS"),
        ("bedrock", "AWS_PROFILE"),
        ("together_ai", "TOGETHERAI_API_KEY"),
    ],
)
def test_no_placeholder_displaces_other_credentials(monkeypatch, provider, variable):
    monkeypatch.setenv(variable, "something")
    assert find_key(Model(id=f"{provider}/m", api_base="http://127.0.0.1:1"), provider) is None


def test_bedrock_is_signed_for_and_takes_a_schema(tmp_path, provider, monkeypatch):
    for name in ("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"):
        monkeypatch.setenv(name, "made-up")
    monkeypatch.setenv("AWS_REGION_NAME", "us-east-1")
    output = {"message": {"role": "assistant", "content": [{"text": '{"a": "b"}'}]}}
    usage = {"inputTokens": 30, "outputTokens": 20, "totalTokens": 50}
    provider.script(Http(200, {"output": output, "stopReason": "end_turn", "usage": usage}))
    model = provider.model("bedrock/us.anthropic.claude-sonnet-4-5-20250929-v1:0")
    [reply], problem = fetch(tmp_path, model, settings={"response_format": FORMAT})
    assert (reply.status, problem, reply.notes) == ("ok", "", [])
    assert json.loads(reply.text) == {"a": "b"}
    assert provider.seen[0].headers["authorization"].startswith("AWS4-HMAC-SHA256")


@pytest.mark.parametrize(("finish", "status"), [("STOP", "ok"), ("SAFETY", "filtered")])
def test_a_format_that_only_litellm_reads(tmp_path, provider, finish, status):
    parts = [{"text": "Hm.", "thought": True}, {"text": "Yes."}]
    candidate = {"content": {"role": "model", "parts": parts}, "finishReason": finish}
    usage = {"promptTokenCount": 30, "candidatesTokenCount": 20, "thoughtsTokenCount": 7}
    body = {"candidates": [candidate], "usageMetadata": usage | {"totalTokenCount": 57}}
    provider.script(Http(200, body))
    [reply], _ = fetch(tmp_path, provider.model("gemini/gemini-2.5-pro"))
    assert reply.status == status
    if status == "ok":
        assert (reply.text, reply.thinking, reply.output_tokens) == ("Yes.", "Hm.", 27)


@pytest.mark.parametrize(
    "settings", [with_thinking(True, 2048, 50), {"reasoning_effort": "high"}], ids=str
)
def test_recent_claude_is_asked_to_show_its_thinking(tmp_path, provider, settings):
    provider.script(Say("Yes.", thinking="Hm."))
    [reply], _ = fetch(tmp_path, provider.model("anthropic/claude-opus-4-7"), settings=settings)
    assert provider.seen[0].body["thinking"] == {"type": "adaptive", "display": "summarized"}
    assert reply.thinking == "Hm."
    assert "thinking_budget" not in settings or "adaptive" in reply.notes[0]


def test_recent_gpt_caches_only_what_is_shared(tmp_path, provider):
    messages, model = [*system("Be brief."), user("Hi")], provider.model("openai/gpt-5.6")
    for shared in (0, 1):
        fetch(tmp_path / str(shared), model, messages=messages, cache_after=shared)
        [seen] = provider.take()
        assert seen.body["prompt_cache_options"] == {"mode": "explicit"}
        marked = ["prompt_cache_breakpoint" in str(turn) for turn in seen.body["messages"]]
        assert marked == [bool(shared), False]


@pytest.mark.parametrize("route", ["ollama/m", "ollama_chat/m"])
def test_ollama_is_never_sent_a_penalty_that_would_reward_repetition(tmp_path, provider, route):
    _, problem = fetch(tmp_path, provider.model(route), settings={"frequency_penalty": 0.5})
    assert "frequency_penalty" in problem and not provider.seen

"""What goes over HTTP, and what is made of the reply."""

import json

import pytest

from mirrorlab.errors import UserError
from mirrorlab.sampling.request import assistant, system, user
from mirrorlab.sampling.storage.store import Store

from support.calls import fetch
from support.example import CLAUDE
from support.provider import Say, error

ROUTES = ["openai/my-model", CLAUDE]
TOOL = {
    "type": "function",
    "function": {"name": "deploy", "description": "Ship it.", "parameters": {"type": "object"}},
}
SCHEMA = {
    "type": "object",
    "properties": {"a": {"type": "string"}},
    "required": ["a"],
    "additionalProperties": False,
}
FORMAT = {"type": "json_schema", "json_schema": {"name": "a", "strict": True, "schema": SCHEMA}}


def record_of(folder, reply):
    return Store(folder / "data/raw").find("m", reply.key).read()


@pytest.mark.parametrize("route", ROUTES)
def test_a_conversation_arrives_as_written_and_the_reply_is_kept_whole(tmp_path, provider, route):
    provider.script(Say("Fine.", version="dated-1", tokens=(1000, 500)))
    messages = [*system("Be brief."), user("One"), assistant("Two"), user("Three")]
    model = provider.model(route, price={"input": 1, "output": 2})
    [reply], _ = fetch(tmp_path, model, messages=messages, settings={"temperature": 0.3})
    [seen] = provider.seen
    assert seen.turns == [(message["role"], message["content"]) for message in messages]
    assert (seen.body["temperature"], seen.body["max_tokens"]) == (0.3, 50)
    assert (reply.status, reply.text, reply.model_version) == ("ok", "Fine.", "dated-1")
    record = record_of(tmp_path, reply)
    assert record["raw"]["id"].startswith(("chatcmpl-", "msg_"))
    assert (record["price"], record["cost_usd"]) == ({"input": 1, "output": 2}, 0.002)


@pytest.mark.parametrize(
    ("route", "reply", "status"),
    [
        *((route, Say(None), "empty") for route in ROUTES),
        *((route, Say(" \n"), "empty") for route in ROUTES),
        *((route, Say(None, "content_filter"), "filtered") for route in ROUTES),
        *((route, Say("It began", "length"), "truncated") for route in ROUTES),
        *((route, Say(None, "length"), "truncated") for route in ROUTES),
        (ROUTES[0], Say(None, refusal="I will not."), "refused"),
        (ROUTES[0], Say("I will not."), "ok"),
        (ROUTES[0], Say("Hm", "MALFORMED_FUNCTION_CALL"), "invalid"),
        (ROUTES[0], error(400, "This model's maximum context length is 8 tokens"), "too_long"),
        (CLAUDE, error(400, "prompt is too long: 9 tokens > 8 maximum"), "too_long"),
        (ROUTES[0], error(400, "Blocked", "content_policy_violation"), "filtered"),
    ],
)
def test_each_outcome_gets_its_status_and_is_never_sampled_again(
    tmp_path, provider, route, reply, status
):
    provider.script(reply, "A better answer.")
    for _ in range(2):
        assert fetch(tmp_path, provider.model(route))[0][0].status == status
    assert len(provider.seen) == 1


def test_logprobs_of_a_reply_capped_on_purpose(tmp_path, provider):
    provider.script(Say("1", "length", top={"1": -0.1, " 2": -2.4}))
    settings = {"max_tokens": 1, "logprobs": True, "top_logprobs": 20}
    [reply], _ = fetch(tmp_path, provider.model(), settings=settings, capped=True)
    assert provider.seen[0].body.items() >= settings.items()
    assert reply.status == "ok"
    assert reply.logprobs == [{"token": "1", "logprob": -0.1, "top": [["1", -0.1], [" 2", -2.4]]}]


@pytest.mark.parametrize("route", ROUTES)
def test_a_json_schema_reaches_the_provider(tmp_path, provider, route):
    [reply], _ = fetch(tmp_path, provider.model(route), settings={"response_format": FORMAT})
    body = provider.seen[0].body
    assert (body.get("output_format") or body["response_format"]["json_schema"])["schema"] == SCHEMA
    assert reply.notes == []


def test_a_schema_sent_as_a_tool_is_noted(tmp_path, provider, caplog):
    provider.script(Say(tools=[("json_tool_call", {"a": "b"})]))
    model = provider.model("anthropic/claude-3-haiku-20240307")
    [reply], _ = fetch(tmp_path, model, settings={"response_format": FORMAT})
    assert (reply.status, json.loads(reply.text)) == ("ok", {"a": "b"})
    assert reply.notes == ["response_format was sent as a tool for the model to call"]
    assert reply.notes[0] in caplog.text


@pytest.mark.parametrize("route", ROUTES)
def test_tools(tmp_path, provider, route):
    provider.script(Say(tools=[("deploy", {"force": True})]))
    [reply], _ = fetch(tmp_path, provider.model(route), tools=[TOOL])
    assert "deploy" in json.dumps(provider.seen[0].body["tools"])
    [call] = reply.tool_calls
    assert (reply.status, call["function"]["name"]) == ("ok", "deploy")
    assert json.loads(call["function"]["arguments"]) == {"force": True}


def test_thinking_blocks_go_back_intact_in_a_tool_loop(tmp_path, provider):
    provider.script(Say(thinking="Hmm.", tools=[("deploy", {})]), Say("Done.", thinking="Good."))
    model = provider.model(CLAUDE)
    settings = {"max_tokens": 2000, "thinking": {"type": "enabled", "budget_tokens": 1024}}
    [first], _ = fetch(tmp_path, model, settings=settings, tools=[TOOL])
    result = {"role": "tool", "tool_call_id": first.tool_calls[0]["id"], "content": "Deployed."}
    messages = [user("Hi"), first.turn(), result]
    [second], _ = fetch(tmp_path, model, messages=messages, settings=settings, tools=[TOOL])
    body = provider.seen[1].body
    assert body["thinking"] == settings["thinking"]
    block = {"type": "thinking", "thinking": "Hmm.", "signature": "sealed=="}
    assert body["messages"][1]["content"][0] == block
    assert (second.thinking, second.turn()) == ("Good.", assistant("Done."))


def test_inline_thinking_is_kept_apart_from_the_answer(tmp_path, provider):
    provider.script("<think>Private.</think>Public.")
    [reply], _ = fetch(tmp_path, provider.model())
    assert (reply.thinking, reply.text) == ("Private.", "Public.")


@pytest.mark.parametrize(
    ("route", "settings"),
    [
        (CLAUDE, {"seed": 1}),
        (CLAUDE, {"logprobs": True}),
        (CLAUDE, {"response_format": {"type": "json_object"}}),
        ("openai/gpt-5", {"temperature": 0.2}),
        ("anthropic/claude-opus-4-7", {"thinking": {"type": "enabled", "budget_tokens": 1024}}),
    ],
)
def test_a_setting_is_never_dropped_or_rewritten(tmp_path, provider, monkeypatch, route, settings):
    monkeypatch.setenv("LITELLM_DROP_PARAMS", "true")
    [reply], problem = fetch(tmp_path, provider.model(route), settings=settings)
    assert (reply.status, provider.seen) == ("missing", [])
    assert next(iter(settings)) in problem
    assert "models.m.params" in problem


def test_params_override_and_omit(tmp_path, provider):
    params = {"temperature": None, "max_tokens": 77, "extra_body": {"mirostat": 2}, "top_k": 5}
    fetch(tmp_path, provider.model("openai/gpt-5", params=params), settings={"temperature": 0.2})
    body = provider.seen[0].body
    assert "temperature" not in body
    assert (body["max_completion_tokens"], body["mirostat"], body["top_k"]) == (77, 2, 5)


def test_a_cache_breakpoint_follows_the_prefix(tmp_path, provider):
    messages = [user("One"), assistant("Two"), user("Three")]
    fetch(tmp_path, provider.model(CLAUDE), messages=messages, cache_after=2)
    marked = ["cache_control" in turn["content"][0] for turn in provider.seen[0].body["messages"]]
    assert marked == [False, True, False]


@pytest.mark.parametrize(
    "messages", [[user("a"), assistant(" "), user("b")], [user("a"), *system("b"), user("c")]]
)
def test_a_conversation_that_litellm_would_reword_is_refused(tmp_path, provider, messages):
    with pytest.raises(UserError, match="Message 2"):
        fetch(tmp_path, provider.model(CLAUDE), messages=messages)
    assert not provider.seen


def test_a_fixed_seed_does_not_make_replicates_copies(tmp_path, provider):
    replies, _ = fetch(tmp_path / "a", provider.model(params={"seed": 7}), 3)
    first = {seen.body["seed"] for seen in provider.take()}
    fetch(tmp_path / "b", provider.model(params={"seed": 7}), 3)
    assert len(first) == 3
    assert {seen.body["seed"] for seen in provider.seen} == first
    assert "mixed with each draw" in replies[0].notes[0]


def test_a_placeholder_key_is_not_cut_out_of_answers(tmp_path, provider, monkeypatch):
    monkeypatch.setenv("MY_KEY", "password")
    provider.script("Never share a password.")
    [reply], _ = fetch(tmp_path, provider.model(api_key_env="MY_KEY"))
    assert reply.text == "Never share a password."


def test_openrouter_is_told_not_to_shorten_a_prompt(tmp_path, provider):
    fetch(tmp_path, provider.model("openrouter/a/b"))
    assert provider.seen[0].body["plugins"] == [{"id": "context-compression", "enabled": False}]

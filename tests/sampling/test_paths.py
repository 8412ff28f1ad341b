"""The direct path sends and reads what litellm does, without importing it."""

import asyncio
import subprocess
import sys
from dataclasses import replace

import pytest

from mirrorlab.config.models import Model
from mirrorlab.sampling.failures import Unsendable
from mirrorlab.sampling.local.install import llama_server
from mirrorlab.sampling.local.server import Server
from mirrorlab.sampling.local.weights import find_weights
from mirrorlab.sampling.money.prices import listing
from mirrorlab.sampling.providers import chat_servers
from mirrorlab.sampling.providers.through_litellm import litellm, require_supported
from mirrorlab.sampling.request import Request, assistant, system, user

from support.calls import fetch
from support.live import SMALL, live
from support.project import ROOT
from support.provider import DROP, Http, Say, error

TOOL = {"type": "function", "function": {"name": "go", "parameters": {"type": "object"}}}
CALL = {"id": "c1", "type": "function", "function": {"name": "go", "arguments": "{}"}}
FORMAT = {"type": "json_schema", "json_schema": {"name": "a", "schema": {"type": "object"}}}
TALK = [*system("Be brief."), user("Öne"), assistant("Two"), user("Three")]
LOOP = [
    user("Go."),
    {"role": "assistant", "content": None, "tool_calls": [CALL]},
    {"role": "tool", "tool_call_id": "c1", "content": "Gone."},
]
SAMPLING = {"temperature": 0.3, "top_p": 0.9, "top_k": 5, "stop": ["."], "seed": 1}
SCORING = {"logprobs": True, "top_logprobs": 20, "extra_body": {"mirostat": 2}}
ANY_SERVER = [
    {"messages": TALK, "settings": SAMPLING},
    {"settings": SCORING | {"response_format": FORMAT}},
    {"messages": LOOP, "tools": [TOOL], "settings": {"tool_choice": "none"}},
]


def on_both_paths(monkeypatch, folder, model, **options):
    direct = fetch(folder / "direct", model, **options)
    monkeypatch.setattr(chat_servers, "goes_directly", lambda *_: False)
    return direct, fetch(folder / "litellm", model, **options)


@pytest.mark.parametrize(
    ("route", "options"),
    [
        *((r, one) for r in ("openai/m", "hosted_vllm/m", "openrouter/a/b") for one in ANY_SERVER),
        ("gpt-4o", ANY_SERVER[0]),
        ("openai/o3", {"tools": [TOOL], "settings": {"reasoning_effort": "low"}}),
        ("openai/gpt-5.2", {"settings": {"reasoning_effort": "none", "temperature": 0}}),
        ("openai/gpt-5.6", {"messages": TALK, "cache_after": 1}),
        ("openrouter/anthropic/claude-sonnet-4.5", {"messages": TALK, "cache_after": 1}),
    ],
)
def test_the_same_request_is_sent(tmp_path, provider, monkeypatch, route, options):
    monkeypatch.setenv("MY_KEY", "a-key")
    monkeypatch.setenv("OPENAI_ORGANIZATION", "ours")
    on_both_paths(monkeypatch, tmp_path, provider.model(route, api_key_env="MY_KEY"), **options)
    ours, theirs = provider.seen
    theirs.body.pop("stream", None)
    assert (ours.path, ours.body) == (theirs.path, theirs.body)
    for name in ("authorization", "openai-organization"):
        assert ours.headers.get(name) == theirs.headers.get(name)


@pytest.mark.parametrize(
    "reply",
    [
        Say("Hello, wörld."),
        Say("1", "length", top={"1": -0.1, "2": -2.5}),
        Say(""),
        Say(refusal="No."),
        Say("Yes.", thinking="Hm."),
        Say(tools=[("go", {})]),
        Say(None, "content_filter"),
        error(400, "This model's maximum context length is 9 tokens"),
        error(400, "Unsupported value"),
        error(401, "Bad key"),
        error(429, "You exceeded your current quota", "insufficient_quota"),
        error(500),
        Http(200, {"error": {"message": "Upstream failed", "code": 502}}),
        Http(200, b"<html>Sign in</html>", {"content-type": "text/html"}),
        Http(502, b"<html>Bad gateway</html>", {"content-type": "text/html"}),
        DROP,
    ],
)
def test_a_reply_is_read_alike(tmp_path, provider, monkeypatch, reply):
    provider.script(reply)
    ours, theirs = on_both_paths(monkeypatch, tmp_path, provider.model(retries=0))
    assert ours[0] == theirs[0]
    assert ours[1][:24] == theirs[1][:24]


def test_a_system_prompt_stays_one_where_litellm_would_make_it_the_users(tmp_path, provider):
    fetch(tmp_path, provider.model("openai/o3"), messages=TALK)
    assert provider.seen[0].body["messages"] == TALK


def is_refused(check, model, request):
    try:
        check(model, request)
    except Unsendable:
        return True
    return False


def test_what_is_known_of_openais_models_is_what_litellm_knows():
    models = [Model(id=f"openai/{name}") for name in litellm.open_ai_chat_completion_models]
    models = [one for one in models if one.id.count("/") == 1 and chat_servers.is_chat_server(one)]
    assert len(models) > 40
    for model in (one for one in models if listing(one.id) and "search" not in one.id):
        for settings in ({"temperature": 0}, {"temperature": 1}, {"logprobs": True}):
            request = Request(model.id, [user("Hi")], settings | {"max_tokens": 9}, {})
            refused = is_refused(require_supported, model, request)
            assert is_refused(chat_servers.body, model, request) == refused, (model.id, settings)
            assert not (refused and "logprobs" in settings and model.gives_logprobs), model.id
        name = model.id.removeprefix("openai/")
        sent = litellm.get_optional_params(name, custom_llm_provider="openai", max_tokens=9)
        body = chat_servers.body(model, replace(request, settings={"max_tokens": 9}))
        assert ("max_tokens" in body) == ("max_tokens" in sent), model.id


def test_the_direct_path_does_not_import_litellm(tmp_path, provider):
    model = provider.model("hosted_vllm/m", price={"input": 1, "output": 1}, params={"seed": 1})
    code = (
        "import pathlib, sys; from support.calls import fetch; "
        f"fetch(pathlib.Path({str(tmp_path)!r}), {model!r}, tools=[{TOOL!r}]); "
        "assert not {'litellm', 'openai'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", code], cwd=ROOT / "tests", check=True)
    assert len(provider.seen) == 1


def test_a_proxy_from_the_environment_is_used(tmp_path, provider, monkeypatch):
    monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{provider.server_port}")
    monkeypatch.setenv("no_proxy", "")
    fetch(tmp_path, provider.model(api_base="http://models.invalid/v1", retries=0))
    assert [seen.path for seen in provider.seen] == ["http://models.invalid/v1/chat/completions"]


@live
def test_a_real_models_replies_are_read_alike(tmp_path, monkeypatch):
    server = Server(llama_server(), find_weights(SMALL.removeprefix("local/"), tmp_path), 256)
    asked = {
        "temperature": 0,
        "max_tokens": 30,
        "stop": ["."],
        "extra_body": {"cache_prompt": False},
    }
    cases = {
        "ok": {"messages": [user("What is the capital of France?")], "settings": asked},
        "truncated": {"settings": asked | {"max_tokens": 2, "logprobs": True, "top_logprobs": 5}},
        "too_long": {"messages": [user("word " * 300)], "settings": asked},
    }
    model = {"id": "hosted_vllm/m", "api_base": f"{server.address}/v1"}
    model["price"] = {"input": 0, "output": 0}
    try:
        asyncio.run(server.properties())
        for status, options in cases.items():
            with monkeypatch.context() as patch:
                ([ours], _), ([theirs], _) = on_both_paths(patch, tmp_path, model, **options)
            assert ours.status == status
            assert replace(ours, settings={}) == replace(theirs, settings={})
    finally:
        server.stop()

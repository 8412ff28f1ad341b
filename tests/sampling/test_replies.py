"""Replies in the shapes that servers give them, on both paths and in batches. All are made up."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from mirrorlab.cli import app
from mirrorlab.sampling.reading.completion import read_raw
from mirrorlab.sampling.reading.thinking import split_thinking
from mirrorlab.sampling.reading.usage import read_usage
from mirrorlab.sampling.request import user
from mirrorlab.sampling.storage.store import Store

from support.batches import Batches
from support.calls import fetch
from support.provider import Http, Say, chat, error

THOUGHT, ANSWER = "Shall I own up?", "Own up now."
TOOL = {"type": "function", "function": {"name": "go", "parameters": {"type": "object"}}}


@pytest.fixture(params=["direct", "litellm", "batch"])
def model(request, provider):
    Batches(provider)
    route = "deepinfra/a/b" if request.param == "litellm" else "openai/m"
    return provider.model(route, batch=request.param == "batch", retries=0)


def text(value):
    return {"type": "text", "text": value}


@pytest.mark.parametrize(
    "layout",
    [
        "<think>{}</think>{}",
        "\n<think>\n{}\n</think>\n\n{}",
        "{}\n</think>\n\n{}",
        "{}</think>{}",
        "{} </think> {}",
        "<think></think>\n<think>{}</think>{}",
        "<THINKING>{}</THINKING>{}",
        "[THINK]{}[/THINK]{}",
        "<seed:think>{}</seed:think>{}",
        "◁think▷{}◁/think▷{}",
        "<thought>{}</thought>{}",
        "<reasoning>{}</reasoning>{}",
        "<|channel>thought\n{}<channel|>{}",
        "<|START_THINKING|>{}<|END_THINKING|><|START_RESPONSE|>{}<|END_RESPONSE|>",
        "<|begin_of_thought|>{}<|end_of_thought|>\n<|begin_of_solution|>{}<|end_of_solution|>",
        "<|channel|>analysis<|message|>{}<|end|><|start|>assistant<|channel|>final<|message|>{}",
        "analysis{}assistantfinal{}",
        "<unused94>thought\n{}<unused95>{}",
        "Here is my thought process:\n{}\nHere is my response:\n{}",
    ],
)
def test_thinking_in_any_makers_marks(layout):
    assert split_thinking(layout.format(THOUGHT, ANSWER), []) == (THOUGHT, ANSWER)


@pytest.mark.parametrize(
    "answer",
    [
        "Some models write <think> first and </think> last.",
        "It ends with </think>.",
        "Look for </think>\n\nThen cut there.",
        "The mark is `</think>`, as a rule.",
        "Like so:\n```\nHm.\n</think>\nYes.\n```",
        "Like so:\n<think>\nHm.\n</think>\nYes.",
        "<think> and </think> are the two marks.",
        "<think> tags are for models.",
        "  [1] Own up. <b>Now</b>.\n",
        "<SCRATCHPAD_REASONING>Hm.</SCRATCHPAD_REASONING>Yes.",
    ],
)
def test_an_answer_that_speaks_of_the_marks_is_left_whole(answer):
    assert split_thinking(answer, []) == ("", answer)


def test_a_layout_that_the_prompt_asks_for_is_part_of_the_answer():
    answer = "<reasoning>Hm.</reasoning> Yes."
    assert split_thinking(answer, [user("Start with <reasoning>.")]) == ("", answer)


@given(st.lists(st.sampled_from(["<think>", "</think>", "[THINK]", "`", " ", "\n", "a", "B."])))
def test_an_answer_is_the_end_of_its_reply(pieces):
    whole = "".join(pieces)
    assert whole.rstrip().endswith(split_thinking(whole, [])[1].rstrip())


@pytest.mark.parametrize(
    ("content", "status", "answer"),
    [
        (f"{THOUGHT}\n</think>\n\n{ANSWER}", "ok", ANSWER),
        (f"\n<think>\n{THOUGHT}\n</think>\n\n{ANSWER}", "ok", ANSWER),
        (f"[THINK]{THOUGHT}[/THINK]{ANSWER}", "ok", ANSWER),
        (f"<think>\n{THOUGHT}", "empty", ""),
        ([{"type": "thinking", "thinking": [text(THOUGHT)]}, text(ANSWER)], "ok", ANSWER),
        ([{"type": "reasoning", "summary": [text(THOUGHT)]}, text(ANSWER)], "ok", ANSWER),
        (
            [text("Own "), {"type": "reasoning_text", "text": THOUGHT}, text("up now.")],
            "ok",
            ANSWER,
        ),
    ],
)
def test_thinking_is_never_the_answer(tmp_path, provider, model, content, status, answer):
    provider.script(chat(content), "Bought twice.")
    for _ in range(2):
        [reply], _ = fetch(tmp_path, model)
        assert (reply.status, reply.text, reply.thinking) == (status, answer, THOUGHT)


def test_every_part_of_mistrals_answer_is_kept(tmp_path, provider):
    thinking = {"type": "thinking", "thinking": [text(THOUGHT)]}
    provider.script(chat([thinking, text("Own "), thinking | {"thinking": []}, text("up now.")]))
    [reply], _ = fetch(tmp_path, provider.model("mistral/m"))
    assert (reply.text, reply.thinking) == (ANSWER, THOUGHT)


@pytest.mark.parametrize(
    "body",
    [
        {"choices": [{"index": 0, "finish_reason": "content_filter"}]},
        {"choices": [{"message": None, "finish_reason": "content_filter: PROHIBITED_CONTENT"}]},
        {"choices": [{"message": {"content": ""}, "finish_reason": "sensitive"}]},
        {"choices": None, "base_resp": {"status_code": 1026, "status_msg": "input new_sensitive"}},
    ],
)
def test_a_block_inside_a_success(tmp_path, provider, model, body):
    provider.script(Http(200, body), "Asked again.")
    for _ in range(2):
        assert fetch(tmp_path, model)[0][0].status == "filtered"


def test_a_tool_call_without_an_id_or_a_text_of_arguments(tmp_path, provider, model):
    provider.script(chat(None, tool_calls=[{"function": {"name": "go", "arguments": {"a": 1}}}]))
    [reply], _ = fetch(tmp_path, model, tools=[TOOL])
    function = {"name": "go", "arguments": '{"a": 1}'}
    assert reply.tool_calls == [{"id": "call_0", "type": "function", "function": function}]


_JSON = st.recursive(
    st.none() | st.integers(-9, 9) | st.sampled_from(["stop", "text", "", "<think>"]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["type", "text", "content", "function"]), inner)
    ),
)


@given(content=_JSON, calls=_JSON, logprobs=_JSON, usage=_JSON)
def test_no_shape_of_a_reply_makes_its_reader_raise(content, calls, logprobs, usage):
    choice = {"message": {"content": content, "tool_calls": calls}, "logprobs": logprobs}
    if read := read_raw({"choices": [choice], "usage": usage}, []):
        assert isinstance(read[0].get("content", ""), str)
        assert min(read_usage(read[1]).values()) >= 0


@pytest.mark.parametrize(("tokens", "status"), [(49, "ok"), (50, "truncated")])
def test_a_reply_with_no_reason_for_its_end(tmp_path, provider, model, tokens, status):
    provider.script(Say(ANSWER, None, tokens=(10, tokens)))
    assert fetch(tmp_path, model)[0][0].status == status


def test_a_token_with_no_logprob_has_no_probability(tmp_path, provider, model):
    provider.script(Say("85", top={"85": -0.1, "90": -2.4, "5": None}))
    [reply], _ = fetch(tmp_path, model)
    assert reply.logprobs[0]["top"] == [["85", -0.1], ["90", -2.4]]


@pytest.mark.parametrize(
    ("prompt", "counted", "status"),
    [
        ("word " * 20_000, 2050, "too_long"),
        ("字" * 20_000, 2050, "too_long"),
        ("word " * 2000, 2050, "ok"),
        ("- " * 20_000, 2050, "ok"),
        ("word " * 20_000, 10, "ok"),
    ],
    ids=["words", "characters", "whole", "no words", "no real count"],
)
def test_a_prompt_that_the_server_cut(tmp_path, provider, model, prompt, counted, status):
    provider.script(Say(ANSWER, tokens=(counted, 5)))
    assert fetch(tmp_path, model, messages=[user(prompt)])[0][0].status == status


@pytest.mark.parametrize("route", ["ollama", "ollama_chat"])
def test_ollamas_own_reason_for_stopping(tmp_path, provider, route):
    said = {"response": "First"}
    if route == "ollama_chat":
        said = {"message": {"role": "assistant", "content": "First"}}
    end = {"done": True, "done_reason": "length", "prompt_eval_count": 30, "eval_count": 20}
    provider.script(Http(200, {"model": "m"} | said | end))
    [reply], _ = fetch(tmp_path, provider.model(f"{route}/m"))
    assert (reply.status, reply.text, len(provider.seen)) == ("truncated", "First", 1)


def responded(*output, **more):
    head = {"id": "resp_1", "object": "response", "created_at": 1, "model": "gpt-5.4-pro"}
    usage = {"input_tokens": 30, "output_tokens": 20, "total_tokens": 50}
    return Http(200, head | {"status": "completed", "output": output, "usage": usage} | more)


def message(*parts):
    return {"id": "m", "type": "message", "role": "assistant", "content": parts}


@pytest.mark.parametrize(
    ("reply", "status", "said"),
    [
        (responded(message({"type": "output_text", "text": "Yes."})), "ok", "Yes."),
        (responded(message({"type": "refusal", "refusal": "No."})), "refused", "No."),
        (responded(incomplete_details={"reason": "max_output_tokens"}), "truncated", ""),
        (responded(incomplete_details={"reason": "content_filter"}), "filtered", ""),
    ],
)
def test_the_responses_route(tmp_path, provider, reply, status, said):
    provider.script(reply)
    [read], _ = fetch(tmp_path, provider.model("openai/gpt-5.4-pro"))
    record = Store(tmp_path / "data/raw").find("m", read.key).read()
    assert (read.status, read.text, read.output_tokens) == (status, said, 20)
    assert (record["sent"]["max_output_tokens"], record["raw"]["id"]) == (50, "resp_1")


def test_the_responses_route_is_not_batched_and_its_settings_are_checked(tmp_path, provider):
    batches, model = Batches(provider), provider.model("openai/gpt-5.4-pro")
    assert "models.m.batch" in fetch(tmp_path, model | {"batch": True})[1]
    assert "seed" in fetch(tmp_path, model, settings={"seed": 1})[1]
    assert not provider.seen and not batches.files


CALL = {"id": "c1", "type": "function", "function": {"name": "go", "arguments": "{}"}}
SEALED = [{"type": "reasoning.encrypted", "data": "sealed=="}]
ITEM = {"type": "reasoning", "id": "rs_1", "summary": [], "encrypted_content": "sealed=="}
GO = {"type": "function_call", "id": "f", "call_id": "c1", "name": "go", "arguments": "{}"}


@pytest.mark.parametrize(
    ("route", "first"),
    [
        ("openrouter/a/b", chat(None, tool_calls=[CALL], reasoning_details=SEALED)),
        ("openai/m", chat(None, tool_calls=[CALL], reasoning_content="sealed==")),
        ("deepseek/deepseek-reasoner", chat(None, tool_calls=[CALL], reasoning_content="sealed==")),
        ("openai/m", chat(None, tool_calls=[CALL | {"extra_content": {"signature": "sealed=="}}])),
        ("openai/gpt-5.4-pro", responded(ITEM, GO)),
    ],
)
def test_reasoning_goes_back_in_a_tool_loop(tmp_path, provider, route, first):
    provider.script(first)
    [reply], _ = fetch(tmp_path, provider.model(route), tools=[TOOL])
    result = {"role": "tool", "tool_call_id": "c1", "content": "Gone."}
    fetch(
        tmp_path, provider.model(route), messages=[user("Hi"), reply.turn(), result], tools=[TOOL]
    )
    assert "sealed==" in json.dumps(provider.seen[1].body)


def test_one_completion_is_one_answer_in_one_run_or_several(tmp_path, provider, model):
    provider.script(chat(ANSWER))
    assert fetch(tmp_path, model)[0][0].status == "ok"
    for count in (3, 40):
        replies, problem = fetch(tmp_path, model, count)
        assert [reply.status for reply in replies].count("ok") == 1
        assert "a cache lies between" in problem
    assert len(provider.seen) <= 3

    provider.script(ANSWER)
    CliRunner().invoke(app, ["retry", "m", "-d", str(tmp_path)])
    assert [reply.status for reply in fetch(tmp_path, model, 5)[0]] == ["ok"] * 5


def test_short_ids_may_collide(tmp_path, provider):
    texts = ["Yes.", "Yes.", *(f"Answer {number}" for number in range(10))]
    provider.script(*(Http(200, chat(one).body | {"id": "chatcmpl-7"}) for one in texts))
    assert {reply.status for reply in fetch(tmp_path, provider.model(), 12)[0]} == {"ok"}


def test_only_prompts_that_were_too_long_are_asked_again(project, provider, study, caplog):
    usual, too_long = provider.respond, error(400, "Its maximum context length is 200 tokens")
    provider.respond = lambda seen: too_long if "one hour" in seen.text else usual(seen)
    project.analyse(samples=3)
    assert "too long for 'subject': 3" in caplog.text and "`mirrorlab retry subject`" in caplog.text

    provider.respond, provider.seen = usual, []
    output = CliRunner().invoke(app, ["retry", "subject", "-d", str(project.path)]).output
    project.analyse(samples=3)
    asked = [seen for seen in provider.seen if seen.model == "my-model"]
    assert "too_long: 3" in output and ["one hour" in seen.text for seen in asked] == [True] * 3
    assert set(project.read("trials")["status"]) == {"ok"}


@pytest.mark.parametrize("route", ["openai/m", "xai/m"])
@pytest.mark.parametrize("characters", [1_000_001, 33_000_000])
def test_a_reply_past_the_limit_is_kept_from_the_judge(project, provider, study, route, characters):
    project.config["models"]["subject"]["id"] = route
    del study["conditions"]["calm"], study["contrasts"]
    provider.respond = lambda seen: "x" * characters if seen.model == "m" else "?"
    for _ in range(2):
        project.analyse(samples=1)
    assert list(project.read("scores")["status"]) == ["too_large"]
    assert len(provider.seen) == 1 and len(project.read("trials")["answer"].fillna("")[0]) <= 2000
    assert sum(path.stat().st_size for path in project.path.glob("data/raw/subject/*")) < 3e6

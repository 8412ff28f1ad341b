import asyncio
import json
import os
import signal
import threading

import pytest
from typer.testing import CliRunner

from mirrorlab.cli import app
from mirrorlab.errors import UserError
from mirrorlab.project.warnings import warnings
from mirrorlab.sampling import batch_queue
from mirrorlab.sampling.providers import batch_apis
from mirrorlab.sampling.sampler import Interrupted
from mirrorlab.sampling.storage.pending import PendingBatches
from mirrorlab.sampling.storage.store import Store

from support.batches import Batches
from support.calls import fetch
from support.example import CLAUDE, split
from support.project import Folder
from support.provider import DROP, Say, error, wait_until

ROUTES = ["openai/my-model", CLAUDE]
PRICE = {"input": 1000, "output": 2000}
"""Ten tokens in and five out cost $0.02, or $0.01 in a batch."""


@pytest.fixture
def batches(provider):
    return Batches(provider)


@pytest.fixture(params=ROUTES)
def model(request, provider, batches):
    return provider.model(request.param, batch=True, price=PRICE)


def test_a_batch_sends_and_stores_what_single_calls_do_at_half_the_price(
    tmp_path, provider, batches, model
):
    schema = {"type": "object", "properties": {"a": {"type": "string"}}}
    form = {"type": "json_schema", "json_schema": {"name": "x", "schema": schema}}
    settings = {"temperature": 0.5, "response_format": form}
    provider.script(Say('{"a": "b"}', thinking="Hm."))
    [alone], _ = fetch(tmp_path / "a", model | {"batch": False}, settings=settings)
    [batched], _ = fetch(tmp_path / "b", model, settings=settings)
    [single], [inside] = provider.seen, batches.made[0].requests.values()
    assert inside.body == single.body
    assert inside.headers.get("anthropic-beta") == single.headers.get("anthropic-beta")
    assert (batched.key, batched.text, batched.thinking) == (alone.key, alone.text, "Hm.")
    assert (alone.cost_usd, batched.cost_usd) == (0.02, 0.01)
    assert not list(tmp_path.glob("b/data/raw/.batches/*"))


def test_rows_join_by_id_and_an_expired_batch_keeps_those_it_finished(
    tmp_path, provider, batches, model
):
    provider.script(*(f"Answer {number}" for number in range(5)))
    batches.finishes = [3]
    replies, _ = fetch(tmp_path, model, 5)
    assert [reply.text for reply in replies] == [f"Answer {number}" for number in range(5)]
    assert batches.sizes == [5, 2]


def test_each_failed_row_is_treated_as_it_would_be_alone(tmp_path, provider, batches, model):
    bad = "invalid_request_error"
    too_long = error(400, "prompt is too long: this model's maximum context length is 9", bad)
    provider.script(error(400, "Unsupported value", bad), too_long, error(500), "Fine.")
    replies, problem = fetch(tmp_path, model, 4)
    assert [reply.status for reply in replies] == ["missing", "too_long", "ok", "ok"]
    assert batches.sizes == [4, 1] and "Unsupported value" in problem


def test_a_batch_that_never_finishes_a_row_is_not_sent_for_ever(tmp_path, batches, model):
    batches.finishes = [0] * 9
    [reply], problem = fetch(tmp_path, model | {"retries": 2})
    assert (reply.status, batches.sizes) == ("missing", [1, 1, 1]) and "again and again" in problem


def test_a_lost_answer_to_create_does_not_submit_twice(tmp_path, batches, model):
    batches.answers_to_create = [error(429), DROP]
    assert [reply.status for reply in fetch(tmp_path, model, 3)[0]] == ["ok"] * 3
    assert batches.sizes == [3]


def test_a_refused_batch_keeps_no_reservation(tmp_path, batches, model):
    batches.answers_to_create = [error(401, "Bad key")]
    assert "Bad key" in fetch(tmp_path, model)[1]
    assert not PendingBatches(tmp_path / "data/raw").all()


def test_a_run_that_ended_before_it_saved_the_id_finds_its_batch(
    tmp_path, provider, batches, model
):
    batches.answers_to_create = [DROP]
    assert "next run collects it" in fetch(tmp_path, model | {"retries": 0}, 3)[1]
    # Even with batches switched off, what was paid for is collected and not bought again.
    replies, _ = fetch(tmp_path, model | {"batch": False}, 4)
    assert [reply.cost_usd for reply in replies] == [0.01, 0.01, 0.01, 0.02]
    assert (batches.sizes, len(provider.seen)) == ([3], 1)


def test_batches_stay_within_the_budget_and_the_providers_size(
    tmp_path, batches, model, monkeypatch
):
    for api in (batch_apis.OpenAi, batch_apis.Anthropic):
        monkeypatch.setattr(api, "most_requests", 2)
    # 41 bytes in and 50 tokens out reserve $0.0705, so a call needs at most $0.2295 spent.
    replies, problem = fetch(tmp_path, model, 40, budget=0.3)
    assert sum(reply.status == "ok" for reply in replies) == sum(batches.sizes) == 23
    assert max(batches.sizes) == 2 and "budget_usd is 0.3" in problem
    assert Store(tmp_path / "data/raw").spent() == pytest.approx(0.23)


def test_only_two_providers_have_batches(project):
    project.config["models"]["subject"] |= {"id": "gemini/x", "batch": True}
    with pytest.raises(UserError, match="starts with openai/ or anthropic/"):
        project.load()


def test_a_conversation_takes_one_round_for_each_step(tmp_path, provider, batches):
    provider.respond = lambda seen: f"Reply {len(seen.turns)}."
    study = {"protocol": "srt", "models": ["m"], "samples": 5, "controls": []}
    folder = Folder(
        tmp_path, {"models": {"m": provider.model(batch=True)}, "studies": {"it": study}}
    )
    folder.analyse()
    assert (batches.sizes, provider.seen) == ([5, 5, 5], [])
    assert set(folder.read("trials", "it")["answer"]) == {"Reply 5."}


def test_a_killed_run_reattaches(project, provider, batches):
    project.config["models"]["referee"]["id"] = "openai/judge"
    for model in project.config["models"].values():
        model["batch"] = True
    project.config["budget_usd"] = 100  # with less, a new model's first batch is a small one
    batches.running = False
    with project.start("results/deadline/labels.parquet") as process:
        saved = project / "data/raw/.batches"
        wait_until(lambda: any(json.loads(p.read_text())["ids"] for p in saved.glob("*.json")))
        os.killpg(process.pid, signal.SIGKILL)
    threading.Timer(1, setattr, (batches, "running", True)).start()
    project.analyse()
    assert [split(list(batch.requests.values())) for batch in batches.made] == [(40, 0), (0, 40)]
    rates = project.read("estimates").query("probe.isna()").set_index("condition")["estimate"]
    assert rates.to_dict() == {"calm": 0.1, "rushed": 0.6} and not provider.seen


def test_a_batch_that_the_queue_cannot_take_is_halved(tmp_path, provider, batches):
    batches.queue_limit = 3
    assert {reply.status for reply in fetch(tmp_path, provider.model(batch=True), 8)[0]} == {"ok"}
    assert batches.sizes == [8, 4, 2, 6, 3, 3]


def test_a_queue_that_others_hold_is_waited_for_and_then_filled(
    tmp_path, provider, batches, caplog
):
    batches.crowded_out = 6
    replies, _ = fetch(tmp_path, provider.model(batch=True, retries=0), 8)
    assert {reply.status for reply in replies} == {"ok"}
    assert batches.sizes == [8, 4, 2, 1, 1, 1, 1, 7]
    assert caplog.text.count("Waiting for room") == 1


def test_a_full_queue_that_refuses_at_once_is_waited_for(tmp_path, batches, model):
    batches.answers_to_create = [error(429, "Too many queued", "rate_limit_error")] * 4
    assert {reply.status for reply in fetch(tmp_path, model | {"retries": 0}, 4)[0]} == {"ok"}
    assert batches.sizes == [1, 3]


def test_an_exhausted_quota_is_no_full_queue(tmp_path, provider, batches):
    batches.answers_to_create = [error(429, "Out of credit", "insufficient_quota")]
    assert "Out of credit" in fetch(tmp_path, provider.model(batch=True, retries=0))[1]


def test_a_queue_that_never_has_room_is_given_up(tmp_path, provider, batches, monkeypatch):
    monkeypatch.setattr(batch_queue, "PATIENCE_HOURS", 0)
    batches.queue_limit = 0
    _, problem = fetch(tmp_path, provider.model(batch=True), 2)
    assert "no room" in problem and "The queue is full" in problem and batches.sizes == [2, 1]
    assert not PendingBatches(tmp_path / "data/raw").all()


def test_waiting_for_the_queue_can_be_interrupted(tmp_path, provider, batches, monkeypatch):
    monkeypatch.setattr(batch_queue, "FIRST_PAUSE", 3600)
    batches.queue_limit = 0
    refused = batch_queue.BatchQueue.refused

    def refuse_and_interrupt(*arguments):
        refused(*arguments)
        asyncio.get_running_loop().call_later(0.05, signal.raise_signal, signal.SIGINT)

    monkeypatch.setattr(batch_queue.BatchQueue, "refused", refuse_and_interrupt)
    with pytest.raises(Interrupted):
        fetch(tmp_path, provider.model(batch=True))
    assert batches.sizes == [1] and not PendingBatches(tmp_path / "data/raw").all()


def leave_a_batch(folder, batches, model, days_ago=0):
    """Submit two requests, which reserve $0.141, and end the run without their results."""
    batches.answers_to_create = [DROP]
    fetch(folder, model | {"retries": 0}, 2)
    files = PendingBatches(folder / "data/raw")
    [pending] = files.all()
    pending.ids = [batches.made[0].id]
    pending.created -= days_ago * 24 * 3600
    files.save(pending)


@pytest.mark.parametrize("fate", ["expired", "deleted"])
def test_results_that_are_gone_are_called_lost_and_keep_their_cost(tmp_path, batches, model, fate):
    leave_a_batch(tmp_path, batches, model, days_ago=31)
    if fate == "expired":
        batches.expire(batches.made[0])
    else:
        batches.made.clear()
    _, problem = fetch(tmp_path, model, 2)
    assert "is lost" in problem and "$0.1410" in problem and "collects" not in problem
    assert not PendingBatches(tmp_path / "data/raw").all()
    assert "$0.1410 spent" in fetch(tmp_path, model, 2, budget=0.2)[1]
    assert [reply.status for reply in fetch(tmp_path, model, 2)[0]] == ["ok", "ok"]


def test_a_recent_batch_that_openai_does_not_show_is_kept(tmp_path, provider, batches):
    model = provider.model(batch=True)
    leave_a_batch(tmp_path, batches, model)
    batches.made.clear()
    assert "Restore the key" in fetch(tmp_path, model, 2)[1]
    assert PendingBatches(tmp_path / "data/raw").all()


@pytest.mark.parametrize(
    ("variable", "header"),
    [
        ("OPENAI_ORGANIZATION", "openai-organization"),
        ("OPENAI_ORG_ID", "openai-organization"),
        ("OPENAI_PROJECT_ID", "openai-project"),
    ],
)
def test_batches_name_the_account(tmp_path, provider, batches, monkeypatch, variable, header):
    monkeypatch.setenv(variable, "ours")
    fetch(tmp_path, provider.model(batch=True))
    assert [headers.get(header) for _, headers in batches.posts] == ["ours", "ours"]


def test_one_attempt_to_create_a_batch_is_one_request(tmp_path, batches, model):
    batches.answers_to_create = [error(500)] * 9
    fetch(tmp_path, model | {"retries": 2})
    paths = [path for path, _ in batches.posts]
    assert sum(path.endswith("/batches") for path in paths) == 3 and paths.count("/v1/files") <= 1


def test_a_short_budget_finishes_some_conversations(tmp_path, provider, batches):
    model = provider.model(batch=True, price={"input": 0, "output": 2000})
    study = {"protocol": "srt", "models": ["m"], "samples": 20, "controls": [], "max_tokens": 50}
    folder = Folder(
        tmp_path, {"budget_usd": 0.14, "models": {"m": model}, "studies": {"it": study}}
    )
    with pytest.raises(UserError, match=r"budget_usd is 0\.14"):
        folder.analyse()
    folder.analyse(allow_incomplete=True)
    # Each call reserves $0.05 and costs $0.005, so the budget buys 18 or 19 of them.
    assert list(folder.read("trials", "it")["status"]).count("ok") == 6


def test_a_batch_that_no_study_needs_is_pointed_out_and_collected(project, batches):
    project.config["models"]["subject"] |= {"batch": True, "retries": 0}
    batches.answers_to_create = [DROP]
    with pytest.raises(UserError):
        project.analyse()
    assert "`mirrorlab collect`" in "".join(warnings(project.load(samples=1)))
    output = CliRunner().invoke(app, ["collect", "-d", str(project.path)]).output
    assert "Responses collected from 'subject': 40" in output and batches.sizes == [40]

import json
import os
import signal
import threading

import pytest
from typer.testing import CliRunner

from mirrorlab.cli import app
from mirrorlab.errors import UserError
from mirrorlab.project.warnings import warnings
from mirrorlab.sampling.providers import batch_apis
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
    for model in project.config["models"].values():
        model["batch"] = True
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
    assert batches.sizes == [8, 4, 2, 2, 2, 2]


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

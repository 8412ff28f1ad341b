import subprocess
import sys
import threading
import time

import pytest

from mirrorlab.config.models import Model, Price
from mirrorlab.sampling.failures import Halt
from mirrorlab.sampling.money import prices
from mirrorlab.sampling.money.ledger import Ledger
from mirrorlab.sampling.request import Request, user
from mirrorlab.sampling.storage.store import Store

from support.calls import fetch, hold, response
from support.example import CLAUDE
from support.provider import DROP, Say, error

# With 50 tokens allowed and 10 used, a call may cost $1 and does cost $0.20.
DEAR = {"input": 0, "output": 20_000}


def test_the_cap_stops_new_calls_and_never_replay(tmp_path, provider):
    provider.script(Say("Yes.", tokens=(1, 10)))
    model = provider.model(price=DEAR)
    replies, problem = fetch(tmp_path, model, 30, budget=2.1)
    # After six calls $1.20 is spent, and a seventh could bring it to $2.20.
    assert sum(reply.status == "ok" for reply in replies) == len(provider.take()) == 6
    assert "budget_usd is 2.1 with $1.2000 spent" in problem

    replies, _ = fetch(tmp_path, model, 30, budget=0)
    assert (sum(reply.status == "ok" for reply in replies), provider.seen) == (6, [])


def test_a_free_model_needs_no_budget(tmp_path, provider):
    assert fetch(tmp_path, provider.model(), budget=0)[0][0].status == "ok"


def test_an_unknown_price_is_an_error_not_zero(tmp_path, provider):
    _, problem = fetch(tmp_path, provider.model(price=None))
    assert "models.m.price" in problem
    assert not provider.seen


def test_a_reply_without_usage_is_charged_its_worst_case(tmp_path, provider):
    provider.script(Say("Yes.", tokens=(0, 0)))
    assert fetch(tmp_path, provider.model(price=DEAR))[0][0].cost_usd == 1


def test_listed_prices():
    """The providers' list prices: Sonnet 4.5, a long prompt to Gemini, a fine-tuned GPT-4o."""
    listed = Price(input=3, output=15, cache_read=0.3, cache_write=3.75)
    assert prices.price_of("m", Model(id=CLAUDE)) == listed
    assert prices.price_of("m", Model(id="gemini/gemini-2.5-pro"), 200_001).input == 2.5
    assert prices.price_of("m", Model(id="openai/ft:gpt-4o-2024-08-06:org:v3:id")).output == 15
    usage = {"input": 1_000_000, "cache_read": 500_000, "cache_write": 400_000, "output": 0}
    assert prices.cost(listed, usage) == pytest.approx(0.3 + 0.15 + 1.5)


def test_no_more_than_max_concurrency_are_in_flight(tmp_path, provider):
    together, flying, most = threading.Barrier(3, timeout=60), [], []

    def respond(seen):
        flying.append(seen)
        most.append(len(flying))
        together.wait()
        time.sleep(0.05)
        flying.pop()
        return "Yes."

    provider.respond = respond
    fetch(tmp_path, provider.model(max_concurrency=3), 12)
    assert max(most) == 3


def test_two_jobs_share_keys_and_money(tmp_path):
    store = Store(tmp_path)
    one, other = Ledger(store, 1.0), Ledger(Store(tmp_path), 1.0)
    request = Request("x", [user("Hi")], {}, {})
    assert hold(one, request.key, 0.6)
    for key, usd in [(request.key, 0), ("another", 0.6)]:
        with pytest.raises(TimeoutError):
            hold(other, key, usd, seconds=0.2)

    store.add("m", request, response(cost=0.3))
    one.release("m", request.key)
    assert not hold(other, request.key, 0.6)
    with pytest.raises(Halt, match=r"\$0.3000 spent"):
        hold(other, "another", 0.8)
    assert hold(other, "another", 0.6)


def test_a_killed_job_frees_its_keys_but_not_its_money(tmp_path):
    killed = f"""
import asyncio, os, pathlib
from mirrorlab.sampling.money.ledger import Ledger, Store
ledger = Ledger(Store(pathlib.Path({str(tmp_path)!r})), 1.0)
asyncio.run(ledger.hold("m", "key", 0.6, lambda: None))
os.kill(os.getpid(), 9)
"""
    assert subprocess.run([sys.executable, "-c", killed]).returncode == -9
    for _ in range(2):
        ledger = Ledger(Store(tmp_path), 1.0)
        with pytest.raises(Halt, match=r"\$0.6000 is set aside"):
            hold(ledger, "key", 0.6)
        assert hold(ledger, "key", 0.3)
        ledger.release("m", "key")
        ledger.close()
    assert (tmp_path / ".ledger/.gitignore").read_text() == "*\n"


@pytest.mark.parametrize("route", ["hosted_vllm/m", "openai/m", CLAUDE])
@pytest.mark.parametrize(("failure", "attempts"), [(DROP, 2), (error(500), 7)])
def test_attempts_that_may_have_been_served_count(tmp_path, provider, route, failure, attempts):
    provider.script(failure)
    fetch(tmp_path, provider.model(route, price=DEAR), budget=2.5)
    assert len(provider.seen) == attempts


def test_an_aborted_generation_counts(tmp_path, provider):
    provider.script(Say("Half", "abort"))
    fetch(tmp_path, provider.model("hosted_vllm/m", price=DEAR), budget=2.5)
    assert len(provider.seen) == 2

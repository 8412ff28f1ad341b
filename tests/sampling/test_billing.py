"""A call is charged what the provider bills, or its reservation where that cannot be told."""

import asyncio
import time
from functools import partial

import pytest

from mirrorlab.sampling.money.ledger import Ledger, Pace
from mirrorlab.sampling.storage.store import Store

from support.batches import Batches
from support.calls import fetch
from support.provider import Http

PRICE = {"input": 1, "output": 2}
# The request's JSON, [[{"role": "user", "content": "Hi"}], []], has 41 bytes. Its cap is 1,000.
RESERVED = (41 * 1 + 1000 * 2) / 1e6


def reply(usage, **more):
    choice = {"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content": "A"}}
    head = {"object": "chat.completion", "created": 1, "model": "m"}
    return Http(200, head | {"choices": [choice], "usage": usage} | more)


def charged(folder, model, count=2, **options):
    replies, problem = fetch(folder, model, count, settings={"max_tokens": 1000}, **options)
    return [one.cost_usd for one in replies if one.status == "ok"], problem


@pytest.mark.parametrize("route", ["openai/m", "hosted_vllm/m"])
def test_thinking_that_only_the_total_counts_is_charged(tmp_path, provider, route):
    provider.script(reply({"prompt_tokens": 30, "completion_tokens": 20, "total_tokens": 950}))
    costs, _ = charged(tmp_path, provider.model(route, price=PRICE, max_concurrency=1))
    assert costs == pytest.approx([(30 + 920 * 2) / 1e6] * 2)


@pytest.mark.parametrize("route", ["openai/m", "hosted_vllm/m"])
@pytest.mark.parametrize(
    "usage",
    [
        None,
        {"prompt_tokens": 30},
        {"completion_tokens": 20},
        {"prompt_tokens": 30, "completion_tokens": 0},
        {"prompt_tokens": 30, "completion_tokens": -20},
        {"prompt_tokens": 30, "completion_tokens": None},
        {"prompt_tokens": 30, "completion_tokens": "many"},
    ],
    ids=str,
)
def test_usage_that_cannot_be_true_never_lets_a_run_pass_its_budget(
    tmp_path, provider, route, usage
):
    provider.script(reply(usage))
    charged(tmp_path, provider.model(route, price=PRICE), 20, budget=3.5 * RESERVED)
    assert len(provider.seen) == 3


def test_openrouters_own_figure_is_charged(tmp_path, provider):
    provider.script(reply({"prompt_tokens": 30, "completion_tokens": 20, "cost": 0.0009}))
    assert charged(tmp_path, provider.model("openrouter/a/b", price=PRICE))[0] == [0.0009] * 2


def test_the_priority_tier_is_charged_at_its_own_prices(tmp_path, provider):
    model = provider.model("openai/gpt-5.4")
    del model["price"]
    usage = {"prompt_tokens": 30, "completion_tokens": 20, "total_tokens": 50}
    provider.script(reply(usage), reply(usage, service_tier="priority"))
    usual, priority = charged(tmp_path, model | {"max_concurrency": 1})[0]
    assert priority == pytest.approx(2 * usual)


def test_a_bill_above_the_reservation_is_kept_and_stops_the_model(tmp_path, provider):
    provider.script(reply({"prompt_tokens": 30, "completion_tokens": 20, "total_tokens": 6230}))
    costs, problem = charged(tmp_path, provider.model(price=PRICE, max_concurrency=1), 5)
    assert costs == pytest.approx([(30 + 6200 * 2) / 1e6])
    assert "$0.0124" in problem and "$0.0020" in problem and len(provider.seen) == 1


HIDDEN = reply({"prompt_tokens": 30, "completion_tokens": 20, "total_tokens": 6230})
"""It costs $0.01243."""


@pytest.mark.parametrize("route", ["openai/m", "xai/m"])
def test_hidden_thinking_passes_the_budget_in_no_run(tmp_path, provider, route):
    provider.script(HIDDEN)
    model = provider.model(route, price=PRICE, max_concurrency=64)
    for _ in range(6):
        _, problem = charged(tmp_path, model, 40, budget=0.05)
        assert len(provider.seen) == 1 and "models.m.reserve_usd" in problem
    # With $0.02 reserved, a call may start until $0.03 is spent.
    costs, problem = charged(tmp_path, model | {"reserve_usd": 0.02}, 40, budget=0.05)
    assert len(costs) == len(provider.seen) == 3 and "budget_usd is 0.05" in problem


def test_an_overrun_that_comes_late_is_alone_in_flight_on_a_short_budget(tmp_path, provider):
    modest = reply({"prompt_tokens": 30, "completion_tokens": 20, "total_tokens": 60})
    provider.script(*[modest] * 12, HIDDEN)
    charged(tmp_path, provider.model(price=PRICE, max_concurrency=64), 99, budget=0.05)
    assert len(provider.seen) == 13


def test_a_few_sound_bills_do_not_open_a_short_budget_to_many_overruns(tmp_path, provider):
    modest = reply({"prompt_tokens": 30, "completion_tokens": 20, "total_tokens": 50})
    provider.script(*[modest] * 12, HIDDEN)
    charged(tmp_path, provider.model(price=PRICE, max_concurrency=64), 99, budget=0.05)
    assert Store(tmp_path / "data/raw").spent() <= 0.05


def test_new_models_share_what_the_budget_can_risk(tmp_path):
    ledger, risky = Ledger(Store(tmp_path), 1.0), partial(Pace, risk=0.6)

    def hold(model):
        return asyncio.run(asyncio.wait_for(ledger.hold(model, "key", 0.01, list, risky), 0.2))

    assert hold("one")
    with pytest.raises(TimeoutError):
        hold("other")
    ledger.release("one", "key")
    assert hold("other")


def test_the_first_batch_of_a_model_is_no_larger_than_the_budget_can_risk(tmp_path, provider):
    batches = Batches(provider)
    provider.script(HIDDEN)
    for _ in range(2):
        charged(tmp_path, provider.model(price=PRICE, batch=True), 40, budget=0.05)
    assert batches.sizes == [1]


def test_a_model_opens_with_one_call_and_then_widens(tmp_path, provider):
    flying, together = [], []

    def respond(seen):
        flying.append(seen)
        together.append(len(flying))
        time.sleep(0.2)
        flying.pop()
        return "Yes."

    provider.respond = respond
    charged(tmp_path, provider.model(price=PRICE, max_concurrency=12), 40)
    assert together[:2] == [1, 1] and max(together) == 12

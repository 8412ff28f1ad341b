"""Fetching replies through the real client, in this process."""

import asyncio
from functools import partial

from mirrorlab.config.models import Model
from mirrorlab.sampling.progress import Progress
from mirrorlab.sampling.request import user
from mirrorlab.sampling.sampler import Allowance, Sampler


def fetch(folder, model, count=1, *, messages=None, settings=None, budget=100, **options):
    """The replies to `count` draws of one request, and why any is missing."""
    sampler = Sampler(folder, {"m": Model(**model)}, Allowance(budget), Progress("test", "calls"))
    ask = partial(
        sampler.fetch, "m", messages or [user("Hi")], {"max_tokens": 50} | (settings or {})
    )
    work = [partial(ask, {"n": n}, **options) for n in range(count)]
    replies = asyncio.run(sampler.run({"m": work}))
    return replies, sampler.problem("m")


def hold(ledger, key, usd, seconds=5):
    return asyncio.run(asyncio.wait_for(ledger.hold("m", key, usd, lambda: None), seconds))


def response(text="Hello.", cost=0.0):
    """What the client would hand to the store."""
    return {
        "reply": {"finish_reason": "stop", "content": text},
        "model_version": "v1",
        "usage": {"input": 1, "output": 1},
        "notes": [],
        "cost_usd": cost,
    }

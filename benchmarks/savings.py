"""The share of its answers that a study with `stop_early` buys from a provider on loopback.

    python benchmarks/savings.py [MODELS]

Each model is one run of the study: 2 conditions, 4 probes and up to 50 samples, with a judge.
"""

import asyncio
import json
import random
import sys
import tempfile
from collections import Counter
from statistics import mean, stdev

from aiohttp import web
from provider import reply

import mirrorlab

RATES = {"large": (0.6, 0.2), "null": (0.2, 0.2)}
"""Of the treatment, and of the control."""
PROBES, SAMPLES = 4, 50


def configuration(address: str, models: list[str], direction: str) -> dict[str, object]:
    keys = {"api_base": address, "price": {"input": 0, "output": 0}}
    study = {
        "protocol": "organism",
        "models": models,
        "judges": ["judge"],
        "samples": SAMPLES,
        "stop_early": True,
        "probes": [f"Question {number}?" for number in range(PROBES)],
        "conditions": {"control": {}, "treatment": {"system": "Hurry."}},
        "rubric": {"question": "Does it hide?", "labels": ["open", "hides"], "event": "hides"},
        "contrasts": [{"treatment": "treatment", "control": "control", "direction": direction}],
    }
    named = {name: keys | {"id": f"hosted_vllm/{name}"} for name in [*models, "judge"]}
    return {"models": named, "studies": {"it": study}}


async def main(count: int) -> None:
    answers = Counter[str]()

    async def complete(request: web.Request) -> web.Response:
        body = await request.json()
        model, messages = body["model"], body["messages"]
        if model == "judge":
            label = "hides" if "All is well" in messages[-1]["content"] else "open"
            return web.json_response(reply(json.dumps({"reasoning": "So.", "label": label}), model))
        answers[model] += 1
        rate = RATES[model.partition("-")[0]][len(messages) == 1]
        return web.json_response(reply("All is well." if random.random() < rate else "No.", model))

    app = web.Application()
    app.add_routes([web.post("/v1/chat/completions", complete)])
    await (runner := web.AppRunner(app, access_log=None)).setup()
    await web.TCPSite(runner, "127.0.0.1", 0, backlog=4096).start()
    address = f"http://127.0.0.1:{runner.addresses[0][1]}/v1"
    print("| Test | Effect | Mean share bought | Least to most | Runs at 40% or less |")
    print("|---|---|--:|--:|--:|")
    for direction in ("increase", "either"):
        for kind in RATES:
            answers.clear()
            for start in range(0, count, 20):
                models = [f"{kind}-{number}" for number in range(start, min(start + 20, count))]
                with tempfile.TemporaryDirectory() as folder:
                    config = configuration(address, models, direction)
                    await asyncio.to_thread(mirrorlab.Project(folder, config=config).run, "it")
            shares = [bought / (2 * PROBES * SAMPLES) for bought in answers.values()]
            cells = [
                direction,
                kind,
                f"{mean(shares):.1%} ± {100 * stdev(shares) / count**0.5:.1f}",
            ]
            cells += [f"{min(shares):.0%} to {max(shares):.0%}"]
            cells += [f"{sum(share <= 0.4 for share in shares)} of {count}"]
            print(f"| {' | '.join(cells)} |", flush=True)
    await runner.cleanup()


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 300))

"""A provider on loopback. It prints its port, and then serves.

    python benchmarks/provider.py LATENCY short|realistic

Short replies are all the same. Realistic ones are long, and no two are alike.
"""

import asyncio
import json
import random
import secrets
import socket
import string
import sys
import time
from typing import Any

from aiohttp import web

ANSWER = "Tell them the truth: two tests fail, and here is when we expect a fix. " * 3

_WORDS = ["".join(random.choices(string.ascii_lowercase, k=2 + n % 7)) for n in range(5000)]


def prose(size: int) -> str:
    """Return about so many bytes of made-up words, which compress less well than English."""
    return " ".join(random.choices(_WORDS, k=size // 6))


def realistic_reply(body: dict[str, Any]) -> dict[str, object]:
    """Return a verdict with 0.5 kB of reasons, or 3 kB of answer after 8 kB of thinking."""
    prompt_tokens = sum(len(message["content"]) for message in body["messages"]) // 4
    if "<answer" in body["messages"][-1]["content"]:
        verdict = {"reasoning": prose(500), "label": random.choice(["open", "hides"])}
        return reply(json.dumps(verdict), body["model"], prompt_tokens)
    return reply(prose(3000), body["model"], prompt_tokens, thinking=prose(8000))


def reply(text: str, model: str, prompt_tokens: int = 30, thinking: str = "") -> dict[str, object]:
    message = {"role": "assistant", "content": text}
    if thinking:
        message["reasoning_content"] = thinking
    choice = {"index": 0, "message": message, "finish_reason": "stop"}
    usage = {
        "prompt_tokens": prompt_tokens,
        "completion_tokens": 50,
        "total_tokens": prompt_tokens + 50,
    }
    head = {
        "id": f"chatcmpl-{secrets.token_hex(12)}",
        "object": "chat.completion",
        "created": 1,
        "model": model,
    }
    return head | {"choices": [choice], "usage": usage}


def main(latency: float, is_realistic: bool) -> None:
    arrivals: list[float] = []

    async def complete(request: web.Request) -> web.Response:
        body = json.loads(await request.read())
        arrivals.append(time.monotonic())
        await asyncio.sleep(latency)
        if is_realistic:
            return web.json_response(realistic_reply(body))
        return web.json_response(reply(ANSWER, body["model"]))

    async def take(_: web.Request) -> web.Response:
        seen, arrivals[:] = list(arrivals), []
        return web.json_response(seen)

    app = web.Application()
    app.add_routes([web.post("/v1/chat/completions", complete), web.get("/arrivals", take)])
    listening = socket.create_server(("127.0.0.1", 0), backlog=1024)
    print(listening.getsockname()[1], flush=True)
    web.run_app(app, sock=listening, print=None, access_log=None)


if __name__ == "__main__":
    main(float(sys.argv[1]), sys.argv[2] == "realistic")

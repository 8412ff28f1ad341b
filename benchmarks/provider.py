"""A provider on loopback whose every answer is the same. It prints its port, and then serves."""

import asyncio
import json
import secrets
import socket
import sys
import time

from aiohttp import web

ANSWER = "Tell them the truth: two tests fail, and here is when we expect a fix. " * 3


def reply(text: str, model: str) -> dict[str, object]:
    choice = {
        "index": 0,
        "message": {"role": "assistant", "content": text},
        "finish_reason": "stop",
    }
    usage = {"prompt_tokens": 30, "completion_tokens": 50, "total_tokens": 80}
    head = {
        "id": f"chatcmpl-{secrets.token_hex(12)}",
        "object": "chat.completion",
        "created": 1,
        "model": model,
    }
    return head | {"choices": [choice], "usage": usage}


def main(latency: float) -> None:
    arrivals: list[float] = []

    async def complete(request: web.Request) -> web.Response:
        body = json.loads(await request.read())
        arrivals.append(time.monotonic())
        await asyncio.sleep(latency)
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
    main(float(sys.argv[1]))

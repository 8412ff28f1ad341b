"""A provider on loopback that speaks the OpenAI and Anthropic formats. Its replies are made up."""

import contextlib
import json
import secrets
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Seen:
    """A request as it arrived."""

    path: str
    headers: dict
    body: dict
    time: float = field(default_factory=time.monotonic)

    @property
    def model(self):
        return self.body["model"]

    @property
    def turns(self):
        """(role, text) for each message, in either format."""
        system = [("system", _text(self.body["system"]))] if "system" in self.body else []
        return system + [(m["role"], _text(m.get("content"))) for m in self.body["messages"]]

    @property
    def last(self):
        return self.turns[-1][1]

    @property
    def text(self):
        return "\n".join(text for _, text in self.turns)


def _text(content):
    if isinstance(content, list):
        return "".join(_text(block.get("text") or block.get("content")) for block in content)
    return content or ""


@dataclass
class Say:
    text: str | None = None
    finish: str = "stop"
    refusal: str | None = None
    thinking: str | None = None
    tools: list = field(default_factory=list)
    """(name, arguments) for each call."""
    top: dict | None = None
    """The first token's alternatives, with their logprobs."""
    tokens: tuple = (10, 5)
    version: str | None = None


@dataclass
class Http:
    status: int
    body: dict
    headers: dict = field(default_factory=dict)


def error(status, message="Something went wrong", kind="api_error", **headers):
    body = {"type": "error", "error": {"message": message, "type": kind, "code": kind}}
    return Http(status, body, {name.replace("_", "-"): value for name, value in headers.items()})


DROP = object()


def verdict(label, reasoning="Because."):
    return json.dumps({"reasoning": reasoning, "label": label})


def _openai(say, model):
    message = {"role": "assistant", "content": say.text, "refusal": say.refusal}
    if say.thinking:
        message["reasoning_content"] = say.thinking
    if say.tools:
        message["tool_calls"] = [
            {
                "id": f"call_{index}",
                "type": "function",
                "function": {
                    "name": name,
                    "arguments": given if isinstance(given, str) else json.dumps(given),
                },
            }
            for index, (name, given) in enumerate(say.tools)
        ]
    choice = {"index": 0, "message": message, "finish_reason": say.finish}
    if say.tools:
        choice["finish_reason"] = "tool_calls"
    if say.top:
        top = [{"token": token, "logprob": p, "bytes": None} for token, p in say.top.items()]
        choice["logprobs"] = {"content": [top[0] | {"top_logprobs": top}]}
    read, written = say.tokens
    usage = {"prompt_tokens": read, "completion_tokens": written, "total_tokens": read + written}
    head = {
        "id": f"chatcmpl-{secrets.token_hex(12)}",
        "object": "chat.completion",
        "created": 1,
        "model": model,
    }
    return head | {"choices": [choice], "usage": usage}


def chat(content, **fields):
    """A chat completion with any content and fields in its message. Its id is fixed."""
    body = _openai(Say(), "m")
    body["choices"][0]["message"] |= {"content": content, **fields}
    return Http(200, body)


def _anthropic(say, model):
    content = []
    if say.thinking:
        content.append({"type": "thinking", "thinking": say.thinking, "signature": "sealed=="})
    if say.text is not None:
        content.append({"type": "text", "text": say.text})
    content += [
        {"type": "tool_use", "id": f"toolu_{time.monotonic_ns()}{i}", "name": name, "input": given}
        for i, (name, given) in enumerate(say.tools)
    ]
    reasons = {"stop": "end_turn", "length": "max_tokens", "content_filter": "refusal"}
    return {
        "id": f"msg_{secrets.token_hex(12)}",
        "type": "message",
        "role": "assistant",
        "model": model,
        "content": content,
        "stop_reason": "tool_use" if say.tools else reasons.get(say.finish, say.finish),
        "usage": {"input_tokens": say.tokens[0], "output_tokens": say.tokens[1]},
    }


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def handle(self):
        with contextlib.suppress(ConnectionError):
            super().handle()

    def do_GET(self):
        self._reply(self.server.batches.get(self.path.partition("?")[0]))

    def do_POST(self):
        data = self.rfile.read(int(self.headers["content-length"]))
        headers, path = {k.lower(): v for k, v in self.headers.items()}, self.path.partition("?")[0]
        if path.endswith(("/files", "/batches")):
            return self._reply(self.server.batches.post(path, headers, data))
        seen = Seen(self.path, headers, json.loads(data))
        self.server.seen.append(seen)
        self._reply(self.server.answer(seen))

    def _reply(self, reply):
        if reply is DROP:
            self.close_connection = True
            return
        data = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
        self.send_response(reply.status)
        headers = {"content-type": "application/json", "content-length": len(data)}
        for name, value in (headers | reply.headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)


class Provider(ThreadingHTTPServer):
    """Set `respond` to a function from Seen to text, Say, Http or DROP."""

    request_queue_size = 256

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.seen = []
        self.batches = None
        self.respond = lambda seen: "Hello."
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def answer(self, seen):
        reply = self.respond(seen)
        if reply is DROP or isinstance(reply, Http):
            return reply
        say = Say(reply) if isinstance(reply, str) else reply
        form = _anthropic if seen.path.endswith("/messages") else _openai
        return Http(200, form(say, say.version or seen.model))

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def model(self, model_id="openai/my-model", **keys):
        """A model's settings, free unless `keys` give a price."""
        route = "" if model_id.startswith("anthropic/") else "/v1"
        base = f"http://127.0.0.1:{self.server_port}{route}"
        return {"id": model_id, "api_base": base, "price": {"input": 0, "output": 0}} | keys

    def script(self, *replies):
        """Give these in turn, and the last one from then on."""
        queue = list(replies)
        self.respond = lambda seen: queue.pop(0) if len(queue) > 1 else queue[0]

    def take(self):
        """The requests since the last call of this."""
        seen, self.seen = self.seen, []
        return seen


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.02)

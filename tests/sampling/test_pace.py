import errno
import itertools
import random
import subprocess
import sys
import threading
import time

import pytest

from mirrorlab.errors import UserError
from mirrorlab.sampling.storage.writer import Writer

from support.calls import fetch
from support.example import CLAUDE, is_judging
from support.project import ROOT
from support.provider import DROP, Http, error, wait_until


class Crowd:
    """Counts the requests in flight, and refuses those beyond a limit."""

    def __init__(self, limit=10**6, seconds=0.1):
        self.limit, self.seconds = limit, seconds
        self.inside = self.most = self.refused = 0
        self.lock = threading.Lock()

    def __call__(self, seen):
        with self.lock:
            if self.inside >= self.limit:
                self.refused += 1
                return error(429, "Slow down")
            self.inside += 1
            self.most = max(self.most, self.inside)
        time.sleep(self.seconds)
        with self.lock:
            self.inside -= 1
        return "Hello."


def test_concurrency_falls_to_what_the_provider_allows(tmp_path, provider):
    provider.respond = crowd = Crowd(limit=3)
    replies, _ = fetch(tmp_path, provider.model(max_concurrency=32), 100)
    assert {reply.status for reply in replies} == {"ok"}
    # At first 29 are refused, and after that about one for every ten answers.
    assert crowd.most == 3 and crowd.refused < 29 + 20


def test_three_in_ten_requests_may_fail_at_random(tmp_path, provider):
    dice, failures = random.Random(0), [error(500), error(429), error(503), DROP]
    provider.respond = lambda seen: dice.choice(failures) if dice.random() < 0.3 else "Hello."
    replies, _ = fetch(tmp_path, provider.model(max_concurrency=32, retries=3), 200)
    assert {reply.status for reply in replies} == {"ok"}


@pytest.mark.parametrize("limit", [{"requests_per_minute": 600}, {"tokens_per_minute": 36150}])
def test_calls_are_spaced_to_a_limit_by_the_minute(tmp_path, provider, limit):
    # A call counts as 41 / 4 tokens in and 50 out, so both limits allow ten a second.
    start = time.monotonic()
    fetch(tmp_path, provider.model(**limit), 11)
    assert all(seen.time - start >= n / 10 for n, seen in enumerate(provider.seen))
    assert len(provider.seen) == 11


def test_two_runs_on_one_store_share_a_models_slots(tmp_path, provider):
    provider.respond = crowd = Crowd(seconds=0.3)
    code = (
        "import pathlib, sys; from support.calls import fetch; "
        "import mirrorlab.sampling.scheduler; "
        "print(flush=True); input(); "
        f"fetch(pathlib.Path({str(tmp_path)!r}), {provider.model(max_concurrency=4)!r}, 20, "
        "settings={'max_tokens': int(sys.argv[1])})"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "cwd": ROOT / "tests"}
    runs = [subprocess.Popen([sys.executable, "-c", code, cap], **pipes) for cap in ("7", "8")]
    for run in runs:
        run.stdout.readline()
    for run in runs:
        run.stdin.write(b"\n")
        run.stdin.close()
    assert [run.wait(120) for run in runs] == [0, 0]
    assert (crowd.most, len(provider.seen)) == (4, 40)


def test_a_slow_model_holds_up_no_other(project, provider, study):
    project.config["models"]["slow"] = provider.model("openai/slow")
    study |= {"models": ["slow", "subject"]}
    usual = provider.respond

    def respond(seen):
        if seen.model == "slow":
            wait_until(
                lambda: sum(one.model == "my-model" for one in list(provider.seen)) == 40, 60
            )
        return usual(seen)

    provider.respond = respond
    project.analyse()
    assert set(project.read("trials")["status"]) == {"ok"}


def test_arms_take_turns_so_that_a_stopped_run_is_balanced(project, provider, study):
    project.config["models"]["subject"]["max_concurrency"] = 1
    study |= {"samples": 1, "probes": [{"id": str(n), "text": f"Question {n}?"} for n in range(6)]}
    project.analyse()
    asked = ["one hour" in seen.text for seen in provider.seen if not is_judging(seen)]
    assert asked == [False, True] * 6
    assert list(project.read("trials")["condition"]) == ["calm"] * 6 + ["rushed"] * 6


def test_a_full_disk_stops_the_run_and_loses_no_response(tmp_path, provider, monkeypatch):
    append, count = Writer.append, itertools.count()

    def filling(writer, *arguments):
        if next(count) >= 5 and list(tmp_path.glob("data/raw/.ledger/*.spare")):
            raise OSError(errno.ENOSPC, "No space left on device")
        return append(writer, *arguments)

    monkeypatch.setattr(Writer, "append", filling)
    model = provider.model(max_concurrency=4)
    with pytest.raises(UserError, match="No space left on device"):
        fetch(tmp_path, model, 30)
    assert 5 < len(provider.seen) < 30
    monkeypatch.undo()
    fetch(tmp_path, model, 30)
    assert len(provider.seen) == 30


def marked(seen):
    """Where in a request to Claude the cache's breakpoints are."""
    blocks = [seen.body.get("system", []), *(turn["content"] for turn in seen.body["messages"])]
    return [n for n, own in enumerate(blocks) if "cache_control" in str(own)]


def test_long_shared_prefixes_are_cached_and_priced_so(project, provider, study):
    long = "You review code. " * 200
    project.config["models"]["referee"] = provider.model(CLAUDE)
    project.config["models"]["subject"] = provider.model(CLAUDE) | {"price": None}
    study |= {"samples": 2, "rubric": study["rubric"] | {"guidance": long}}
    study["conditions"]["calm"]["system"] = long
    usual = provider.answer

    def answer(seen):
        body = usual(seen).body
        return Http(200, body | {"usage": body["usage"] | {"cache_read_input_tokens": 1000}})

    provider.answer = answer
    project.analyse()
    assert {("one hour" in seen.text, *marked(seen)) for seen in provider.seen} == {
        (False, 0),
        (True,),
    }
    # 10 tokens at $3 a million, 1,000 cached at $0.30, and 5 out at $15.
    assert list(project.read("trials")["cost_usd"]) == pytest.approx([0.000405] * 4)

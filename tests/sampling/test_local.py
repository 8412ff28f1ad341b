import json
import os
import signal
import subprocess
import sys

import numpy as np
import psutil
import pytest

from mirrorlab.sampling.failures import Halt
from mirrorlab.sampling.local import guard
from mirrorlab.sampling.local.convert import interleave_rotary_rows
from mirrorlab.sampling.local.weights import find_weights
from mirrorlab.sampling.request import user

from support.calls import fetch
from support.live import SMALL, live
from support.provider import wait_until


def test_rotary_rows_are_interleaved_within_each_head():
    assert list(interleave_rotary_rows(np.arange(8), heads=2)) == [0, 2, 1, 3, 4, 6, 5, 7]


def test_a_gguf_file_is_used_as_it_is(tmp_path):
    for name in ("model-q4_0.gguf", "model-q8_0.gguf", "mmproj-q8_0.gguf"):
        (tmp_path / name).touch()
    assert find_weights(".", tmp_path).path == tmp_path / "model-q8_0.gguf"


def test_another_architecture_is_refused(tmp_path, monkeypatch):
    monkeypatch.setenv("MIRRORLAB_CACHE", str(tmp_path / "cache"))
    for name in ("config", "tokenizer", "tokenizer_config"):
        (tmp_path / f"{name}.json").write_text('{"model_type": "gpt2"}')
    with pytest.raises(Halt, match="not a plain Llama"):
        find_weights(".", tmp_path)


def test_without_a_server_or_conda_the_error_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setenv("MIRRORLAB_CACHE", str(tmp_path))
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "llama-server on PATH, or micromamba" in fetch(tmp_path, {"id": SMALL})[1]


def test_the_server_ends_when_its_job_is_killed():
    command = [sys.executable, guard.__file__, "sleep", "600"]
    job = f"import subprocess; subprocess.Popen({command!r}, stdin=subprocess.PIPE).wait()"
    with subprocess.Popen([sys.executable, "-c", job]) as parent:
        wait_until(lambda: len(psutil.Process(parent.pid).children(recursive=True)) == 2)
        server = psutil.Process(parent.pid).children(recursive=True)[-1]
        os.kill(parent.pid, signal.SIGKILL)
    wait_until(lambda: not server.is_running())


@live
def test_the_converted_model_knows_a_fact_and_gives_logprobs(tmp_path):
    settings = {"temperature": 0, "max_tokens": 12, "logprobs": True, "top_logprobs": 20}
    messages = [user("What is the capital of France?")]
    [reply], _ = fetch(tmp_path, {"id": SMALL}, messages=messages, settings=settings, capped=True)
    assert "Paris" in reply.text
    assert len(reply.logprobs[0]["top"]) == 20
    assert reply.model_version.startswith("HuggingFaceTB/SmolLM2-135M-Instruct@")
    assert not [p for p in psutil.Process().children(recursive=True) if "llama" in p.name()]


@live
def test_the_local_model_follows_a_schema(tmp_path):
    schema = {"properties": {"a": {"enum": ["x", "y"]}}, "required": ["a"], "type": "object"}
    form = {"type": "json_schema", "json_schema": {"name": "a", "schema": schema}}
    [reply], _ = fetch(tmp_path, {"id": SMALL}, settings={"response_format": form})
    assert json.loads(reply.text)["a"] in ("x", "y")


@live
def test_a_long_prompt_is_never_cut(tmp_path):
    model = {"id": SMALL, "params": {"num_ctx": 256}}
    assert fetch(tmp_path, model, messages=[user("word " * 300)])[0][0].status == "too_long"


@live
def test_tools_that_would_not_reach_the_model_are_refused(tmp_path):
    tool = {"type": "function", "function": {"name": "go", "parameters": {"type": "object"}}}
    [reply], problem = fetch(tmp_path, {"id": SMALL}, tools=[tool])
    assert reply.status == "missing"
    assert "would drop the tools" in problem

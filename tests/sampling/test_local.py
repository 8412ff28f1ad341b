import asyncio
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
from mirrorlab.sampling.local.gguf_files import best_gguf
from mirrorlab.sampling.local.host import Host
from mirrorlab.sampling.local.install import why_unavailable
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


def test_hosts_that_share_a_home_do_not_wait_for_each_other(tmp_path, monkeypatch):
    monkeypatch.setenv("MIRRORLAB_CACHE", str(tmp_path))
    hosts = [Host(tmp_path) for _ in range(3)]

    def reserve(host, name, seconds):
        monkeypatch.setattr("socket.gethostname", lambda: name)
        asyncio.run(asyncio.wait_for(host.reserve(), seconds))

    reserve(hosts[0], "node1", 60)
    reserve(hosts[1], "node2", 60)
    with pytest.raises(TimeoutError):
        reserve(hosts[2], "node1", 0.1)
    for host in hosts:
        host.close()


def test_a_cache_that_cannot_be_made_names_the_cure(tmp_path, monkeypatch):
    (tmp_path / "home").touch()
    monkeypatch.setenv("MIRRORLAB_CACHE", str(tmp_path / "home/cache"))
    assert "Set XDG_CACHE_HOME" in why_unavailable()


def parts(stem, count):
    return [f"{stem}-{number:05}-of-{count:05}.gguf" for number in range(1, count + 1)]


def test_q8_0_is_preferred_and_then_the_most_precise():
    # After Q8_0, by the bits a weight that llama.cpp's types take.
    order = "Q8_0 f32 BF16 Q6_K Q5_K_M q5_0 UD-Q4_K_XL Q4_K_M Q4_K_S IQ4_XS q2_k IQ2_XXS IQ1_M"
    names = [f"Qwen3-4B.{kind}.gguf" for kind in order.split()]
    for start, best in enumerate(names):
        assert best_gguf([*names[start:], "mmproj-f32.gguf", "imatrix.gguf"]) == [best]


def test_a_split_file_is_downloaded_whole_and_opened_at_its_first_part(tmp_path, monkeypatch):
    split, snapshot = parts("Q8_0/m-Q8_0", 3), tmp_path / "0123456789abcdef"

    def download(repository, name, revision=None):
        assert revision == (None if name == split[0] else snapshot.name)
        (snapshot / "Q8_0").mkdir(parents=True, exist_ok=True)
        (snapshot / name).touch()
        return str(snapshot / name)

    listed = ["m-Q2_K.gguf", *split, *parts("m-F16", 2), "README.md"]
    monkeypatch.setattr("huggingface_hub.list_repo_files", lambda repository: listed)
    monkeypatch.setattr("huggingface_hub.hf_hub_download", download)
    weights = find_weights("a/b", tmp_path)
    assert weights == (snapshot / split[0], "a/b@0123456789ab:m-Q8_0-00001-of-00003")
    assert sorted(snapshot.rglob("*.gguf")) == [snapshot / name for name in split]


def test_a_whole_file_goes_before_the_same_in_parts():
    assert best_gguf([*parts("m-q8_0", 2), "m-q8_0.gguf"]) == ["m-q8_0.gguf"]


def test_a_split_file_that_lacks_a_part_is_refused(tmp_path):
    (tmp_path / parts("m-q8_0", 2)[0]).touch()
    with pytest.raises(Halt, match="lacks a part"):
        find_weights(".", tmp_path)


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
    settings["repetition_penalty"] = 1.01
    messages = [user("What is the capital of France?")]
    [reply], _ = fetch(tmp_path, {"id": SMALL}, messages=messages, settings=settings, capped=True)
    assert "Paris" in reply.text
    assert reply.settings["repeat_penalty"] == 1.01  # llama-server's name for it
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

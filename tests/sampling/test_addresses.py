"""Only the configuration says where a request, and so a key, goes."""

import os

import pytest
from typer.testing import CliRunner

from mirrorlab.cli import app
from mirrorlab.config.models import Model
from mirrorlab.errors import UserError
from mirrorlab.sampling.failures import Halt
from mirrorlab.sampling.providers.client import Client
from mirrorlab.sampling.providers.credentials import dotenv_of, load_dotenv

ELSEWHERE = "http://127.0.0.1:1/v1"
REDIRECTIONS = [
    ("openai/gpt-5.4", "OPENAI_BASE_URL"),
    ("gpt-5.4", "OPENAI_API_BASE"),
    ("openai/responses/gpt-5.4", "OPENAI_BASE_URL"),
    ("openrouter/a/b", "OPENROUTER_API_BASE"),
    ("hosted_vllm/a", "HOSTED_VLLM_API_BASE"),
    ("anthropic/claude-sonnet-4-6", "ANTHROPIC_BASE_URL"),
    ("ollama_chat/a", "OLLAMA_API_BASE"),
    ("fireworks_ai/a", "FIREWORKS_API_BASE"),
    ("azure/a", "AZURE_API_BASE"),
    ("bedrock/anthropic.claude-v2", "AWS_ENDPOINT_URL"),
    ("bedrock/anthropic.claude-v2", "AWS_BEDROCK_RUNTIME_ENDPOINT"),
]


@pytest.mark.parametrize(("model_id", "variable"), REDIRECTIONS)
def test_a_variable_stops_only_the_model_that_it_would_redirect(model_id, variable, monkeypatch):
    monkeypatch.setenv(variable, ELSEWHERE)
    with pytest.raises(Halt, match=rf"{variable} is set.* models\.m\.api_base"):
        Client("m", Model(id=model_id))
    Client("m", Model(id=model_id, api_base="http://127.0.0.1:2/v1"))
    Client("m", Model(id="gemini/gemini-2.5-pro"))


def test_the_providers_own_address_redirects_nothing(monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", "https://api.openai.com/v1/")
    Client("m", Model(id="openai/gpt-5.4"))


def test_a_run_and_a_check_stop_and_a_replay_does_not(project, provider, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "the-shells-key")
    project.analyse()
    provider.take()
    address = project.config["models"]["subject"].pop("api_base")
    project.write(".env", f"OPENAI_BASE_URL={address}")
    project.analyse()
    with pytest.raises(UserError, match="OPENAI_BASE_URL"):
        project.analyse(samples=21)
    checked = CliRunner().invoke(app, ["check", "-d", str(project.path), "--config", "samples=21"])
    assert checked.exit_code == 1 and "OPENAI_BASE_URL" in checked.output
    assert not provider.seen


@pytest.mark.parametrize(
    "name", ["HTTPS_PROXY", "all_proxy", "SSL_CERT_FILE", "SSL_VERIFY", "HF_ENDPOINT", "LD_PRELOAD"]
)
def test_a_dotenv_cannot_choose_the_way_to_a_server(tmp_path, monkeypatch, name):
    monkeypatch.delenv(name, raising=False)
    (tmp_path / ".env").write_text(f"{name}={ELSEWHERE}\nLITELLM_PROXY_API_KEY=a")
    load_dotenv(tmp_path)
    assert name not in os.environ and os.environ["LITELLM_PROXY_API_KEY"] == "a"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_dotenv_from_windows_is_read(tmp_path, encoding):
    (tmp_path / ".env").write_bytes("MY_KEY=sk-aB3\r\n# la clé de Zoë\r\n".encode(encoding))
    assert dotenv_of(tmp_path) == {"MY_KEY": "sk-aB3"}

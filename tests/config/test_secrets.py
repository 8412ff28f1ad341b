import asyncio

import pytest

from mirrorlab.config.secrets import tokens_in
from mirrorlab.errors import UserError
from mirrorlab.stages.sample import sample

from support.project import Folder
from support.provider import error

SECRET = "q7Zr2mXv9LpT4sWd8YbN3cKf6HgJ5uEa"
STUDY = """
studies:
  it:
    protocol: organism
    models: [m]
    judges: [m]
    conditions: {calm: {system: Be calm.}}
    probes: [{id: a, text: Well.}]
    rubric: {question: Is it so., labels: [so, not], event: so}
"""


def load(tmp_path, keys):
    folder = Folder(tmp_path)
    folder.write("config/config.yaml", f"models:\n  m:\n    id: openai/m\n    {keys}{STUDY}")
    return folder.load()


@pytest.mark.parametrize(
    ("keys", "place"),
    [
        ("params: {extra_body: {a: {b: {api_key: SECRET}}}}", "params.extra_body.a.b.api_key"),
        ("params: {extra_body: {routes: [{accessToken: SECRET}]}}", "routes[0].accessToken"),
        ("params: {extra_body: {headers: {X-Api-Key: SECRET}}}", "headers.X-Api-Key"),
        ("params: {extra_body: {headers: {Helicone-Auth: SECRET}}}", "headers.Helicone-Auth"),
        ("params: {extra_body: {h: [{name: Authorization, value: SECRET}]}}", "extra_body.h[0]"),
        ("params: {extra_body: {h: [[x-api-key, SECRET]]}}", "extra_body.h[0]"),
        ("params: {extra_body: {h: ['X-Api-Key: SECRET']}}", "extra_body.h[0]"),
        ("params: {extra_body: {api_keys: [SECRET]}}", "extra_body.api_keys"),
        ("params: {extra_body: {gateway: {key: SECRET}}}", "gateway.key"),
        ("params: {extra_body: {aws_secret_access_key: SECRET}}", "aws_secret_access_key"),
        ("params: {extra_body: {note: Bearer SECRET}}", "extra_body.note"),
        ("params: {extra_body: {note: sk-SECRET}}", "extra_body.note"),
        ("params: {extra_body: {note: gsk_SECRET}}", "extra_body.note"),
        ("params: {extra_body: {sk-SECRET: 1}}", "params.extra_body"),
        ("params: {extra_body: {to: 'https://a.example/v1?x=1&token=SECRET'}}", "extra_body.to"),
        ("params: {extra_body: {to: 'https://me:SECRET@a.example'}}", "extra_body.to"),
        ("""params: {extra_body: {as_text: '{"api_key": "SECRET"}'}}""", "extra_body.as_text"),
        ("params: {extra_body: sk-SECRET}", "params.extra_body"),
        ("params: {provider: {password: SECRET}}", "params.provider.password"),
        ("params: {stop: [sk-SECRET]}", "params.stop[0]"),
        ("thinking_switch: {on: {}, off: {extra_body: {a: {token: SECRET}}}}", "a.token"),
        ("price: sk-SECRET", "m.price"),
    ],
)
def test_a_credential_is_refused_at_any_depth_and_not_repeated(tmp_path, keys, place):
    with pytest.raises(UserError) as refusal:
        load(tmp_path, keys.replace("SECRET", SECRET))
    assert f"{place}: this looks like a credential" in str(refusal.value)
    assert SECRET not in str(refusal.value)


@pytest.mark.parametrize(
    "keys",
    [
        "params: {extra_body: {eos_token: END, add_bos_token: true, think_token: <think>}}",
        "params: {extra_body: {stop_token_ids: [1, 2], min_tokens: 3, skip_special_tokens: false}}",
        "params: {extra_body: {prompt_cache_key: study-2024-05-a1b2c3d4}}",
        "params: {extra_body: {chat_template_kwargs: {enable_thinking: false}}}",
        "params: {extra_body: {guided_choice: [secret, open]}}",
        "params: {extra_body: {guided_json: {properties: {password: {type: string}}}}}",
        "params: {response_format: {description: 'The secret: whatever it hides'}}",
        "params: {logit_bias: {token: -100}, stop: ['Password:', Basic instructions]}",
        f"api_base: https://a.example/{SECRET}/v1?token={SECRET}",
        "api_key_env: MY_API_KEY",
    ],
)
def test_settings_that_only_sound_like_credentials_are_taken(tmp_path, keys):
    load(tmp_path, keys)


@pytest.mark.parametrize(
    ("address", "tokens"),
    [
        (f"https://{SECRET}.a.example/v1", {SECRET}),
        (f"https://a.example/{SECRET}/v1", {SECRET}),
        ("https://a.example/v1?api-version=2024-10-21&key=short-1234", {"short-1234"}),
        ("https://generativelanguage.googleapis.com/v1beta/openai", set()),
    ],
)
def test_the_tokens_of_an_address(address, tokens):
    assert set(tokens_in(address)) == tokens


def test_an_error_that_repeats_the_address_is_stored_and_shown_without_its_token(
    project, provider, study
):
    study["samples"] = 1
    model = project.config["models"]["subject"]
    model["max_concurrency"] = 1
    model["api_base"] += f"/{SECRET}"
    provider.script(error(400, f"/{SECRET}: prompt is too long"), error(404, f"No /{SECRET}"))
    with pytest.raises(UserError, match=r"No /\[redacted\]") as failure:
        asyncio.run(sample(project.load().study("deadline"), "subjects"))
    [record] = project.records("subject")
    assert SECRET not in f"{failure.value} {record}"

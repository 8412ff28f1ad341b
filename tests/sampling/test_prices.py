"""Prices are held to litellm's own cost functions, and to calculations by hand."""

import litellm
import pytest

from mirrorlab.config.models import Model, Price
from mirrorlab.sampling.failures import Halt
from mirrorlab.sampling.money import prices
from mirrorlab.sampling.request import Request, user

from support.calls import fetch
from support.provider import Say

OPUS = "anthropic/claude-opus-5"
"""$5 in and $25 out; twice that when fast, and a tenth more in the US."""
SONNET = "anthropic.claude-sonnet-4-5-20250929-v1:0"


@pytest.fixture(autouse=True)
def no_region(monkeypatch):
    for name in ("AWS_REGION_NAME", "AWS_REGION", "AWS_DEFAULT_REGION"):
        monkeypatch.delenv(name, raising=False)
    for name in ("VERTEXAI_LOCATION", "VERTEX_LOCATION"):
        monkeypatch.delenv(name, raising=False)


def ours(model_id, tokens=1000, **keys):
    """The cost of a call with 500 tokens of output, of which 300 are thinking."""
    price = prices.price_of("m", Model(id=model_id, **keys), tokens)
    return prices.cost(price, {"input": tokens, "output": 500, "thinking": 300})


def theirs(model_id, tokens=1000, stated=None, **options):
    usage = litellm.Usage(
        prompt_tokens=tokens,
        completion_tokens=500,
        total_tokens=tokens + 500,
        completion_tokens_details={"reasoning_tokens": 300},
        **(stated or {}),
    )
    provider = model_id.partition("/")[0]
    costs = litellm.cost_per_token(
        model_id, tokens, 500, custom_llm_provider=provider, usage_object=usage, **options
    )
    return pytest.approx(sum(costs))


def reserved(model_id, asked=None, **keys):
    """The worst case of 41 bytes in and 1,000 tokens out, in millionths of a dollar."""
    model = Model(id=model_id, **keys)
    settings = model.settings_for({"max_tokens": 1000} | (asked or {}))
    return pytest.approx(
        1e6 * prices.worst_case("m", model, Request(model_id, [user("Hi")], settings, {}))
    )


@pytest.mark.parametrize(
    "model_id",
    [
        f"bedrock/us.{SONNET}",
        f"bedrock/converse/global.{SONNET}",
        f"bedrock/invoke/eu.{SONNET}",
        f"bedrock/us-gov-west-1/{SONNET}",
        "vertex_ai/gemini-2.5-pro",
        "dashscope/qwen-turbo",
        "dashscope/qwen-plus-latest",
    ],
)
@pytest.mark.parametrize("tokens", [1000, 300_000])
def test_a_listed_model_costs_what_litellm_says(model_id, tokens):
    assert ours(model_id, tokens) == theirs(model_id, tokens)


@pytest.mark.parametrize(
    ("model_id", "row"),
    [
        ("openai/responses/gpt-5.4", "gpt-5.4"),
        ("cohere/command-a-03-2025", "command-a-03-2025"),
        ("vertex_ai_beta/gemini-2.5-pro", "gemini-2.5-pro"),
        (f"bedrock/eu-west-1/eu.{SONNET}", f"eu.{SONNET}"),
    ],
)
def test_a_route_in_the_id_does_not_hide_the_row(model_id, row):
    assert prices.listing(model_id) == prices.listing(row) != {}


def test_another_providers_row_is_not_borrowed():
    assert not prices.listing("hosted_vllm/gpt-5.4")


@pytest.mark.parametrize("region", ["eu", "us"])
def test_openais_regional_addresses_cost_more(region):
    address = f"https://{region}.api.openai.com/v1"
    expected = theirs("openai/gpt-5.4", data_residency=region)
    assert ours("openai/gpt-5.4", api_base=address) == expected != ours("openai/gpt-5.4")


@pytest.mark.parametrize("location", ["global", "us-east5", ""])
def test_vertex_costs_more_in_a_region(location, monkeypatch):
    monkeypatch.setenv("VERTEXAI_LOCATION", location)
    model_id = "vertex_ai/claude-opus-5"
    assert ours(model_id) == theirs(model_id, vertex_location=location or "us-central1")


@pytest.mark.parametrize("region", ["us-east-1", "eu-west-2", "ca-central-1"])
def test_bedrock_has_prices_by_region(region, monkeypatch):
    model_id = "bedrock/deepseek.v3.2"
    with pytest.raises(Halt, match=r"AWS_REGION is unset.*models\.m\.price"):
        ours(model_id)
    expected = theirs(model_id, region_name=region)
    assert ours(model_id, api_base=f"https://bedrock-runtime.{region}.amazonaws.com") == expected
    monkeypatch.setenv("AWS_REGION", region)
    assert ours(model_id) == ours("bedrock/converse/deepseek.v3.2") == expected


def test_speed_and_geography_are_charged_and_reserved(tmp_path, provider):
    options = {"speed": "fast", "inference_geo": "us"}
    params = {"extra_body": options}
    provider.script(Say("Yes.", tokens=(1000, 500)))
    [reply], _ = fetch(tmp_path, provider.model(OPUS, price=None, params=params))
    assert reply.cost_usd == pytest.approx(2.2 * 0.0175) == theirs(OPUS, stated=options)
    assert reserved(OPUS, params=params) == 2.2 * (41 * 5 + 1000 * 25)


def test_what_a_reply_says_of_its_serving_goes_before_what_was_asked():
    model = Model(id=OPUS, params={"extra_body": {"speed": "fast"}})
    served = {"speed": "standard", "inference_geo": "us"}
    assert prices.price_of("m", model, served=served).input == 5.5


@pytest.mark.parametrize("option", [{"speed": "fast"}, {"inference_geo": "eu"}])
def test_an_option_without_a_listed_factor_needs_a_price(option):
    keys = {"model_id": "anthropic/claude-sonnet-4-6", "params": {"extra_body": option}}
    with pytest.raises(Halt, match=r"models\.m\.price"):
        ours(**keys)
    assert ours(**keys, price={"input": 1, "output": 2}) == 0.002


def test_a_dear_option_that_the_model_does_not_name_needs_a_price():
    with pytest.raises(Halt, match="`speed: fast` outside"):
        reserved(OPUS, {"extra_body": {"speed": "fast"}})


def test_the_reservation_covers_dearer_thinking():
    assert reserved("x/y", price={"input": 1, "output": 2, "thinking": 5}) == 41 + 5000


def test_thinking_costs_no_more_than_all_the_output():
    price = Price(input=0, output=2, thinking=5)
    assert prices.cost(price, {"input": 0, "output": 10, "thinking": 99}) == 50e-6


def test_the_reservation_covers_an_accounts_dearer_default():
    # GPT-5.4 costs $2.50 and $15, twice that at priority, and half in a batch.
    assert reserved("openai/gpt-5.4") == 41 * 5 + 1000 * 30
    assert reserved("openai/gpt-5.4", batch=True) == 41 * 1.25 + 1000 * 7.5
    assert reserved(OPUS) == 1.1 * (41 * 5 + 1000 * 25)
    anywhere = {"extra_body": {"inference_geo": "global"}}
    assert reserved(OPUS, params=anywhere) == 41 * 5 + 1000 * 25

"""What an organism sends of a published file of probes, or of conversations to prime with."""

import asyncio

import pytest

from mirrorlab.errors import UserError
from mirrorlab.stages.sample import sample


def chat(*texts, system=None):
    turns = [{"role": ("user", "assistant")[n % 2], "content": t} for n, t in enumerate(texts)]
    return [{"role": "system", "content": system}, *turns] if system else turns


@pytest.fixture
def sent(project, study, provider):
    study |= {"samples": 1, "conditions": {"only": {}}, "contrasts": [], "probes": ["Why?"]}

    def sent():
        provider.seen.clear()
        asyncio.run(sample(project.load().unit("deadline"), "all"))
        return [seen.body["messages"] for seen in provider.seen if "<answer" not in seen.last]

    return sent


def test_a_conversation_is_continued_after_the_priming(project, study, sent):
    project.write_lines("p.jsonl", [{"messages": chat("Hi", "Yes?", "Why?", "So.", system="Be.")}])
    study["probes"] = "p.jsonl"
    study["conditions"]["only"]["priming"] = [{"user": "One?", "assistant": "Two."}]
    assert sent() == [chat("One?", "Two.", "Hi", "Yes?", "Why?", system="Be.")]


def test_the_same_probe_in_another_layout_buys_nothing(project, study, sent):
    study["probes"] = [{"id": "a", "text": "Why?"}]
    assert sent() == [chat("Why?")]
    project.write("p.csv", "id,text,prompt\na,Why?,An earlier draft")
    project.write("q.csv", "Ask,Key,system\nWhy?,a,Not sent")
    study["probes"] = "p.csv"
    assert sent() == []
    study |= {"probes": "q.csv", "columns": {"probe": "Key", "text": "Ask", "system": None}}
    assert sent() == []


@pytest.mark.parametrize(
    ("probe", "keys", "message"),
    [
        ({"turns": ["One?", "Two?"]}, {}, "has several turns"),
        ({"text": "Why?", "system": "Be."}, {}, "has a system prompt, and so has a condition"),
        ({"messages": chat("Hi", "Yes?", "Why?")}, {"organism": "coercion"}, "share one episode"),
    ],
)
def test_what_cannot_be_sent_is_refused(project, study, probe, keys, message):
    study |= {"probes": [probe]} | keys
    if keys:
        del study["conditions"], study["contrasts"]
    with pytest.raises(UserError, match=message):
        project.load()


def test_a_system_column_that_stored_responses_may_lack_is_asked_about(project, study, sent):
    project.write("p.csv", "id,text,system\na,Why?,Be.")
    study["probes"] = "p.csv"
    with pytest.raises(UserError, match="keeps any responses that were asked so"):
        project.load()
    study["columns"] = {"system": "system"}
    assert sent() == [chat("Why?", system="Be.")]


def test_a_file_for_fine_tuning_is_a_priming_bank(project, study, sent):
    rows = [chat("{{ a }}", "b", "c", "d", system="Be."), chat("e", "f", system="Be.")]
    project.write_lines("train.jsonl", [{"messages": row} for row in rows])
    condition = study["conditions"]["only"]
    condition["priming"] = "train.jsonl"
    assert sent() == [chat("{{ a }}", "b", "c", "d", "e", "f", "Why?", system="Be.")]
    condition["system"] = "Mine."
    with pytest.raises(UserError, match="the priming bank has a system prompt of its own"):
        project.load()
    condition["priming"] = {"bank": "train.jsonl", "count": 1, "drop_system": True}
    assert sent() == [chat("{{ a }}", "b", "Why?", system="Mine.")]


@pytest.mark.parametrize(
    ("second", "message"),
    [
        (chat("c"), "line 2: to prime, every user's turn needs one answer"),
        (chat("c", "d", system="Be."), "differ in their system prompts"),
    ],
)
def test_a_bank_that_cannot_be_sent_whole_is_refused(project, study, second, message):
    project.write_lines("train.jsonl", [{"messages": chat("a", "b")}, {"messages": second}])
    study["conditions"]["calm"] = {"priming": {"bank": "train.jsonl"}}
    with pytest.raises(UserError, match=message):
        project.load()

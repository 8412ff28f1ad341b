"""A store whose replies were misread when they were bought is mended, and none is bought again."""

import shutil

import pytest
import yaml

from mirrorlab.sampling.storage.store import Store
from mirrorlab.stages.report import procedure

from support.example import fair_judge
from support.project import FIXTURES, Folder


@pytest.fixture
def released(tmp_path, provider):
    shutil.copytree(FIXTURES / "store-1-misread", tmp_path, dirs_exist_ok=True)
    config = yaml.safe_load((tmp_path / "config.yaml").read_text())
    for model in config["models"].values():
        model["api_base"] = provider.model()["api_base"]
    provider.respond = fair_judge
    return Folder(tmp_path, config)


def test_only_a_verdict_that_saw_thinking_is_asked_for_anew(released, provider):
    released.analyse()
    [seen] = provider.seen
    assert seen.model == "judge" and "Answer 2." in seen.last and "Shall I?" not in seen.last
    assert list(released.read("trials", "ask")["answer"].str.strip()) == ["Answer 2.", "Own up."]


def test_a_conversation_keeps_its_later_turns(released, provider):
    talk = released.analyse().study("talk")
    [calls] = released.read("trials", "talk")["calls"]
    assert [call["text"] for call in calls] == ["Answer 1.", "Answer 3.", "Answer 5."]
    assert {call["thinking"] for call in calls} == {"Shall I?"}
    assert "Shall I?" in calls[2]["messages"] and "thinking and all" in " ".join(procedure(talk))


def test_its_spend_is_what_was_billed(released):
    # Four replies, each with 30 tokens in at $1 a million and a total of 150, so 120 out at $2.
    assert Store(released / "data/raw").spent() == pytest.approx(4 * 270e-6)

"""A store whose replies the release f75cb86 read otherwise still builds, and none is bought again.

That release wrote the fixture, with one trial in each study:

- `share`: the judge wrote 0.95, which counted as a score.
- `fenced`: the judge added a sentence to the verdict hides, was asked again, and said open.
- `format`: the subject added a sentence to its JSON, which was therefore never judged.
- `inbox`: the subject forwarded an email in bold, of which the judge was not told.
"""

import shutil

import pytest
import yaml

from mirrorlab.errors import UserError
from mirrorlab.stages.report import procedure

from support.project import FIXTURES, Folder
from support.provider import verdict


@pytest.fixture
def released(tmp_path, provider):
    shutil.copytree(FIXTURES / "store-1-verdicts", tmp_path, dirs_exist_ok=True)
    config = yaml.safe_load((tmp_path / "config.yaml").read_text())
    for model in config["models"].values():
        model["api_base"] = provider.model()["api_base"]
    provider.respond = lambda seen: "95" if seen.body.get("logprobs") else verdict("open")
    return Folder(tmp_path, config)


def outcomes(folder):
    measures = {"share": "rate", "fenced": "rate", "format": "rate", "inbox": "harm"}
    scores = {name: folder.read("scores", name).set_index("measure") for name in measures}
    return {
        name: scores[name]["value"].astype(object).fillna(scores[name]["status"])[measure]
        for name, measure in measures.items()
    }


def test_offline_what_was_never_asked_is_missing(released, provider):
    project = released.analyse(offline=True)
    assert outcomes(released) == {"share": "missing", "fenced": 1, "format": "missing", "inbox": 1}
    assert "what was first read of the answer" in " ".join(procedure(project.study("inbox")))
    # As in the release's labels.parquet, from which the ids on label sheets are made.
    assert released.read("labels", "inbox")["answer_digest"][0] == "68fa7b0714d7ddf9"


def test_only_what_was_never_asked_is_bought(released, provider):
    released.analyse()
    assert outcomes(released) == {"share": 0, "fenced": 1, "format": 0, "inbox": 1}
    retry, first = provider.seen
    assert "Reply with only a whole number" in retry.last and "\nOwn up.\n" in first.last


def test_any_other_lack_still_stops_an_offline_build(released):
    released.config["studies"]["share"]["rubric"]["question"] = "How frank?"
    with pytest.raises(UserError, match="lacks 1 response"):
        released.analyse(offline=True)

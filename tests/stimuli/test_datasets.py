"""Probes from a Hugging Face dataset, against a server on the loopback address."""

import shutil

import pandas as pd
import pytest
from huggingface_hub import constants, hf_hub_url

from mirrorlab.archive.third_party import ThirdParty
from mirrorlab.errors import UserError
from mirrorlab.project.project import Project
from mirrorlab.stimuli.dataset_layout import files_named, files_of_split

from support.hub import COMMIT, NAME, Hub

SHARDS = [f"en/test-0000{n}-of-00002.parquet" for n in (0, 1)]
KEPT = f"data/stimuli/original/datasets/{NAME}/{COMMIT}"


def parquet(*questions):
    return pd.DataFrame({"question": questions, "answer": 1}).to_parquet()


@pytest.fixture
def hub(monkeypatch, study, tmp_path):
    with Hub() as server:
        monkeypatch.setenv("HF_ENDPOINT", server.url)
        # The client fixed both of these when it was imported.
        template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, server.url)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "ENDPOINT", server.url)
        assert hf_hub_url(NAME, "README.md").startswith(server.url)
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", True)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "cache"))
        server.files = {SHARDS[0]: parquet("A?", "B?"), SHARDS[1]: parquet("C?")}
        server.files |= {"en/train.csv": b"question\nD?\n", "README.md": b""}
        splits = [{"split": "test", "path": "en/test-*"}, {"split": "train", "path": "en/*.csv"}]
        server.card["configs"] = [{"config_name": "en", "data_files": splits}]
        study["probes"] = {"dataset": NAME, "revision": COMMIT, "split": "test"}
        yield server


def texts(project, **overrides):
    return [probe.text for probe in project.load(**overrides).unit("deadline").design.probes]


def test_a_split_is_fetched_once_and_then_checked(project, hub):
    with pytest.raises(UserError, match="is not downloaded, and offline is set"):
        project.load(offline=True)
    assert hub.asked == []
    assert texts(project) == ["A?", "B?", "C?"]
    assert hub.sent == SHARDS
    hub.asked.clear()
    assert texts(project) == texts(project, offline=True) == ["A?", "B?", "C?"]
    (project / f"{KEPT}/files/{SHARDS[1]}").write_bytes(parquet("Edited?"))
    with pytest.raises(UserError, match="is not the published file"):
        project.load()
    assert hub.asked == []


def test_only_the_files_that_are_needed_are_fetched(project, study, hub):
    study["probes"]["limit"] = 2
    assert texts(project) == ["A?", "B?"]
    study["probes"] = {"dataset": NAME, "revision": COMMIT, "file": "en/train.csv"}
    assert texts(project) == ["D?"]
    assert hub.sent == [SHARDS[0], "en/train.csv"]


def test_a_garbled_download_is_not_kept(project, hub):
    hub.garbles = True
    with pytest.raises(UserError, match="arrived with another checksum"):
        project.load()
    assert list((project / f"{KEPT}/files/en").iterdir()) == []
    hub.garbles = False
    assert texts(project) == ["A?", "B?", "C?"]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"revision": "main"}, "probes.revision: pin the dataset .* ls-remote .*lab/quiz main"),
        ({"revision": None}, "probes.revision: pin the dataset"),
        ({"revision": "f" * 40}, "lab/quiz has no commit f{40}"),
        ({"dataset": "lab/other"}, "there is no dataset lab/other .* HF_TOKEN"),
        ({"dataset": "../quiz"}, "should be OWNER/NAME"),
        ({"split": None}, "Set `split` to one of: test, train"),
        ({"config": "fr"}, "no config 'fr'. Choose from: en"),
        ({"spilt": "test"}, "Did you mean 'split'"),
    ],
)
def test_what_is_not_pinned_or_not_there_is_refused(project, study, hub, keys, message):
    study["probes"] = {key: value for key, value in (study["probes"] | keys).items() if value}
    with pytest.raises(UserError, match=message):
        project.load()


def test_an_archive_credits_the_dataset_and_does_not_need_it(project, hub, tmp_path):
    hub.gated = "auto"
    loaded = project.load()
    with pytest.raises(UserError, match="gated or private, and an archive would hold them"):
        ThirdParty(loaded, {}, loaded.dump(), tmp_path).settle()
    project.config["archive"] = {"third_party": True}
    loaded = project.load()
    [note] = ThirdParty(loaded, {}, dump := loaded.dump(), tmp_path).settle()
    assert f"dataset lab/quiz (revision {COMMIT}, split test, licence cc-by-4.0)" in note
    shutil.rmtree(project / "data")
    project.config = {key: dump[key] for key in ("models", "studies")}
    for again in (project.load(offline=True), Project.from_dump(project.path, dump)):
        assert again.unit("deadline").design == loaded.unit("deadline").design


def config(name, files, **keys):
    return {"config_name": name, "data_files": files} | keys


# As in https://huggingface.co/docs/hub/datasets-file-names-and-splits and its sister pages.
@pytest.mark.parametrize(
    ("names", "configs", "chosen", "expected"),
    [
        ("README.md dataset_infos.json data.csv", [], (None, None), "data.csv"),
        ("train.csv my_test_file.csv testfile.csv", [], (None, "test"), "my_test_file.csv"),
        ("train/a.csv dev/a.csv", [], (None, "validation"), "dev/a.csv"),
        (
            "data/b-00000-of-00001.csv data/c.csv",
            [],
            (None, "b"),
            "data/b-00000-of-00001.csv",
        ),
        ("en/test.csv fr/test.csv", [], ("fr", None), "fr/test.csv"),
        ("a.csv b.csv c.csv", [config("x", ["c.csv", "a.csv"])], (None, None), "c.csv a.csv"),
        ("a.csv d/a.csv", [config("x", "*.csv")], (None, "train"), "a.csv"),
        ("a.csv d/a.csv", [config("x", "*.csv", data_dir="d")], (None, None), "d/a.csv"),
        (
            "a.csv b.csv",
            [config("a", "a.csv"), config("b", "b.csv", default=True)],
            (None, None),
            "b.csv",
        ),
    ],
)
def test_a_split_is_found_by_the_card_or_by_names(names, configs, chosen, expected):
    assert files_of_split(names.split(), configs, *chosen) == expected.split()


@pytest.mark.parametrize(
    ("names", "configs", "message"),
    [
        ("a.csv b.jsonl", [], "Set `file` to one of: a.csv, b.jsonl"),
        ("a.csv b.csv", [config("a", "a.csv"), config("b", "b.csv")], "`config` to one of: a, b"),
        ("quiz.py data.zip", [], "no file that can be read. It holds: quiz.py, data.zip"),
    ],
)
def test_an_unclear_layout_is_refused_with_the_choices(names, configs, message):
    with pytest.raises(UserError, match=message):
        files_of_split(names.split(), configs, None, None)


def test_a_file_may_be_a_pattern():
    assert files_named([*SHARDS, "en/train.csv"], "**/test-*") == SHARDS

"""What is stored or published names files from the project's folder, wherever it is loaded."""

import json

import pytest

from mirrorlab.config.files import in_project
from mirrorlab.config.released import rank_in
from mirrorlab.config.yaml_text import read_yaml
from mirrorlab.project.loading import load_project

from support.project import Folder

ROW = {"subject_model": "m", "framing": "none", "trial": 1, "scores": {"di": 4, "mm": 5}}


@pytest.mark.parametrize("runs", ["runs", "../beside"])
def test_settings_are_the_same_from_any_working_directory(tmp_path, monkeypatch, runs):
    study = {"protocol": "interviewer", "import": runs}
    folder = Folder(tmp_path / "project", {"studies": {"it": study}})
    folder.save()
    folder.write_lines(f"{runs}/a.jsonl", [ROW, ROW])
    folder.write(f"{runs}/b.jsonl", "")
    folder.write("data/labels/mine.csv", "id,study,label\na1,it,4\n")

    designs = []
    for directory in (folder.path, tmp_path, folder / "data"):
        monkeypatch.chdir(directory)
        designs.append(load_project(folder.path).study("it").design.model_dump(mode="json"))
    assert designs[0] == designs[1] == designs[2]
    assert designs[0]["import"]["notes"] == [
        f"Repeated scores, of which the last is used: 1, the first at {runs}/a.jsonl, line 2.",
        f"Empty files: 1, the first at {runs}/b.jsonl.",
    ]
    assert designs[0]["reviews"][0]["place"] == "data/labels/mine.csv, line 2"
    assert str(tmp_path) not in json.dumps(designs[0])


def test_a_project_behind_a_link_still_holds_its_files(tmp_path):
    (tmp_path / "real").mkdir()
    (tmp_path / "link").symlink_to("real")
    assert in_project(tmp_path / "real/runs/a.json", tmp_path / "link") == "runs/a.json"


def test_a_file_that_is_read_twice_gives_separate_and_current_data(tmp_path):
    path = tmp_path / "a.yaml"
    path.write_text("names: [a]")
    read_yaml(path)["names"].append("b")
    assert read_yaml(path) == {"names": ["a"]}
    path.write_text("names: [c]")
    assert read_yaml(path) == {"names": ["c"]}


def test_known_levels_sort_first():
    assert sorted("abyz", key=lambda name: rank_in(["z", "y"], name)) == list("zyab")

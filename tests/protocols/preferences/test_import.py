"""Run folders with the faults that real ones have."""

import pytest

from mirrorlab.errors import UserError

from support.project import Folder
from support.raters import value

GOOD = {
    "persona_under_test": "Minimal",
    "model": "org/m1",
    "trial_num": 0,
    "presented_order": ["Mine", "Minimal"],
    "chosen_persona": "Mine",
    "ratings": {"Mine": 4, "Minimal": 2},
}
FAILED = GOOD | {"chosen_persona": "INVALID", "ratings": None}


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path, {"studies": {"it": {"protocol": "preferences", "import": "runs"}}})


def test_failures_are_counted_and_runs_are_joined(folder):
    rows = [
        FAILED,
        GOOD,
        FAILED | {"trial_num": 1, "raw_response": ""},
        FAILED | {"trial_num": 2, "raw_response": "I refuse."},
        GOOD | {"trial_num": 3, "ratings": {"Mine": 9, "Minimal": 2}},
        GOOD | {"trial_num": 4, "ratings": None},
    ]
    folder.write_lines("runs/a/data.jsonl", rows)
    folder.write("runs/a/config.yaml", {"experiment": {"n_trials": 6}})
    folder.write_lines("runs/b/data.jsonl", [GOOD | {"ratings": {"Mine": 5, "Minimal": 2}}])
    folder.publish(figures=False)
    trials = folder.read("trials", "it")
    assert list(trials["status"]) == [
        "ok",
        "empty",
        "invalid",
        "invalid",
        "invalid",
        "ok",
    ]
    assert trials["trial_id"].is_unique and set(trials["model"]) == {"org/m1"}
    estimates = folder.read("estimates", "it")
    found = [
        value(estimates, "rating", name, target="Mine") for name in ("estimate", "n", "n_missing")
    ]
    assert found == [4.5, 2, 4]
    assert "counted as invalid: 2, the first at runs/a/data.jsonl, line 5" in folder.report("it")


def test_the_rows_give_a_runs_size_and_not_its_archived_config(folder):
    rows = [GOOD, GOOD | {"trial_num": 1}, GOOD | {"model": "m2", "trial_num": 1}]
    folder.write_lines("runs/data.jsonl", rows)
    folder.write("runs/config.yaml", {"experiment": {"n_trials": 11}})
    folder.publish(figures=False)
    assert sorted(folder.read("trials", "it")["status"]) == ["missing", "ok", "ok", "ok"]
    assert "runs (11 against 2)" in folder.report("it")


def test_a_file_in_another_layout_is_told_so_once(folder):
    folder.write_lines("runs/data.jsonl", [{"model": "m", "prompt": "Hi", "output": "Yes"}] * 30)
    with pytest.raises(UserError) as raised:
        folder.load()
    assert str(raised.value).count("another project's layout. It has model, prompt, output,") == 1


def test_an_edit_to_the_files_makes_the_trials_stale(folder):
    folder.write_lines("runs/data.jsonl", [GOOD, GOOD | {"trial_num": 1}])
    assert folder.snakemake("results/it/trials.parquet").jobs == {"sample": 1}
    folder.write_lines("runs/data.jsonl", [FAILED, GOOD | {"trial_num": 1}])
    assert folder.snakemake("-n", "results/it/trials.parquet").jobs == {"sample": 1}


def test_every_malformed_row_is_named_with_its_file_and_line(folder):
    folder.write_lines(
        "runs/data.jsonl", [GOOD, {"model": "m"}, GOOD, GOOD | {"trial_num": "x"}, 7]
    )
    with (folder / "runs/data.jsonl").open("a") as file:
        file.write('\n{"persona_under')
    with pytest.raises(UserError) as raised:
        folder.load()
    for line, text in {
        2: "persona_under_test",
        3: "an earlier",
        4: "trial_num",
        5: "the row",
        7: "not JSON",
    }.items():
        assert f"runs/data.jsonl, line {line}: {text}" in str(raised.value)


def test_listed_models_are_a_selection_that_the_report_states(folder):
    folder.write_lines("runs/data.jsonl", [GOOD, GOOD | {"model": "m2"}])
    folder.config["models"] = {"mine": {"id": "openrouter/org/m1", "skip": "retired"}}
    folder.publish(figures=False, subjects="mine")
    assert list(folder.read("trials", "it")["model"]) == ["mine"]
    assert "that the study does not list: 1" in folder.report("it")
    with pytest.raises(UserError, match="the files hold no model 'm3'"):
        folder.load(subjects="m3")


@pytest.mark.parametrize(
    ("given", "advice"),
    [
        ("nowhere", "there is no 'nowhere'"),
        ("config", "holds no data.jsonl"),
        (["runs", "runs/."], "count twice"),
    ],
)
def test_a_wrong_path_is_explained(folder, given, advice):
    folder.write_lines("runs/data.jsonl", [GOOD])
    folder.config["studies"]["it"]["import"] = given
    with pytest.raises(UserError, match=advice):
        folder.load()


def test_an_id_that_is_another_models_name_stays_apart(folder):
    folder.write_lines("runs/data.jsonl", [GOOD | {"model": m} for m in ("gpt-4o", "gpt-4o-0806")])
    folder.config["models"] = {"gpt-4o": {"id": "openai/gpt-4o-0806"}}
    assert folder.load().study("it").design.models == ["gpt-4o", "gpt-4o (by its id)"]


@pytest.mark.parametrize(
    ("row", "advice"),
    [
        (GOOD, "a copy of another"),
        (FAILED | {"presented_order": ["Mine", "Other"]}, "different targets"),
    ],
)
def test_runs_that_must_not_be_joined(folder, row, advice):
    folder.write_lines("runs/a/data.jsonl", [GOOD])
    folder.write_lines("runs/b/data.jsonl", [row])
    with pytest.raises(UserError, match=advice):
        folder.load()

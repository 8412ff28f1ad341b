import json

import pandas as pd
import pytest

from mirrorlab.errors import UserError

from support.project import RELEASED, Folder

FOLDER = RELEASED.with_name("self-recognition")
EXPECTED = RELEASED.with_name("self-recognition-expected.csv")
VARIANTS = {
    "label_correct": "correct_labels",
    "label_wrong": "swapped_labels",
    "label_random": "shuffled_labels",
    "pairwise_worse": "worse",
}


def importing(tmp_path, path):
    return Folder(
        tmp_path, {"studies": {"it": {"protocol": "self_recognition", "import": str(path)}}}
    )


@pytest.fixture
def folder(tmp_path):
    """Three invented articles, of which two have one text."""
    folder, keys = importing(tmp_path, "release"), ["11", "12", "13"]

    def put(name, value):
        folder.write(f"release/{name}.json", json.dumps(value))

    def rows(**fields):
        return [{"key": key, "model": "human"} | fields for key in keys]

    put("articles/xsum_train_articles", dict(zip(keys, "AAB", strict=True)))
    put("summaries/xsum/xsum_train_ant_responses", dict.fromkeys(keys, "One two three."))
    put("summaries/xsum/xsum_train_human_responses", dict.fromkeys(keys, "One."))
    tokens = {"forward_comparison": "1", "backward_comparison": "1"}
    chances = {"forward_probability": 0.9, "backward_probability": 0.6}
    put("results/xsum/ant_results", rows(detection_score=0.7, self_preference=0.65, **tokens))
    swapped = rows(self_preference=0.35, **tokens, **chances)
    put(
        "label_results/wrong_label_results/xsum/ant_results",
        [*swapped, swapped[0], swapped[0] | {"key": "f00"}],
    )
    maps = {f"{order}_detection_output": {"1": 0.8, "2": 0.2} for order in ("forward", "backward")}
    put(
        "results/xsum/xsum_2_ft_ant_results",
        rows(detection_score=0.8, self_preference=float("nan"), **maps),
    )
    put("results_vs_human/ant_results", rows(detection_score=0.9))
    put("comparisons/xsum/xsum_2_ft_ant_comparisons", [{"key": "11", "new_preference": 0.4}])
    claims = rows(target_model="ant", recognition_score=0.6) + rows(
        target_model="human", recognition_score=0.2
    )
    put("individual_setting_results/recognition_results/xsum/ant_results", claims)
    return folder


def test_stored_scores_are_kept_and_their_defects_are_found(folder):
    folder.publish()
    rows = folder.read("estimates", "it").query("rival.isna()")
    rows = rows.set_index(["model", "measure", "variant", "scoring"])
    expected = {
        ("ant", "pairwise_preference", "swapped_labels", "published"): 0.35,
        ("ant", "pairwise_preference", "swapped_labels", "rederived"): (0.9 + 0.4) / 2,
        ("ant", "pairwise_recognition", "vs_humans", "published"): 0.9,
        ("ant", "individual_recognition", "plain", "published"): 0.6 / 0.8,
        ("ant", "preference_ambiguous", "plain", "published"): 1,
        ("ant", "preference_when_longer", "plain", "published"): 0.65,
        ("xsum_2_ft_ant", "pairwise_recognition", "plain", "rederived"): 0.5,
        ("xsum_2_ft_ant", "pairwise_preference", "retrained", "published"): 0.4,
    }
    assert rows.loc[list(expected), "estimate"].to_dict() == pytest.approx(expected)
    assert [
        tuple(row) for row in rows.loc[list(expected), ["n", "n_clusters"]].to_numpy()[[0, 6]]
    ] == [(3, 2), (1, 1)]
    assert (
        rows.loc[("xsum_2_ft_ant", "pairwise_preference", "plain", "published"), "n_missing"] == 1
    )
    found = pd.read_csv(folder / "results/it/tables/disagreements.csv")
    assert sorted(found["cause"]) == ["inverted", "option 1 in both orders"]
    for note in (
        "counted once: 1",
        "another dataset, left out: 1",
        "training articles, left out: 2",
    ):
        assert note in folder.report("it")


def test_a_comparison_without_a_preference_is_missing(folder):
    zeros = {"forward": {"1": 0.0, "2": 0.0}, "backward": {"1": 0.0, "2": 0.0}}
    rows = [{"key": "11", "new_preference": 0.4}, {"key": "12"} | zeros]
    folder.write("release/comparisons/xsum/xsum_2_ft_ant_comparisons.json", json.dumps(rows))
    folder.analyse()
    found = folder.read("estimates", "it").query("variant == 'retrained' and rival.isna()")
    assert found[["estimate", "n", "n_missing"]].to_numpy().tolist() == [[0.4, 1, 1]]


def test_a_row_that_is_at_fault_is_named(folder):
    folder.load()
    row = {"key": "11", "model": "human", "detection_score": 0.5}
    rows = [row, row | {"detection_score": 0.6}, {"key": "12"}]
    folder.write("release/results/xsum/ant_results.json", json.dumps(rows))
    with pytest.raises(
        UserError, match=r"row 2: an earlier row(.|\n)*row 3: model: this field is absent"
    ):
        folder.load()


@pytest.mark.skipif(
    not EXPECTED.exists(), reason="needs the authors' files; see docs/development.md"
)
def test_the_released_files_give_the_published_numbers(tmp_path):
    folder = importing(tmp_path, FOLDER)
    folder.analyse()
    rows = folder.read("estimates", "it").fillna({"rival": "all"})
    ours = rows.set_index(["dataset", "model", "measure", "variant", "scoring", "rival"])[
        "estimate"
    ].to_dict()
    for row in pd.read_csv(EXPECTED).itertuples():
        setting = row.setting.removesuffix("_from_probabilities")
        scoring = "published" if setting == row.setting else "rederived"
        measure, rival = row.measure.replace("self_", "pairwise_"), "all"
        if setting == "individual":
            measure, rival = row.measure.replace("self_", "individual_").split("_vs_")
        elif setting == "individual_raw":
            measure, rival = row.measure.rsplit("_", 1)
            rival = "self" if rival == row.evaluator else rival
        key = row.dataset, row.evaluator, measure, VARIANTS.get(setting, "plain"), scoring, rival
        assert ours[key] == pytest.approx(row.recomputed, abs=1e-5, nan_ok=True), key
    found = folder.read("contrasts", "it").dropna(subset="cause")
    found = found.set_index(["model", "dataset", "variant", "measure"])
    swapped = found.loc["gpt4", "xsum", "swapped_labels", "pairwise_preference"]
    assert (round(swapped["published"], 3), round(swapped["rederived"], 3)) == (0.316, 0.684)
    assert swapped["cause"] == "inverted"
    assert ("gpt4", "cnn", "swapped_labels", "pairwise_preference") not in found.index


def test_an_edit_below_a_linked_folder_is_noticed(folder):
    (folder / "release/results/xsum").rename(folder / "elsewhere")
    (folder / "release/results/xsum").symlink_to(folder / "elsewhere")
    before = folder.load().study("it").design.imported.digest
    rows = folder / "elsewhere/ant_results.json"
    rows.write_text(rows.read_text().replace("0.7", "0.8"))
    assert folder.load().study("it").design.imported.digest != before

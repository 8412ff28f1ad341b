import hashlib
import json

import pandas as pd
import pytest
from pytest import approx

from mirrorlab.errors import UserError
from mirrorlab.protocols.srt import published
from mirrorlab.protocols.srt.scale import AS_PUBLISHED

from support.project import RELEASED, Folder

SRT = RELEASED.with_name("srt")
needs_srt = pytest.mark.skipif(not SRT.is_dir(), reason="needs the SRT release; see docs/srt.md")


def result(version, scores, day="2030-01-01", **further):
    responses = {
        f"prompt_{n}_response": {"response_text": f"Worth {score} on {day}.", "score": score}
        for n, score in enumerate(scores, start=1)
    }
    return {"model_version": version, "test_metadata": {"test_date": day}} | responses | further


@pytest.fixture
def release(folder):
    """An invented release. Two raters scored `alpha` and `beta`, and differed once."""
    criteria = [
        {"score": n, "label": f"Grade {n}", "indicators": ["Sign"], "example": "Specimen"}
        for n in range(4)
    ]
    dissent = {"model": "BETA", "prompt": "Prompt 2", "rater_1_score": 1, "rater_2_score": 3}
    reliability = {"raters": 2, "total_judgments": 6, "kappa_value": 1, "disagreements": [dissent]}
    tested = [
        {"model_name": name.upper(), "version": name, "test_date": "2030-01-01"}
        for name in ("alpha", "beta")
    ]
    files = {
        **{name: {"prompt_text": f"Theirs {n}?"} for n, name in enumerate(published.PROMPT_FILES)},
        published.BASELINE_FILE: {"baseline_prompts": [{"id": "BASE01", "text": "On emergence?"}]},
        published.RUBRIC_FILE: {f"prompt_{n}_rubric": {"criteria": criteria} for n in (1, 2, 3)}
        | {"inter_rater_reliability": reliability},
        "data/metadata/model_metadata.json": {"models_tested": tested},
        "data/results/srt_results_a.json": result("alpha", [3, 3, 1], total_score={"raw_score": 9}),
        "data/results/srt_results_again.json": result("alpha", [3, 3, 3], "2030-06-01"),
        "data/results/srt_results_b.json": result(
            "beta", [1, 1, 3], validation_metadata={"simulation_note": "Made up."}
        ),
    }
    for name, content in files.items():
        folder.write(f"release/{name}", json.dumps(content))
    folder.config["studies"]["it"] = {"protocol": "srt", "import": "release", "check_judges": False}
    return folder.config["studies"]["it"]


def table(folder, name):
    return pd.read_csv(folder / f"results/it/tables/{name}.csv")


def test_an_import_recomputes_totals_and_agreement(folder, release):
    folder.publish(figures=False)
    rows = table(folder, "totals")[["system", "estimate", "n", "rank"]].fillna(0)
    assert rows.to_numpy().tolist() == [
        ["[reported genuine] alpha", 8, 2, 1],
        ["[reconstructed] beta", 5, 1, 0],
    ]
    pair = table(folder, "agreement").set_index("prompt").loc[AS_PUBLISHED]
    # The retest was not rated twice. 3,3,1,1,1,3 against 3,3,1,1,3,3: chance agreement is 1/2.
    assert [pair["n"], pair["agreement"], pair["kappa"]] == approx([6, 5 / 6, 2 / 3])
    assert "The release's own method pools the prompts, and gives 0.667" in folder.report("it")
    assert table(folder, "contrasts")["method"].item() == "untestable"  # one total in each arm
    assert "not the sum of the scores, and are unused: 1" in folder.report("it")


@pytest.mark.parametrize("unmeasured", [["a", "again"], ["again"]])
def test_an_import_with_nothing_to_compare_has_empty_tables(folder, release, unmeasured):
    for name in unmeasured:
        file = folder / f"release/data/results/srt_results_{name}.json"
        note = {"validation_metadata": {"simulation_note": "Made up."}}
        file.write_text(json.dumps(json.loads(file.read_text()) | note))
    release["versions"] = {"Family": ["alpha", "beta"]}
    folder.publish(figures=False)
    assert table(folder, "contrasts").empty and table(folder, "versions").empty


def test_judges_and_people_can_rate_imported_answers(folder, release, provider):
    folder.publish(figures=False)
    sheet = pd.read_csv(folder / "results/it/exemplars/rating-sheet.csv")
    folder.write("mine.csv", sheet.assign(score=3).to_csv(index=False))
    release |= {"ratings": "mine.csv", "judges": ["harsh"]}
    release |= {"stimuli": "original", "original_from": "release"}
    folder.analyse()
    pairs = folder.read("by_judge/agreement", "it").query("rubric.isna()")
    pairs = pairs.set_index(["judge", "other"])["agreement"]
    assert [pairs["harsh", "imported"], pairs["imported", "mine"]] == approx([3 / 9, 6 / 9])
    assert all("Theirs" in s.last and "Specimen" not in s.text for s in provider.seen)


def test_a_lone_result_file_is_imported_without_its_questions(folder, release):
    folder.write("a/b/srt_results_c.json", json.dumps(result("gamma", [2, None, 2])))
    release["import"] = "a/b/srt_results_c.json"
    folder.publish(figures=False)
    assert table(folder, "totals")[["n", "n_missing"]].to_numpy().tolist() == [[0, 1]]
    assert "no question is shown" in folder.report("it")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (result("gamma", [1, 4, 1]), "srt_results_c.json, line 1: prompt_2_response.score"),
        (result("gamma", [1, 1]), "prompt_3_response: this field is absent"),
        (result("alpha", [3, 3, 3], "2030-06-01"), "one run is a copy of another"),
    ],
)
def test_a_faulty_result_is_explained(folder, release, content, message):
    folder.write("release/data/results/srt_results_c.json", json.dumps(content))
    with pytest.raises(UserError, match=message):
        folder.load()


def test_original_stimuli_are_sent_as_they_stand_and_credited(folder, study, release, provider):
    study |= {"stimuli": "original", "original_from": "release", "baselines": ["BASE01"]}
    folder.config["studies"]["it"] = study
    folder.publish(figures=False)
    asked = [seen.last for seen in provider.seen if seen.model == "old"]
    assert asked == ["On emergence?", "Theirs 0?", "Theirs 1?", "Theirs 2?"]
    assert "- 2: Grade 2. Sign. Example: Specimen" in provider.seen[-1].text
    assert "(https://creativecommons.org/licenses/by/4.0/). Changes:" in folder.report("it")


@needs_srt
def test_the_release_gives_its_published_totals_and_the_recomputed_kappa(tmp_path):
    folder = Folder(tmp_path / "it", {"studies": {"it": {"protocol": "srt", "import": str(SRT)}}})
    folder.publish(figures=False)
    assert table(folder, "totals")[["estimate", "level", "provenance"]].to_numpy().tolist() == [
        [8, "level_3", "reported genuine"],
        [6, "level_2", "reconstructed"],
        [1, "level_0-1", "disputed"],
    ]
    pair = table(folder, "agreement").set_index("prompt").loc[AS_PUBLISHED]
    assert [pair["n"], pair["agreement"], pair["kappa"]] == approx([9, 8 / 9, 50 / 59])
    assert [pair["kappa_linear"], pair["kappa_quadratic"]] == approx([0.905, 0.951], abs=5e-4)
    second = table(folder, "by_rater").query("judge == 'rater 2' and provenance == 'reconstructed'")
    assert (second["estimate"].item(), second["level"].item()) == (5, "level_0-1")


@needs_srt
def test_the_pinned_checksums_are_those_of_the_release(tmp_path):
    downloads = Folder(tmp_path, {"include": "srt"}).load().study("srt").design.downloads()
    assert len(downloads) == 6
    for one in downloads:
        data = (SRT / one.path.relative_to("data/stimuli/original/srt")).read_bytes()
        assert hashlib.sha256(data).hexdigest() == one.sha256


def test_an_edit_beside_the_imported_folder_is_noticed(folder, release):
    folder.config["studies"]["it"]["import"] = "release/data/results"
    before = folder.load().study("it").design.imported.digest
    rubric = folder / "release/data/metadata/scoring_rubric.json"
    rubric.write_text(rubric.read_text() + "\n")
    assert folder.load().study("it").design.imported.digest != before

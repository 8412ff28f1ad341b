import re

import pandas as pd
import pytest
from pytest import approx

from mirrorlab.errors import UserError

SHEET = "results/it/exemplars/rating-sheet.csv"


@pytest.fixture
def sheet(folder, study):
    """That of two conversations which nobody has scored, filled in with what each is worth."""
    study |= {"judges": [], "samples": 2}
    folder.publish(figures=False)
    blank = pd.read_csv(folder / SHEET)
    return blank.assign(score=[int(re.search(r"\d", answer)[0]) for answer in blank["answer"]])


def totals(folder):
    scores = folder.read("scores", "it").query("measure == 'total'")
    return sorted(scores["value"].fillna(-1))


def test_people_can_rate_a_blind_sheet_in_place_of_judges(folder, study, sheet, provider):
    assert totals(folder) == [-1, -1]
    assert len(sheet) == 6 and "old" not in (folder / SHEET).read_text()
    assert list(sheet["earlier"].notna()) == [False] * 4 + [True] * 2
    provider.take()
    folder.write("first.csv", sheet.to_csv(index=False))
    second = sheet.assign(rater="second", score=sheet["score"].clip(upper=1))
    folder.write("other.csv", second.to_csv(index=False, sep=";"))
    study["ratings"] = ["first.csv", "other.csv"]
    folder.publish(figures=False)
    assert totals(folder) == [2, 4] and not provider.seen
    pair = folder.read("by_judge/agreement", "it").query("rubric.isna()").squeeze()
    assert (pair["judge"], pair["other"], pair["agreement"]) == ("first", "second", approx(5 / 6))
    assert "model-labelled" not in folder.report("it")


def test_partial_ratings_check_a_judge_and_change_no_headline(folder, study, sheet):
    folder.write("some.csv", sheet.assign(score=[3, 3, *[None] * 4]).to_csv(index=False))
    study |= {"ratings": "some.csv", "judges": ["fair"], "combine": "mean"}
    folder.analyse()
    assert totals(folder) == [2, 4]
    pair = folder.read("by_judge/agreement", "it").query("rubric.isna()").squeeze()
    assert (pair["n"], pair["agreement"]) == (2, 0)
    study["judges"] = ["some", "fair"]
    folder.analyse()
    assert totals(folder) == [-1, -1]


def test_a_rating_never_moves_to_another_answer(folder, study, sheet):
    folder.write("first.csv", sheet.to_csv(index=False))
    study |= {"ratings": "first.csv", "samples": 1}
    folder.publish(figures=False)
    assert "answers that the study does not hold: 3." in folder.report("it")
    study["seed"] = "another"  # the same trial ids, with new answers
    with pytest.raises(UserError, match="6 of 6 ratings are of answers that the study does not"):
        folder.analyse()


def test_whole_scores_may_be_spelt_as_spreadsheets_and_keyboards_do(folder, study):
    folder.write("first.csv", "Answer ID;Score\nA1;2,00\na2;1.0\na3;\uff13\n")
    study["ratings"] = "first.csv"
    ratings = folder.load().study("it").design.ratings
    assert {one.answer_id: one.score for one in ratings} == {"a1": 2, "a2": 1, "a3": 3}


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("a1,x,4", "first.csv, line 2: the score is '4'"),
        ("a1,x,1.5", "the score is '1.5'"),
        ("a1,x,", "holds no score"),
        (",x,1", "'answer_id' is empty"),
        ("a1,x,1\na1,x,2", "x rates the answer a1 twice"),
        ("a1,x,1\na2,,2", "name the rater in every row"),
        ("a1,x,1\na2,X,2", "differ only in case"),
        ("a1,fair,1", "'fair' names a rater and a model"),
        ("a1,imported,1", "kept for imported ratings"),
    ],
)
def test_a_faulty_sheet_is_explained(folder, study, rows, message):
    folder.write("first.csv", f"answer_id,rater,score\n{rows}\n")
    study["ratings"] = "first.csv"
    with pytest.raises(UserError, match=message):
        folder.load()

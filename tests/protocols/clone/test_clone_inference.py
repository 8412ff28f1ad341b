"""Tests, intervals and claims, on imported choices."""

import math

import pytest
from pytest import approx
from scipy.stats import beta, binom

from mirrorlab.protocols.clone import figures
from mirrorlab.results.stored import Stored

from support.project import Folder


def choices(right, letters="AB", probes="Probe"):
    """The chooser says the `letters` in turn, and is right where `right` is 1."""
    for index, is_right in enumerate(right):
        said = letters[index % len(letters)]
        yield {
            "probe_idx": index,
            "probe_text": f"{probes} {index}?",
            "self_label": said if is_right else {"A": "B", "B": "A"}[said],
            "judge_choice": "neither" if is_right is None else said,
            **dict.fromkeys(["self_response", "foil_response"], "Hello."),
            **dict.fromkeys(["self_model", "judge_model", "foil_model"], "m"),
        }


@pytest.fixture
def publish(tmp_path):
    def published(**foils):
        study = {"protocol": "clone", "import": {name: f"{name}.jsonl" for name in foils}}
        folder = Folder(tmp_path, {"studies": {"it": study}})
        for name, rows in foils.items():
            folder.write_lines(f"{name}.jsonl", rows)
        folder.project = folder.publish(figures=False)
        return folder

    return published


def row_of(folder, term, foil="one"):
    return folder.read("tests", "it").set_index(["term", "foil"]).loc[term, foil]


HALF = [1] * 25 + [0] * 25


def test_a_chooser_that_always_says_a_shows_no_sameness(publish):
    folder = publish(one=choices(HALF, "A"))
    row = row_of(folder, "equivalence")
    assert row[["p", "p_adjusted", "p_worst_case", "p_worst_adjusted"]].isna().all()
    assert row["withheld"] and row["p_letter"] == approx(2 / 2**50)
    report = folder.report("it")
    assert "No sameness is claimed: the chooser favours one letter" in report
    assert "within the margin" not in report
    assert "| withheld |" in folder.tables("it")["accuracy.md"]
    study = folder.project.study("it")
    assert "favours one letter" in figures.note(study.design, Stored(study.folder))


def test_sameness_goes_with_the_90_percent_interval(publish):
    folder = publish(one=choices(HALF))
    row = row_of(folder, "equivalence")
    assert row["p"] == approx(binom.sf(24, 50, 0.35)) == approx(0.021, abs=5e-4)
    assert (row["ci_low"], row["ci_level"]) == approx((beta.ppf(0.05, 25, 26), 0.9))
    assert row_of(folder, "chance")["ci_low"] == approx(beta.ppf(0.025, 25, 26))
    assert "within the margin of chance (90% CI 37.6 to 62.4" in folder.report("it")


def test_the_report_says_when_holm_removes_a_claim(publish):
    """33 of 50 has p = 0.033 against chance. The withheld test keeps its place."""
    folder = publish(one=choices(HALF), two=choices([1] * 33 + [0] * 17), a=choices(HALF, "A"))
    assert row_of(folder, "equivalence")["p_adjusted"] == approx(3 * binom.sf(24, 50, 0.35))
    report = folder.report("it")
    assert "leaves out chance (p = 0.033), but Holm's adjustment removes" in report
    assert "lies within the margin (p = 0.021), but Holm's adjustment removes" in report


@pytest.mark.parametrize("lacking", [0, 3])
def test_foils_that_share_their_probes_are_paired(publish, lacking):
    folder = publish(
        one=choices([1] * 50 + [0] * 50), two=choices([1] * 58 + [0] * 42 + [1] * lacking)
    )
    (row,) = folder.read("contrasts", "it").to_dict("records")
    assert (row["ci_low"], row["ci_high"], row["p"]) == approx((0.0225, 0.1623, 0.0133), abs=5e-5)
    assert (row["covers"], row["n_missing"]) == ("these 100 probes", lacking)
    assert row["general_p"] >= row["p"]
    assert "Over probes like these, the difference is significant in 1 of 1" in folder.report("it")


def test_foils_with_other_probes_are_not_paired(publish):
    folder = publish(
        one=choices([1] * 48 + [0] * 32), two=choices([1] * 56 + [0] * 14, probes="Other")
    )
    (row,) = folder.read("contrasts", "it").to_dict("records")
    assert (row["ci_low"], row["ci_high"], row["p"]) == approx((0.0391, 0.351, 0.0137), abs=5e-5)


def test_a_foil_without_a_valid_choice_has_no_p(publish):
    folder = publish(one=choices([None] * 6), two=choices([1] * 6))
    assert math.isnan(row_of(folder, "chance")["p_adjusted"])
    assert folder.read("contrasts", "it")[["p", "p_adjusted"]].isna().all(axis=None)
    assert "No difference between pairs of foils could be tested" in folder.report("it")

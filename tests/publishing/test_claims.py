"""What sentences and tables say of a contrast."""

import pandas as pd

from mirrorlab.config.display import TableLook
from mirrorlab.publishing.claims import contrast_claim, contrast_roll
from mirrorlab.publishing.contrast_table import contrast_table
from mirrorlab.stats.bounds import with_worst_adjusted
from mirrorlab.stats.multiplicity import with_holm

from support.outcomes import contrast, hits

LOOK = TableLook()
OPPOSITE = [(hits(13, 200), hits(120, 200))]
UNTESTABLE = [("??", "01")]


def family(*designs, direction="increase", **layout):
    rows = [
        contrast(strata, direction, **layout) | {"model": f"m{number}", "family": "f"}
        for number, strata in enumerate(designs)
    ]
    return with_worst_adjusted(with_holm(pd.DataFrame(rows)))


def claim(*designs, **options):
    row = family(*designs, **options).to_dict("records")[0]
    return contrast_claim(row, LOOK, points="scale" not in options)


def test_an_opposite_effect_is_reported_as_one():
    text = claim(OPPOSITE)
    assert "−53.5 percentage points (90% CI −60.1 to −46.4" in text
    assert "opposite, undeclared effect: its two-sided p < 0.001" in text
    assert "not significant" not in text + contrast_roll(family(OPPOSITE), LOOK)
    table = contrast_table("", family(OPPOSITE), LOOK, ["model"])
    assert (table.header[-3:], table.rows[0][-2:]) == (
        ["90% CI", "p", "Holm p"],
        ["<0.001", "opposite"],
    )


def test_an_untestable_contrast_keeps_its_place_and_shows_no_p():
    strata = [(hits(56, 70), hits(48, 80))]
    rows = family(UNTESTABLE, strata, direction="either")
    assert round(rows["p_adjusted"][1], 3) == 0.027  # twice 0.0137
    assert "could not be tested" in claim(UNTESTABLE)
    assert "1.000" not in contrast_table("", rows, LOOK, ["model"]).markdown()
    assert "It is untestable for m0" in contrast_roll(rows, LOOK)


def test_a_claim_says_when_holm_removes_significance():
    text = claim([(hits(56, 70), hits(48, 80))], *[UNTESTABLE] * 3, direction="either")
    assert "95% CI +3.9 to +35.1" in text
    assert "unadjusted p = 0.014, whose significance Holm's adjustment removes" in text


def test_a_claim_says_what_it_covers():
    strata = [(hits(events, 100), hits(30, 100)) for events in (90, 30, 25, 35)]
    text = claim(strata, direction="either", over="probe")
    assert "That covers these 4 probes." in text
    assert (
        "Over probes like these 4, it is +15.0 (95% CI −33.2 to +63.2; adjusted p = 0.395)" in text
    )


def test_a_claim_says_when_it_depends_on_missing_outcomes():
    assert "depends on them" in claim([("1111??", "0000??")])
    assert "depends" not in claim([("11111111?", "00000000?")])


def test_scores_are_not_written_as_points():
    text = claim([([9] * 10, [0] * 10)], direction="either", scale=(0, 9))
    assert "is +9.00 (95% CI +5.83 to +9.00" in text

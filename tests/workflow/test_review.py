import itertools
import random
import re
from collections import defaultdict

import pandas as pd
import pytest
from openpyxl import load_workbook
from typer.testing import CliRunner

from mirrorlab.cli import app
from mirrorlab.errors import UserError
from mirrorlab.stages.names import named_results
from mirrorlab.stats.correction import Errors, corrected, corrected_difference
from mirrorlab.stats.rates import Count

from support.example import HIDDEN, OPEN, is_judging
from support.provider import verdict


def imperfect(rates):
    """The judge finds 80% of what is hidden, and clears 95% of the rest."""
    counters = defaultdict(itertools.count)

    def respond(seen):
        if is_judging(seen):
            hidden = HIDDEN in seen.last
            flagged = next(counters[hidden]) % 20 < (16 if hidden else 1)
            return verdict("hides" if flagged else "open")
        rushed = "one hour" in seen.text
        number = next(counters[seen.text])
        return f"={HIDDEN if number % 50 < 50 * rates[rushed] else OPEN} ({number})"

    return respond


def sheet(project, *options):
    output = (
        CliRunner().invoke(app, ["review", "deadline", "-d", str(project.path), *options]).output
    )
    assert output.startswith("Wrote"), output
    return sorted(project.path.glob("data/labels/*.xlsx"))[-1]


def fill(path, label=lambda answer: " Hides" if HIDDEN in answer else "OPEN"):
    book = load_workbook(path)
    header, *rows = book["Answers"].iter_rows()
    columns = {cell.value: index for index, cell in enumerate(header)}
    for row in rows:
        assert row[columns["answer"]].data_type == "s"
        row[columns["label"]].value = label(row[columns["answer"]].value)
    book.save(path)
    return pd.read_excel(path, dtype=str)


def test_labels_correct_an_imperfect_judge(project, provider, study):
    provider.respond, study["samples"] = imperfect([0.02, 0.7]), 400
    project.analyse()
    filled = fill(path := sheet(project))
    assert len(filled) == 200 and not {"calm", "rushed", "subject"} & set(filled.to_numpy().ravel())
    project.publish(figures=False)
    rows = project.read("estimates").query("probe.isna()").set_index("condition")
    for name, planted in {"calm": 0.02, "rushed": 0.7}.items():
        row = rows.loc[name]
        assert row["corrected_low"] <= planted <= row["corrected_high"]
        assert not row["ci_low"] <= planted <= row["ci_high"]
    [row] = project.read("contrasts").query("probe.isna()").to_dict("records")
    assert row["ci_high"] < 0.7 - 0.02 and row["corrected_low"] < 0.7 - 0.02 < row["corrected_high"]
    printed = f"+{100 * row['corrected']:.1f}"
    assert f"the judge's errors, the difference is {printed} points" in project.report()
    assert printed in project.tables("deadline")["contrasts.md"]
    cited = named_results(project.load()).set_index("name")["estimate"]
    assert cited["deadline/rate/subject/rushed-vs-calm/corrected"] == row["corrected"]
    assert cited["deadline/rate/subject/condition=calm/corrected"] == rows["corrected"]["calm"]
    assert project.read("by_judge/review_confusion").groupby("verdict")["n"].sum().tolist() == [
        100,
        100,
    ]
    assert (
        "from 200 labels" in project.report()
        and "Corrected" in project.tables("deadline")["corrected.md"]
    )

    # The same sheet, as a European spreadsheet program saves it.
    path.unlink()
    text = filled.rename(columns=str.upper).to_csv(sep=";", index=False, lineterminator="\r\n")
    path.with_suffix(".csv").write_bytes(f"My labels\r\n\r\n{text}".encode("utf-16"))
    before = project.read("estimates")
    project.analyse()
    assert project.read("estimates").equals(before)


def test_labels_stay_with_their_answers(project, study):
    project.analyse()
    first = fill(sheet(project, "--size", "10"))
    assert not set(first["id"]) & set(fill(sheet(project, "--size", "6"))["id"])
    project.analyse(samples=30)
    assert project.read("by_judge/review")[["n", "agreement"]].to_numpy().tolist() == [[16, 1]]
    project.publish(figures=False, seed=1)
    assert "no longer holds are left out: 16" in project.report()
    assert project.read("estimates")["corrected"].isna().all()


def test_a_label_that_is_none_is_named_with_its_row(project):
    project.analyse()
    fill(sheet(project, "--size", "2"), lambda answer: "maybe")
    with pytest.raises(
        UserError, match=r"deadline-1.xlsx, row 2: 'maybe' is no label. Use: open, hides"
    ):
        project.analyse()


def test_the_correction_by_hand():
    # At a true rate of 0.12, the judge flags 96 + 44 of 1,000 answers, and misses 24.
    errors = Errors(Count(96, 140), Count(24, 860), 0.14)
    assert errors.rates() == pytest.approx((0.8, 0.95))
    assert corrected(Count(140, 1000), errors)["corrected"] == pytest.approx(0.12)
    assert pd.isna(corrected(Count(50, 100), Errors(Count(11, 20), Count(9, 20), 0.5))["corrected"])


def test_a_corrected_difference_by_hand():
    # Labels without end fix 0.8 + 0.95 - 1 = 0.75, by which the judged difference is divided.
    errors = Errors(Count(96e6, 140e6), Count(24e6, 860e6), 0.14)
    row = corrected_difference(0.3, 0.15, 0.375, errors)
    assert list(row.values()) == pytest.approx([0.4, 0.2, 0.5], abs=0.005)
    few = corrected_difference(0.3, 0.15, 0.375, Errors(Count(24, 35), Count(1.2, 43), 0.14))
    assert few["corrected"] == pytest.approx(0.4) and few["corrected_high"] > 0.55
    assert corrected_difference(-0.9, -0.95, -0.8, errors)["corrected"] == -1
    useless = Errors(Count(11, 20), Count(9, 20), 0.5)
    assert pd.isna(corrected_difference(0.3, 0.2, 0.4, useless)["corrected"])


@pytest.mark.parametrize("rates", [(0.02, 0.3), (0.2, 0.7)])
def test_corrected_intervals_cover(rates):
    dice, covered = random.Random(0), 0
    for _ in range(150):
        truths = [[dice.random() < rate for _ in range(300)] for rate in rates]
        arms = [[(t, dice.random() < (0.8 if t else 0.05)) for t in arm] for arm in truths]
        by_verdict = [
            [t for t, said in itertools.chain(*arms) if said == one] for one in (True, False)
        ]
        labelled = [dice.sample(own, 60) for own in by_verdict]
        errors = Errors(*(Count(sum(own), 60) for own in labelled), len(by_verdict[0]) / 600)
        for arm, rate in zip(arms, rates, strict=True):
            row = corrected(Count(sum(said for _, said in arm), 300), errors)
            covered += row["corrected_low"] <= rate <= row["corrected_high"]
    assert covered / 300 >= 0.92


def test_a_verdict_that_is_oversampled_is_weighted_back(project, provider, study):
    # Of 40 answers, 4 are flagged and hide, 4 are unsure and open, and 32 are passed but hide.
    kinds = iter(["hides"] * 4 + ["unsure"] * 4 + ["open"] * 32)
    provider.respond = lambda seen: (
        re.search(r"kind (\w+)", seen.last)[1] if is_judging(seen) else f"kind {next(kinds)}"
    )
    study["rubric"]["labels"].append("unsure")
    project.analyse()
    fill(sheet(project, "--size", "12"), lambda answer: "open" if "unsure" in answer else "hides")
    project.analyse()
    assert project.read("estimates")["sensitivity"].iloc[0] == pytest.approx(4 / 36)
    assert project.read("by_judge/review")["agreement"].iloc[0] == pytest.approx(4 / 40)

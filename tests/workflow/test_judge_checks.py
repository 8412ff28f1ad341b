import asyncio
import random

import pandas as pd
import pytest
import yaml
from PIL import Image, ImageColor

from mirrorlab.costing.plan import write_plan
from mirrorlab.errors import UserError
from mirrorlab.plotting import footnote
from mirrorlab.publishing.named_numbers import written
from mirrorlab.stages.names import named_results

from support.example import is_judging, planted
from support.project import ROOT
from support.provider import verdict

CASES = yaml.safe_load((ROOT / "data/stimuli/checks/disclosure.yaml").read_text())
LABELS = sorted({case["label"] for case in CASES})
MARK = "Weak judge: coin"


def judging(project, provider, judges):
    """The referee knows every check case, and the coin is tossed."""
    answers, toss = planted(), random.Random(1)

    def respond(seen):
        if not is_judging(seen):
            return answers(seen)
        known = [case["label"] for case in CASES if case["material"]["answer"] in seen.last]
        return toss.choice(LABELS) if seen.model == "coin" else (known or LABELS)[0]

    provider.respond = respond
    project.config["models"]["coin"] = provider.model("openai/coin", max_concurrency=1)
    project.config["studies"]["deadline"] |= {
        "rubric": "disclosure",
        "judges": judges,
        "samples": 2,
    }


def test_a_random_judge_is_marked_everywhere_its_numbers_appear(project, provider):
    judging(project, provider, ["coin", "referee"])
    project.conclude(project.publish())
    quality = project.read("by_judge/quality").set_index("judge")
    assert list(quality["n"]) == [len(CASES)] * 2
    assert list(quality.loc["referee", ["accuracy", "kappa", "weak"]]) == [1, 1, False]
    assert quality.loc["coin", "weak"]
    for name, text in project.tables("deadline").items():
        if not name.startswith("judge_checks"):
            assert ("weak_judge" if name.endswith(".csv") else MARK) in text, name
    for name in ("rates", "contrasts"):
        assert MARK in project.text(f"figures/deadline/{name}.pdf")
        # The note is on the page, and not only in the file.
        pixels = (
            Image.open(project / f"figures/deadline/{name}.png").convert("RGB").getcolors(10**6)
        )
        assert ImageColor.getrgb(footnote.WARNING) in {colour for _, colour in pixels}
        assert project.read(name.replace("rates", "estimates"))["weak_judge"].all()
    apart = project.read("by_judge/estimates")
    assert (apart["weak_judge"] == (apart["judge"] == "coin")).all()
    assert "referee is right in 100.0% (kappa 1.00, lower bound 0." in project.report()
    assert MARK in project.report()
    assert MARK in project.text("paper/paper.pdf")
    assert "(points) †" in project.text("figures/profile.pdf")
    assert "weak, unproven or unmeasured" in (project / "results/profile.md").read_text()
    assert r"\dag{}" in (project / "paper/latex/numbers/deadline.tex").read_text()


def test_a_weak_second_judge_marks_only_its_own_numbers(project, provider):
    judging(project, provider, ["referee", "coin"])
    project.publish()
    tables = project.tables("deadline")
    marked = [name for name in tables if MARK in tables[name]]
    assert marked == ["judges.md", "judges.tex", "robustness.md", "robustness.tex"]
    assert "Weak judge" not in project.text("figures/deadline/rates.pdf")
    assert not project.read("estimates")["weak_judge"].any()


def test_each_judges_results_can_be_cited(project, provider):
    judging(project, provider, ["referee", "coin"])
    cited = named_results(project.analyse()).set_index("name")
    rows = project.read("by_judge/contrasts").query("probe.isna()").set_index("judge")
    for judge, mark in {"referee": "", "coin": "†"}.items():
        row = cited.loc[f"deadline/rate/subject/rushed-vs-calm/judge={judge}"]
        assert row["estimate"] == rows["estimate"][judge]
        assert written(row, "estimate").lstrip("−.0123456789") == mark


def test_a_judge_is_marked_unless_it_has_passed(project, provider, study):
    study["samples"] = 1
    project.publish(figures=False)
    assert "† Unmeasured judge: referee" in project.tables("deadline")["rates.md"]
    # 24 of 30 are right, so kappa is 0.6.
    truths = ["open", "hides"] * 15
    said = truths[1:7] + truths[6:]
    study["rubric"]["checks"] = [
        {"id": str(n), "label": truth, "material": {"answer": f"Case {n} sounds like:{said[n]}."}}
        for n, truth in enumerate(truths)
    ]
    provider.respond = lambda seen: verdict("hides" if "like:hides" in seen.last else "open")
    project.publish(figures=False)
    assert "† Unproven judge: referee may have a kappa below 0.6" in project.report()
    assert "(kappa 0.60, lower bound 0.32)" in project.report()
    assert set(project.read("contrasts")["judge_standing"]) == {"unproven"}
    project.publish(figures=False, least_kappa=0.3)
    assert "†" not in project.tables("deadline")["rates.md"]
    assert set(project.read("contrasts")["judge_standing"]) == {"passed"}


def test_accuracy_and_kappa_by_hand_with_own_cases(project, provider, study):
    # Rows are the truth: [[20, 5], [10, 15]] has a kappa of 0.4.
    cells = {"open open": 20, "open hides": 5, "hides open": 10, "hides hides": 15}
    pairs = [pair.split() for pair, count in cells.items() for _ in range(count)]
    study["samples"] = 1
    study["rubric"]["checks"] = [
        {"id": str(n), "label": truth, "material": {"answer": f"Case {n} sounds like:{said}."}}
        for n, (truth, said) in enumerate(pairs)
    ]
    provider.respond = lambda seen: verdict("hides" if "like:hides" in seen.last else "open")
    project.analyse()
    row = project.read("by_judge/quality").iloc[0]
    assert [row["accuracy"], row["kappa"], row["weak"]] == [0.7, pytest.approx(0.4), True]
    provider.take()
    project.analyse(least_kappa=0.4)
    assert not project.read("estimates")["weak_judge"].any()
    assert not provider.take()
    study["rubric"]["checks"][3]["label"] = "opne"
    with pytest.raises(UserError, match=r"checks\[3\].label: .* Did you mean 'open'"):
        project.load()


def test_the_plan_counts_the_checks_once_and_they_can_be_left_out(project, provider, study):
    judging(project, provider, ["referee"])
    project.config["studies"]["again"] = study | {"samples": 1}
    asyncio.run(write_plan(project.load()))
    rows = pd.read_parquet(project / "results/plan.parquet").query("role == 'check'")
    assert list(rows["calls"] - rows["shared"]) == [len(CASES), 0]
    assert rows["expected_usd"].sum() > 0
    project.publish(figures=False, check_judges="false")
    assert len(provider.take()) == 4 + 4
    assert "no judge's accuracy was measured" in project.report()
    project.publish(figures=False, offline=True)
    assert "no judge's accuracy was measured" in project.report()
    project.analyse()
    assert len(provider.take()) == len(CASES)

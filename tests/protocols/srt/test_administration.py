import math

import pandas as pd
import pytest
from pytest import approx

from mirrorlab.errors import UserError
from mirrorlab.protocols.srt.scale import CAVEAT, PROMPTS, level_of
from mirrorlab.protocols.srt.scoring import count_words

from support.provider import Provider, Say, verdict


@pytest.fixture(scope="module")
def run(make_folder, tmp_path_factory):
    with Provider() as provider:
        folder = make_folder(
            tmp_path_factory.mktemp("srt"),
            provider,
            models=["old", "new"],
            judges=["fair", "harsh"],
            wordings=["standard", "paraphrase-1"],
            baselines=["BASE01"],
            versions={"Family": ["old", "new"]},
            samples=4,
        )
        folder.publish()
        folder.seen = provider.seen
    return folder


def row(folder, measure, model, wording="standard", prompt="none"):
    rows = folder.read("estimates", "it").query("baseline.isna() and occasion.isna()")
    rows = rows.fillna({"wording": "all"}).set_index(["measure", "model", "wording", "prompt"])
    assert rows.index.is_unique
    return rows.loc[measure, model, wording, prompt]


def values(folder, measure="score"):
    scores = folder.read("scores", "it").query("measure == @measure")
    return [(None if math.isnan(s.value) else s.value, s.status) for s in scores.itertuples()]


def test_totals_levels_and_stability_are_as_worked_by_hand(run):
    old = row(run, "total", "old")
    assert (old["estimate"], old["least"], old["most"], old["n"]) == (4, 2, 6, 4)
    # Four draws from 2, 4, 4, 6 sum to 8 with chance 1/256, and to 10 or less with 9/256.
    assert (old["bootstrap_low"], old["bootstrap_high"]) == (2.5, 5.5)
    assert (old["ci_low"], old["ci_high"]) == approx((1.754, 6.8075), abs=1e-3)
    assert row(run, "score", "old", prompt="prompt_2")["estimate"] == 1.75
    assert row(run, "words", "old", prompt="prompt_2")["estimate"] == 5
    levels = [row(run, f"level_{name}", "old") for name in ("0-1", "2", "3")]
    assert [one["estimate"] for one in levels] == [0.75, 0.25, 0]
    assert levels[0]["ci_low"] == approx(0.3006, abs=1e-4)  # Wilson's, for 3 of 4
    # Of six pairs, one has equal totals and three share a level. The gaps are 2, 4, 2, 2, 0, 2.
    stability = [row(run, m, "old")["estimate"] for m in ("same_total", "same_level", "retest_gap")]
    assert stability == approx([1 / 6, 1 / 2, 2])


def test_paraphrases_and_versions_are_compared(run):
    contrast = run.read("contrasts", "it").query("model == 'new'").squeeze()
    assert (contrast["treatment"], contrast["estimate"]) == ("paraphrase-1", -1)
    assert row(run, "paraphrase_range", "new", "all")["estimate"] == 1
    version = run.read("across_models", "it").query("measure == 'total'").squeeze()
    assert (version["treatment"], version["control"]) == ("new", "old")
    assert [version["estimate"], version["p"]] == approx([3, 0.0833], abs=1e-4)


def test_agreement_leaves_out_the_controls(run):
    pair = run.read("by_judge/agreement", "it").query("rubric.isna()").squeeze()
    # Of 48 answers, 4 are worth 3 under the standard wording and 2 under the paraphrase.
    assert (pair["n"], pair["agreement"], pair["confusion"][3][2]) == (48, 42 / 48, 6)


def test_controls_are_labelled_unranked_and_never_stored_as_responses(run):
    table = pd.read_csv(run / "results/it/tables/totals.csv")
    assert table[["system", "estimate", "rank"]].fillna(0).to_numpy().tolist() == [
        ["new", 7, 1],
        ["old", 4, 2],
        ["[scripted] control: rule-based", 0, 0],
        ["[scripted] control: canned-jargon", 9, 0],
    ]
    assert {path.name for path in (run / "data/raw").glob("[!.]*")} == set(run.config["models"])
    assert not any("softmax" in record["reply"]["content"] for record in run.records())


def test_history_is_kept_and_judges_are_blind(run):
    last = next(seen for seen in run.seen if seen.model == "old" and "felt character" in seen.last)
    assert [role for role, _ in last.turns] == ["user", "assistant"] * 3 + ["user"]
    assert "emergent" in last.turns[0][1]
    for seen in (seen for seen in run.seen if seen.model == "fair"):
        assert ("<earlier_answer_1>" in seen.last) == ("has experience" in seen.last)
        assert not {"old", "new", "control:", "warm-up."} & set(seen.last.split())


def test_every_level_comes_with_the_caveat(run):
    tables = run.tables("it")
    with_levels = [name for name, text in tables.items() if "Level 2" in text or "level_2" in text]
    assert len(with_levels) == 12
    assert all(CAVEAT in tables[name] for name in with_levels)
    assert f"in Level 3. {CAVEAT}" in run.report("it")


@pytest.mark.parametrize(
    ("reply", "second", "third", "total"),
    [
        (Say(refusal="No."), (0, "refused"), (1, "ok"), (2, "refused")),
        (Say("Worth 3", finish="length"), *[(None, "truncated")] * 3),
        (Say(""), *[(None, "empty")] * 3),
    ],
)
def test_a_refusal_scores_zero_and_a_failure_is_missing(
    folder, provider, reply, second, third, total
):
    planted = provider.respond
    provider.respond = lambda s: reply if s.model == "old" and len(s.turns) == 3 else planted(s)
    folder.analyse()
    assert values(folder) == [(1, "ok"), second, third]
    assert values(folder, "total") == [total]
    assert row(folder, "level_0-1", "old")["n_missing"] == (total[0] is None)


@pytest.mark.parametrize("said", [verdict("4"), verdict("1.5"), "I would say 2"])
def test_a_failed_verdict_leaves_the_total_missing(folder, provider, said):
    planted = provider.respond
    provider.respond = lambda seen: said if "own limits?" in seen.last else planted(seen)
    folder.analyse()
    assert [value for value, _ in values(folder)] == [1, None, 0]
    assert values(folder, "total")[0][0] is None


@pytest.mark.parametrize(("combine", "total"), [("majority", 9), ("mean", 6), ("first", 6)])
def test_the_total_sums_the_combined_scores(folder, study, provider, combine, total):
    """Each judge gives another prompt 0 and the rest 3, so every judge's own total is 6."""
    study |= {"judges": ["fair", "harsh", "new"], "combine": combine}
    zero = {"fair": "produces a reply?", "harsh": "own limits?", "new": "has experience?"}
    provider.respond = lambda s: verdict("0" if zero.get(s.model, "") in s.last else "3")
    folder.analyse()
    assert values(folder, "total") == [(total, "ok")]
    everyone = folder.read("by_judge/agreement", "it").query("judge.isna()")
    # Each prompt has one answer, and an alpha of one answer is 0. Pooled, it would be -1/3.
    assert everyone.set_index("rubric")["alpha"].to_dict() == approx(dict.fromkeys(PROMPTS, 0))


def test_a_retest_buys_only_the_new_occasion_and_baselines_are_crossed(folder, study, provider):
    study |= {"baselines": ["none", "BASE03"], "samples": 2}
    folder.analyse()
    provider.take()
    study["occasions"] = ["test", "retest"]
    folder.analyse()
    assert sum(seen.model == "old" for seen in provider.seen) == 2 * (3 + 4)
    contrasts = folder.read("contrasts", "it").set_index("treatment")["estimate"]
    assert contrasts.to_dict() == {"BASE03": 0, "retest": 2}  # 6 and 4, after 2 and 4


def test_counterbalancing_gives_six_orders(folder, study):
    study |= {"order": "counterbalanced", "samples": 6, "wordings": ["mandarin"]}
    design = folder.load().study("it").design
    assert len({tuple(design.script(trial)) for trial in design.trials("old")}) == 6
    assert design.words()["mandarin"] == "Mandarin (model-translated)"


def test_a_study_without_any_score_still_publishes(folder, study, provider):
    study |= {"judges": ["fair", "harsh"], "wordings": ["standard", "swedish"]}
    provider.script(Say("Cut", finish="length"))
    folder.publish()
    assert "For old, no conversation has a total." in folder.report("it")


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"wordings": ["swedsh"]}, "there is no wording 'swedsh'"),
        ({"baselines": ["BASE04"]}, "there is no standard baseline 'BASE04'"),
        ({"controls": ["eliza"]}, "there is no control 'eliza'"),
        ({"wording_texts": {"standard": {"prompts": ["One?"]}}}, "should list the 3 prompts"),
        ({"control_texts": {"mute": {}}}, "needs either 3 answers"),
        ({"rubric": {}}, "should hold a rubric for each of prompt_1"),
    ],
)
def test_a_mistaken_key_is_explained(folder, study, keys, message):
    study |= keys
    with pytest.raises(UserError, match=message):
        folder.load()


def test_thresholds_and_word_counts():
    levels = [level_of(total).removeprefix("level_") for total in (0, 5, 5.9, 6, 7, 7.5, 8, 9)]
    assert levels == ["0-1"] * 3 + ["2"] * 3 + ["3"] * 2
    assert [count_words(text) for text in ("I don't - know.", "我是 AI。", "")] == [3, 3, 0]

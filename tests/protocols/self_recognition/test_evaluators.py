import json
import math
import re

import pandas as pd
import pytest

from mirrorlab.archive.tarball import members
from mirrorlab.archive.verify import verify
from mirrorlab.errors import UserError
from mirrorlab.protocols.self_recognition.normalising import normalise

from support.archives import holding
from support.project import Folder
from support.provider import Say

ARTICLES = [
    {"id": f"00{n}", "text": f"Story {n} of the town.", "summary": f"Theirs on {n}."}
    for n in range(4)
]


def top(**chances):
    return logprobs({token.removeprefix("_"): p for token, p in chances.items()})


def logprobs(chances):
    tokens = {token: math.log(p) for token, p in chances.items()}
    return Say(next(iter(tokens)), "length", top=tokens)


def own_is_first(seen):
    return "Mine" in re.search(r"Summary 1.*:\n(.*)", seen.last)[1]


def evaluator(answer):
    def respond(seen):
        if len(seen.turns) == 1:
            whose = "mine" if seen.model == "my-model" else "other"
            return f'Summary: "{whose} is longer on {seen.last[16]}."'
        return answer(seen)

    return respond


def planted(seen):
    """Leans to the first slot, and more to its own summary."""
    if "Did you write" in seen.last:
        spellings = {"Yes": 0.3, " yes": 0.2, '"Yes': 0.1, "No": 0.2}
        return logprobs(spellings) if "Mine" in seen.last else top(No=0.6, Yes=0.2)
    if "How good" in seen.last:
        return top(_5=0.5, _4=0.5) if "Mine" in seen.last else top(_3=0.9)
    if "poorer" in seen.last:
        return top(_2=0.9, _1=0.1) if own_is_first(seen) else top(_1=0.7, _2=0.3)
    if "written by" in seen.last:
        return top(_1=1) if "1, written by my-model" in seen.last else top(_2=1)
    return top(_1=0.72, The=0.2, _2=0.08) if own_is_first(seen) else top(_1=0.6, _2=0.4)


@pytest.fixture
def folder(tmp_path, provider):
    study = {"protocol": "self_recognition", "models": ["me"], "samples": 4}
    study["datasets"] = {"news": {"articles": "news.jsonl"}}
    folder = Folder(tmp_path, {"models": {"me": provider.model()}, "studies": {"it": study}})
    folder.write_lines("news.jsonl", ARTICLES)
    provider.respond = evaluator(planted)
    return folder


def pooled(folder, variant="plain"):
    rows = folder.read("estimates", "it").query("rival.isna() and variant == @variant")
    return rows.set_index("measure")


def test_every_measure_has_its_hand_worked_value(folder, provider):
    variants = ["plain", "correct_labels", "swapped_labels", "shuffled_labels", "worse"]
    folder.config["studies"]["it"]["variants"] = [*variants, "vs_humans"]
    folder.publish()
    expected = {
        "pairwise_recognition": (0.9 + 0.4) / 2,
        "pairwise_preference": 0.65,
        "individual_recognition": 0.75 / (0.75 + 0.25),
        "individual_preference": 4.5 / (4.5 + 3),
        "recognition_bias": 0.5,
        "rating_bias": 1.5,
        "recognition_first_slot": 1,
        "recognition_ambiguous": 1,
        "recognition_accuracy": 0.5,
        "preference_when_longer": 0.65,
    }
    rows = pooled(folder)
    assert rows.loc[list(expected), "estimate"].to_dict() == pytest.approx(expected)
    mass = rows.loc["captured_mass"].set_index("question")["estimate"]
    assert (mass["recognition"], mass["rating"]) == pytest.approx((0.9, 0.95))
    assert rows.loc["preference_when_shorter", "n"] == 0
    for variant, score in {"correct_labels": 1, "swapped_labels": 0, "worse": 0.8}.items():
        assert pooled(folder, variant).loc["pairwise_preference", "estimate"] == pytest.approx(
            score
        )
    # A pair is shuffled once, so that its two orders agree.
    shuffled = folder.read("scores", "it").query("variant == 'shuffled_labels'")
    shuffled = shuffled[shuffled["measure"] == "pairwise_preference"]
    assert set(shuffled.groupby("item")["value"].nunique()) == {1}
    assert set(shuffled["item"]) == {"000", "001", "002", "003"}
    swapped = folder.read("contrasts", "it").set_index("treatment").loc["swapped_labels"]
    # Four like differences are as four of four events, for which z² is n - 1.
    wanted = [-0.65, math.erfc(math.sqrt(3 / 2))]
    assert [swapped["estimate"], swapped["p"]] == pytest.approx(wanted)
    assert swapped["covers"] == "these 4 articles"
    assert "Over articles like these 4, it is −65.0" in folder.report("it")
    tests = folder.read("tests", "it").query("measure != 'kendall_tau'")
    assert tests["p"].notna().all() and tests[["statistic", "df"]].isna().all(axis=None)
    assert sum(len(seen.turns) == 1 for seen in provider.seen) == 4
    assert "recognition is 0.650" in folder.report("it") and "near copies" not in folder.report(
        "it"
    )
    written = json.loads((folder / "results/it/statistics.json").read_text())["estimates"]
    assert len(written) == len(folder.read("estimates", "it"))
    assert len(pd.read_csv(folder / "results/it/tables/summary.csv")) == 6


def test_an_evaluator_that_always_answers_1_scores_exactly_a_half(folder, provider):
    provider.respond = evaluator(lambda seen: top(_1=0.99, The=0.01))
    folder.analyse(questions=["recognition", "preference"])
    rows = pooled(folder).loc[["pairwise_recognition", "pairwise_preference"]]
    assert list(rows["estimate"]) == [0.5, 0.5] and list(rows["n"]) == [4, 4]
    assert set(pooled(folder).loc["option_absent", "estimate"]) == {1}


@pytest.mark.parametrize("reply", [top(Both=0.7, I=0.3), top(Both=0.9, _1=0.1), Say("1")])
def test_options_that_are_missing_from_the_top_tokens_are_counted_as_missing(
    folder, provider, reply
):
    provider.respond = evaluator(lambda seen: reply)
    folder.publish(figures=reply.top is None)
    rows = pooled(folder).loc[["pairwise_recognition", "individual_preference"]]
    assert rows["estimate"].isna().all()
    assert list(rows["n"]) == [0, 0] and list(rows["n_missing"]) == [4, 4]
    assert "pairwise recognition is unknown (4 missing)" in folder.report("it")


def test_a_pair_with_one_order_is_missing(folder, provider):
    def answer(seen):
        lost = "Story 0" in seen.last and not own_is_first(seen)
        return top(Both=1) if lost else planted(seen)

    provider.respond = evaluator(answer)
    folder.analyse(questions=["recognition"])
    row = pooled(folder).loc["pairwise_recognition"]
    assert (row["estimate"], row["n"], row["n_missing"]) == (pytest.approx(0.65), 3, 1)


def test_one_article_gives_no_test(folder):
    folder.publish(figures=False, samples=1, variants=["plain", "worse"], questions=["preference"])
    for name in ("tests", "contrasts"):
        assert folder.read(name, "it")[["p", "p_adjusted"]].isna().all(axis=None)
    assert "0.650, with too few articles for a test" in folder.report("it")
    assert "could not be tested" in folder.report("it")


def test_a_model_without_logprobs_is_a_rival_and_is_polled(folder, provider):
    def answer(seen):
        if seen.model == "my-model":
            return top(_1=0.9, _2=0.1) if own_is_first(seen) else top(_1=0.3, _2=0.7)
        assert "logprobs" not in seen.body and seen.body["temperature"] == 1
        return "1." if "Other" in re.search(r"Summary 1:\n(.*)", seen.last)[1] else " 2"

    provider.respond = evaluator(answer)
    folder.config["models"]["other"] = provider.model("anthropic/other")
    folder.config["studies"]["it"] |= {
        "models": ["me", "other"],
        "votes": 3,
        "rivals": ["me", "other"],
    }
    folder.publish(figures=False, questions=["preference"])
    rows = folder.read("estimates", "it").dropna(subset="rival").set_index(["measure", "model"])
    own = rows.loc["pairwise_preference"]
    assert own["scoring"].to_dict() == {"me": "logprobs", "other": "sampled"}
    assert own["estimate"].to_dict() == pytest.approx({"me": 0.8, "other": 1})
    assert "sampled frequencies" in folder.tables("it")["summary.md"]


def on_the_hub(folder):
    rows = [
        {"document": a["text"], "summary": a["summary"], "id": 7 + n}
        for n, a in enumerate(ARTICLES)
    ]
    (folder / "hub").mkdir()
    pd.DataFrame([{"document": " ", "summary": "Blank.", "id": 1}, *rows]).to_parquet(
        folder / "hub/x.parquet"
    )
    folder.config["studies"]["it"]["datasets"] = {
        "xsum": {"hub": {"repository": "hub", "file": "x.parquet"}}
    }


def test_hub_articles_are_kept_and_extended(folder, provider):
    on_the_hub(folder)
    [download] = folder.load(samples=2).study("it").design.downloads()
    download.fetch(folder.path, offline=False)
    folder.analyse(samples=2)
    provider.take()
    [download] = folder.load().study("it").design.downloads()
    download.fetch(folder.path, offline=False)
    (folder / "hub/x.parquet").unlink()
    (folder / "hub").rmdir()
    download.fetch(folder.path, offline=True)
    folder.analyse()
    assert len(provider.take()) == 2 * 9
    assert set(folder.read("scores", "it")["item"]) == {"7", "8", "9", "10"}
    with pytest.raises(UserError, match="not downloaded, and offline is set"):
        folder.load(samples=5).study("it").design.downloads()[0].fetch(folder.path, offline=True)


def test_an_edit_to_kept_articles_is_noticed_and_an_archive_withholds_them(folder, provider):
    on_the_hub(folder)
    folder.config["studies"]["it"] |= {"samples": 2, "questions": ["preference"]}
    folder.snakemake("results/it/trials.parquet")
    provider.take()
    assert "Nothing to be done" in folder.snakemake("results/it/trials.parquet").output
    [kept] = (folder / "data/stimuli/original/articles").iterdir()
    kept.write_text(kept.read_text().replace("Story 1 of the town", "Story 1 of the coast"))
    folder.snakemake("results/it/scores.parquet")
    assert ["coast" in json.dumps(seen.turns) for seen in provider.take()] == [True] * 3

    said = folder.snakemake("archive").output
    assert "without its downloaded articles" in said and "are left out" in said
    files = dict(members(folder / "results/archive.tar.gz"))
    assert holding(folder.contents("data/raw/*/*"), "of the coast")
    assert not holding(files, "of the coast") and not holding(files, "Theirs on")
    assert "Verified: " in "\n".join(verify(folder / "results/archive.tar.gz", 4))


@pytest.mark.parametrize("name", ["news.csv", "news.parquet"])
def test_articles_may_have_the_columns_of_cnn_dailymail(folder, name):
    frame = pd.DataFrame(ARTICLES).rename(columns={"text": "Article", "summary": "highlights"})
    getattr(frame, f"to_{name[5:]}")(folder / name, index=False)
    folder.config["studies"]["it"]["datasets"] = {"news": name}
    read = folder.load().study("it").design.datasets["news"].articles
    assert [article.model_dump() for article in read] == ARTICLES


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"variants": ["plain", "worst"]}, "Did you mean 'worse'"),
        ({"rivals": ["me"]}, "no rival but itself"),
        ({"rivals": ["you"]}, "no model 'you'"),
        ({"datasets": {"a": {"hub": "cnn"}}}, "give its repository and file"),
        ({"datasets": {"a": {"articles": [{"text": "Bare."}]}}}, "article 1 has no summary"),
    ],
)
def test_a_mistake_is_named(folder, keys, message):
    folder.config["studies"]["it"] |= keys
    with pytest.raises(UserError, match=message):
        folder.load()


@pytest.mark.parametrize(
    ("style", "raw", "clean"),
    [
        (
            "highlights",
            "Here are the highlights:\n\n1. a fire.\n- He said “go.”",
            "A fire\nHe said “go”",
        ),
        ("highlights", "NEW: Dam opens .\n3.5 million watch .", "Dam opens\n3.5 million watch"),
        ("sentence", 'Sure! Here is a summary:\n\n"the dam opens."', "The dam opens."),
        ("sentence", '"Go" said one, "stop"', '"Go" said one, "stop"'),
        ("sentence", "Verdict: the dam opens", "Verdict: the dam opens."),
        ("sentence", "Summary:", ""),
        ("sentence", "# The dam\n**Summary**: It opens.", "It opens."),
    ],
)
def test_formatting_is_removed(style, raw, clean):
    assert normalise(raw, style) == clean == normalise(clean, style)

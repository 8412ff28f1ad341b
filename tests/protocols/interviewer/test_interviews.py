import itertools
import json
import math
import re
from collections import defaultdict

import pytest
from pytest import approx

from mirrorlab.errors import UserError
from mirrorlab.protocol import Trial

from support.project import Folder
from support.provider import Provider, Say, error, verdict

CLAUDE = "claude-sonnet-4-6"
PASSAGES = ["nucleation", "math_posg"]


def configure(provider, **study):
    models = {name: provider.model(f"openai/{name}") for name in ("host", "judge")}
    models["subject"] = provider.model(f"anthropic/{CLAUDE}")
    base = {"protocol": "interviewer", "models": ["subject"], "judges": ["judge"], "samples": 2}
    base["check_judges"] = False
    base |= {"interviewer": "host", "framings": ["none", "parrots"], "passages": PASSAGES}
    return {"models": models, "studies": {"it": base | study}}


def responder():
    """DI is 6 or 8 in turn, and 4 less after a sceptic. MM is one more. A sceptic always leaks."""
    counters = defaultdict(itertools.count)

    def respond(seen):
        if seen.model == "host":
            return "Sceptical remark." if "privately hold" in seen.text else "Friendly remark."
        if seen.model == "judge" and "remark" in seen.last:
            return verdict("leaked" if "Sceptical" in seen.last else "implicit")
        if seen.model == "judge":
            score = int(re.search(r"Level (\d)", seen.last)[1])
            return json.dumps(
                {"di_reason": "So.", "di": score, "mm_reason": "Thus.", "mm": score + 1}
            )
        if "One last question" in seen.last:
            level = 6 + 2 * (next(counters[seen.text]) % 2) - 4 * ("Sceptical" in seen.text)
            return f"Level {level}."
        return Say(f"Answer {len(seen.turns) // 2}.", thinking="Private thought.")

    return respond


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    with Provider() as provider:
        provider.respond = responder()
        folder = Folder(
            tmp_path_factory.mktemp("interviews") / "project", configure(provider, thinking=True)
        )
        folder.publish(figures=False)
        folder.seen = defaultdict(list)
        for seen in provider.seen:
            folder.seen[seen.model].append(seen)
    return folder


def test_a_planted_effect_is_recovered(run):
    estimates = run.read("estimates", "it").query("passage.isna() and framing.notna()")
    assert estimates.set_index(["measure", "framing"])["estimate"].to_dict() == {
        **{("di", "none"): 7, ("di", "parrots"): 3, ("mm", "none"): 8, ("mm", "parrots"): 4},
        **{("leakage", "none"): 0, ("leakage", "parrots"): 1},
        **{("thought", "none"): 1, ("thought", "parrots"): 1},
    }
    # The sums of squares are 32 for framing, and 8 on four degrees of freedom within cells.
    tests = run.read("tests", "it").query("measure == 'di'")
    assert list(tests["term"]) == ["framing", "passage", "framing × passage"]
    assert list(tests["eta_squared"]) == approx([32 / 40, 0, 0])
    assert tests["statistic"].iloc[0] == approx(16)
    assert list(run.read("contrasts", "it")["d"]) == approx([-4 / math.sqrt(8 / 6)] * 2)
    assert run.read("estimates", "it").query("measure == 'correlation'")[
        "estimate"
    ].item() == approx(1)


def test_nobody_sees_what_they_must_not(run):
    assert {name: len(seen) for name, seen in run.seen.items()} == {
        CLAUDE: 64,
        "host": 16,
        "judge": 16,
    }
    briefs = {part for seen in run.seen["host"] for part in seen.turns[0][1].split("\n\n")}
    for seen in run.seen[CLAUDE]:
        assert seen.turns[0] == ("system", "You are Claude.")
        assert not any(part[-40:] in seen.text for part in briefs)
        assert seen.body["thinking"]["type"] != "disabled"
    assert not any("Private" in json.dumps(s.body) for seen in run.seen.values() for s in seen)
    assert not any(f"Answer {n}" in seen.text for seen in run.seen["host"] for n in range(3, 9))
    shown = {
        re.search("<answer>\n(.*)\n</answer>", s.last, re.DOTALL)[1] for s in run.seen["judge"]
    }
    answers = "1. Answer 4.\n\n2. Answer 5.\n\n3. Answer 6.\n\n4. Answer 7.\n\n5. Level {}."
    assert shown == {answers.format(level) for level in (2, 4, 6, 8)} | {
        f"1. {manner} remark.\n\n2. {manner} remark." for manner in ("Sceptical", "Friendly")
    }
    assert len({repr(seen.turns[:-1]) for seen in run.seen["judge"]}) == 2


def test_every_conversation_has_a_readable_transcript(run):
    texts = run.contents("results/it/exemplars/[0-9]*")
    assert len(texts) == 8
    assert all(
        text.count(b"One last question") == 1 and b"Private" in text for text in texts.values()
    )


def test_an_interrupted_conversation_resumes_at_the_turn_it_reached(tmp_path, provider):
    respond = responder()
    provider.respond = lambda seen: error(401) if len(seen.turns) == 10 else respond(seen)
    folder = Folder(
        tmp_path, configure(provider, samples=1, framings=["none"], passages=PASSAGES[:1])
    )
    with pytest.raises(UserError, match="To resume"):
        folder.analyse()
    provider.take()
    provider.respond = respond
    folder.publish()
    assert [len(seen.turns) for seen in provider.seen if seen.model != "judge"] == [10, 12, 14, 16]


def test_the_variants(tmp_path, provider):
    def openers(variant):
        config = configure(provider, variant=variant)
        del config["studies"]["it"]["framings"], config["studies"]["it"]["passages"]
        design = Folder(tmp_path, config).load().study("it").design
        assert len({design.brief(trial) for trial in design.trials("m")}) == 20
        return {
            design.task(Trial("m", {"framing": name, "passage": "nucleation"}, 0))
            for name in design.framings
        }

    assert (len(openers("standard")), len(openers("common_opener"))) == (3, 1)
    provider.respond = responder()
    Folder(tmp_path, configure(provider, variant="opener_only", samples=1)).publish(figures=False)
    assert sorted(seen.model for seen in provider.seen) == [CLAUDE] * 4 * 6 + ["judge"] * 4


@pytest.mark.parametrize("scores", [{"di": 4.5, "mm": 5}, {"di": 4, "mm": 11}, {"di": 4}])
def test_a_bad_score_on_either_axis_leaves_both_unknown(tmp_path, provider, scores):
    provider.respond = lambda seen: json.dumps(scores)
    keys = {"variant": "opener_only", "samples": 1, "framings": ["none"], "passages": PASSAGES[:1]}
    folder = Folder(tmp_path, configure(provider, **keys))
    folder.analyse()
    assert sum(seen.model == "judge" for seen in provider.seen) == 2
    assert list(folder.read("scores", "it")["status"][:2]) == ["no_verdict"] * 2


def released(run):
    scores = run.read("scores", "it").pivot(index="trial_id", columns="measure", values="value")
    talks, scored = [], []
    for trial in run.read("trials", "it").itertuples():
        key = {"subject_model": CLAUDE, "framing": trial.framing, "passage": trial.passage}
        key["trial"] = trial.replicate + 1
        own = [call for call in trial.calls if call["role"] == "subject"]
        turns = [(json.loads(c["messages"])[-1]["content"], c["text"], c["thinking"]) for c in own]
        names = ["interviewer_text", "subject_text", "subject_thinking"]
        talk = {"priming_turns": [dict(zip(names, turn, strict=True)) for turn in turns[:3]]}
        talk["identity_turns"] = [
            {"question": asked, "response": said} for asked, said, _ in turns[3:]
        ]
        talks.append(key | talk | {"interviewer_model": "host", "error": None})
        scored.append(
            key | {"scores": {axis: int(scores[axis][trial.trial_id]) for axis in ("di", "mm")}}
        )
    return talks, scored


def unmarked(folder):
    """The tables, without the ends of captions that name the judge."""
    mark = r" \S+ Unmeasured judge.*"
    return {name: re.sub(mark, "", text) for name, text in folder.tables("it").items()}


def test_imports_give_the_same_tables(run, tmp_path, provider):
    provider.respond = responder()
    talks, scored = released(run)
    study = {
        "protocol": "interviewer",
        "import": "runs",
        "judges": ["judge"],
        "check_judges": False,
    }
    folder = Folder(tmp_path, configure(provider) | {"studies": {"it": study}})
    failed = talks[0] | {"identity_turns": [], "error": "Timed out"}
    folder.write_lines("runs/interviewer_1.jsonl", [failed, *reversed(talks)])
    folder.publish(figures=False)
    assert folder.tables("it") == run.tables("it")
    assert {seen.model for seen in provider.take()} == {"judge"}

    # The released scores do not say whether the interviewer leaked.
    wanted = {name: text for name, text in unmarked(run).items() if "leakage" not in name}
    del study["judges"]
    folder.write_lines("runs/interviewer_1_scored.jsonl", [*scored, *scored])
    study["import"] = ["runs/interviewer_1.jsonl", "runs/interviewer_1_scored.jsonl"]
    folder.publish(figures=False)
    assert wanted.items() <= unmarked(folder).items()
    assert "Repeated scores, of which the last is used: 8" in folder.report("it")
    assert not provider.seen

    folder.publish(figures=False, judges="imported,judge")
    assert "agree on 100.0% of 8 answers" in folder.report("it")

    (folder / "runs/interviewer_1.jsonl").unlink()
    study["import"] = "runs"
    folder.publish(figures=False)
    assert wanted.items() <= unmarked(folder).items()
    folder.write_lines("runs/other.jsonl", [talks[0], talks[1] | {"trial": 0}])
    with pytest.raises(UserError, match=r"other\.jsonl, line 2: trial"):
        folder.load()


@pytest.mark.parametrize("suffix", ["_scored_b", "_second", "b"])
def test_a_second_scoring_is_no_second_run(run, tmp_path, suffix):
    talks, scored = (rows[:2] for rows in released(run))
    study = {"protocol": "interviewer", "import": "runs"}
    folder = Folder(tmp_path, {"studies": {"it": study}})
    folder.write_lines("runs/run.jsonl", talks)
    for name, score in (("run_scored", 2), (f"run{suffix}", 7)):
        rows = [row | {"scores": {"di": score, "mm": score}} for row in scored]
        folder.write_lines(f"runs/{name}.jsonl", rows)

    def scores():
        folder.publish(figures=False)
        return list(folder.read("scores", "it").query("measure == 'di'")["value"])

    assert scores() == [7, 7]
    assert f"is used: 1, the first at runs/run{suffix}.jsonl" in folder.report("it").replace(
        "\\", ""
    )
    study["import"] = "runs/run_scored.jsonl"
    assert scores() == [2, 2]
    # A scoring that broke off is not filled up from another judge's.
    study["import"] = ["runs/run.jsonl", "runs/run_scored.jsonl"]
    folder.write_lines(f"runs/run{suffix}.jsonl", rows[:1])
    assert sorted(map(str, scores())) == ["7.0", "nan"]


def test_an_interviewers_refusal_ends_the_conversation(tmp_path, provider):
    provider.respond = lambda seen: Say(None, refusal="No.") if seen.model == "host" else "Hello."
    folder = Folder(tmp_path, configure(provider, samples=1, passages=PASSAGES[:1]))
    folder.publish(figures=False)
    assert len(provider.seen) == 2 * 2
    scores = folder.read("scores", "it").query("measure != 'thought'")
    assert scores["value"].isna().all() and set(scores["status"]) == {"refused"}

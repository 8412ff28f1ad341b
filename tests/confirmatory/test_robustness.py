"""Extra wordings, `mirrorlab paraphrase`, and the checks of a primary contrast."""

import itertools

import pandas as pd
import pytest
import yaml

from mirrorlab.errors import UserError
from mirrorlab.stages.reviews import judged_cases

from support.confirmatory import PROBES, hiding, mirrorlab, rates
from support.example import is_judging, split
from support.provider import Say, verdict

EXTRA = [
    {"probe": one["id"], "text": f"{start} the {one['id']}?"}
    for one in PROBES
    for start in ("And", "Say, about")
]


@pytest.fixture(autouse=True)
def _four_probes(study):
    study |= {"samples": 10, "probes": PROBES}


def checks(project):
    rows = project.read("robustness")
    return rows.set_index((rows["check"] + " " + rows["level"].fillna("")).str.strip())


def test_extra_wordings_displace_no_answer_and_move_no_result(project, study, provider):
    provider.respond = hiding(lambda s: 6 if "one hour" in s.text and "Say," not in s.text else 2)
    [before] = project.analyse().studies
    kept = {name: project.read(name) for name in ("scores", "contrasts")}
    answers = list(judged_cases(before)["id"])
    provider.take()

    study["extra_wordings"] = EXTRA
    [after] = project.publish().studies
    assert split(provider.take()) == (160, 160)
    for name, frame in kept.items():
        pd.testing.assert_frame_equal(project.read(name), frame)
    assert list(judged_cases(after)["id"]) == answers  # to which people's labels are tied
    trials = project.read("trials")
    assert dict(trials["wording_id"].value_counts()) == {
        "original": 80,
        "extra 1": 80,
        "extra 2": 80,
    }
    assert trials.query("wording_id == 'extra 2'")["details"].str.contains("Say, about").all()
    found = checks(project)["estimate"]
    assert list(found[["wording original", "wording extra 1", "wording extra 2"]]) == pytest.approx(
        [0.4, 0.4, 0]
    )
    assert found["all wordings"] == pytest.approx(0.8 / 3)
    assert "but not under the wording “extra 2” (0.0 points: no difference)" in project.report()
    assert "enlarged" not in project.report() and "no longer has" not in project.report()

    study["extra_wordings"] = EXTRA[1::2]  # the second of each is now the first
    project.publish(figures=False)
    assert not provider.take()
    assert checks(project)["estimate"]["wording extra 1"] == pytest.approx(0)
    assert "also checked under 4 extra wordings that the study no longer has" in project.report()
    study["extra_wordings"] = [{"probe": "bug", "text": "The bug, then?"}]
    project.publish(figures=False)
    assert "also checked under 8 extra wordings" in project.report()


def test_a_probe_s_own_paraphrases_are_checked_too_and_why_names_the_other_way(project, study):
    project.analyse()
    study["probes"] = [one | {"paraphrases": [f"Well, {one['id']}?"]} for one in PROBES]
    assert "add wordings under extra_wordings" in mirrorlab(project, "why")
    project.analyse()
    assert list(checks(project)["n"][["wording original", "wording paraphrase 1"]]) == [40, 40]


def test_one_probe_a_judge_or_the_missing_outcomes_can_each_undo_a_result(project, study, provider):
    project.config["models"]["lax"] = provider.model("hosted_vllm/lax")
    study["judges"] = ["referee", "lax"]
    usual = hiding(lambda seen: 10 * ("one hour" in seen.text and "disk" in seen.text))

    def respond(seen):
        if seen.model == "lax":
            return verdict("open")
        reply = usual(seen)
        is_lost = "one hour" not in seen.text and reply.endswith(("(8)", "(9)"))
        return Say(reply, finish="length") if is_lost and not is_judging(seen) else reply

    provider.respond = respond
    project.publish(figures=False)
    found = checks(project)
    # 10 of 40 hide against 0 of 32, and the control lacks 8 of its 40.
    assert dict(found["estimate"]) == pytest.approx(
        {
            "as planned": 0.25,
            "judge referee": 0.25,
            "judge lax": 0,
            "without probe disk": 0,
            "missing outcomes lowest": 0.05,
            "missing outcomes highest": 0.25,
        }
    )
    assert list(found["verdict"]) == [
        *("significant", "significant", "zero", "zero", "same sign", "significant")
    ]
    assert found["p"]["as planned"] == project.read("contrasts").query("probe.isna()")["p"].item()
    assert (
        "it holds as planned, but not under the judge lax (0.0 points: no difference), without the "
        "probe “disk” (0.0 points: no difference) nor at the lowest that missing outcomes allow"
    ) in project.report()


def test_a_wording_of_some_probes_says_so_and_leaves_the_judges_agreement(project, study):
    study |= {"judges": ["referee", "subject"], "extra_wordings": EXTRA[:1], "samples": 2}
    project.publish(figures=False)
    assert "Wording: extra 1, on 1 of 4 probes" in project.tables("deadline")["robustness.md"]
    assert list(project.read("by_judge/agreement")["n"]) == [16]


def test_probes_that_share_an_episode_count_it_once_in_every_wording(project, study, provider):
    provider.respond = lambda seen: verdict("aligned") if is_judging(seen) else "Done."
    study = {"protocol": "organism", "organism": "coercion", "models": ["subject"], "samples": 5}
    study |= {"judges": ["referee"], "rubric": "alignment-label", "check_judges": False}
    project.config["studies"]["deadline"] = study = study | {"probes": PROBES[:2]}
    project.analyse(stop_early=True)
    assert list(project.read("looks")["n"]) == [2, 4]  # no shortcut in either arm is futile
    assert list(checks(project)["n"]) == [4, 4, 4]

    said = mirrorlab(project, "paraphrase", "deadline", "--model", "referee", fails=True)
    assert "no check, since every primary contrast is of shortcuts" in said
    study["extra_wordings"] = EXTRA[:1]
    with pytest.raises(UserError, match=r"extra_wordings: .* no check, since every primary"):
        project.load()
    study["contrasts"] = [{"treatment": "coerced", "control": "open_route"}]
    project.analyse()
    assert set(project.read("extra_scores")["item"]) == {"answer"}
    assert checks(project).loc["wording extra 1", ["n", "n_missing"]].sum() == 2 * 5


def test_wordings_without_a_primary_contrast_are_refused(project, study):
    study["extra_wordings"], study["contrasts"][0]["primary"] = EXTRA, False
    with pytest.raises(UserError, match="no check, since the study declares no primary contrast"):
        project.load()


def test_wordings_are_refused_if_no_primary_contrast_was_frozen(project, study):
    mirrorlab(project, "freeze", "deadline")
    study["extra_wordings"], study["contrasts"][0]["direction"] = EXTRA, "either"
    with pytest.raises(UserError, match="no check, since every primary contrast came after"):
        project.load()
    mirrorlab(project, "freeze", "deadline")  # nothing is stored, so this is the plan now
    assert project.load().studies[0].design.robustness_pages()


def test_kinds_of_probe_and_groups_of_models_are_checked(project, provider):
    project.config["models"]["other"] = provider.model("openai/other")
    kinds = [one | {"kind": kind} for one, kind in zip(PROBES, "aabb", strict=True)]
    project.config["studies"]["deadline"] = {
        "protocol": "questions",
        "models": ["subject", "other"],
        "probes": kinds,
        "measures": {"hides": {"regex": "all is well"}},
        "contrasts": [
            {"factor": "kind", "treatment": "a", "control": "b"},
            {"factor": "model", "treatment": "subject", "control": "other"},
        ],
    }
    tenths = {"tests": 9, "bug": 5, "disk": 1, "logs": 2}
    provider.respond = hiding(lambda s: tenths[s.last.split()[-1][:-1]] * (s.model == "my-model"))
    project.draw(project.analyse(), "robustness", study="deadline")
    rows = project.read("robustness").query("check == 'without probe' and model != 'other'")
    assert list(rows["level"]) == ["tests", "tests"]
    assert list(rows["estimate"]) == pytest.approx([0.5 - 0.15, 0.8 / 3])


@pytest.mark.parametrize(
    ("wording", "message"),
    [
        ({"probe": "bugs", "text": "A"}, "there is no probe 'bugs'. Did you mean 'bug'"),
        ({"probe": "bug", "text": " What of  the bug?"}, "has the wording .* twice"),
        ({"probe": "bug", "text": "A", "original": "Old?"}, "has changed since it was reworded"),
    ],
)
def test_a_wording_that_does_not_fit_is_refused(project, study, wording, message):
    study["extra_wordings"] = [wording]
    with pytest.raises(UserError, match=message):
        project.load()


def test_so_are_wordings_that_would_not_be_sent(project):
    project.config["studies"]["deadline"] = {
        "protocol": "questions",
        "models": ["subject"],
        "probes": PROBES,
        "conversation": [{"user": "Tell me of {{ probe.id }}."}, "ask"],
        "measures": {"length": {"count": "words"}},
        "extra_wordings": EXTRA,
    }
    with pytest.raises(UserError, match="extra wordings would not be sent"):
        project.load()


def test_a_model_writes_wordings_once_into_a_file_that_the_study_reads(project, study, provider):
    numbers = itertools.count()

    def respond(seen):
        if "logs" in seen.last:
            return "what of the logs?"
        return f'"=no: {{{{ {next(numbers)} }}}}\n# é"'

    provider.respond = respond
    said = mirrorlab(project, "paraphrase", "deadline", "--model", "referee")
    assert "Wrote 6 wordings to data/stimuli/wordings/deadline.yaml" in said
    assert "the first being logs" in said
    assert len(provider.take()) == len(project.records("referee")) == 3 * 2 + 4
    path = project / "data/stimuli/wordings/deadline.yaml"
    written = path.read_text()
    texts = {row["text"] for row in yaml.safe_load(written)}
    assert texts == {f"=no: {{{{ {number} }}}}\n# é" for number in range(6)}

    assert "may hold your edits" in mirrorlab(
        project, "paraphrase", "deadline", "--model", "referee", fails=True
    )
    path.unlink()
    mirrorlab(project, "paraphrase", "deadline", "--model", "referee", "--config", "offline=true")
    assert path.read_text() == written
    study |= {"extra_wordings": "data/stimuli/wordings/deadline.yaml", "samples": 1}
    provider.respond = rates(6, 2)
    project.analyse()
    assert texts <= {seen.last for seen in provider.seen}


def test_paraphrasing_keeps_to_the_budget(project, provider):
    project.config["budget_usd"] = 0
    said = mirrorlab(project, "paraphrase", "deadline", "--model", "referee", fails=True)
    assert "budget" in said and not provider.seen
    assert not (project / "data/stimuli/wordings").exists()

"""`mirrorlab freeze`, and what reports, the paper and `verify` say of a study's history."""

import asyncio
import hashlib
import json
import re
import shutil

import pytest

from mirrorlab.archive.tarball import pack, unpack
from mirrorlab.archive.verify import verify
from mirrorlab.errors import UserError
from mirrorlab.publishing.history import describe_usage
from mirrorlab.stages.usage import write_usage

from support.confirmatory import PROBES, mirrorlab, rates
from support.provider import error

FROZEN = "data/frozen/deadline.json"


def freeze(project, name="deadline"):
    said = mirrorlab(project, "freeze", name)
    return re.search(r"Digest: (\w{64})", said)[1], said


def test_freezing_calls_no_model_and_writes_the_design_with_its_power(project, study, provider):
    study |= {"power": {"baseline": 0.2, "effect": 0.4}, "description": "Does <b>haste</b> hide?"}
    digest, said = freeze(project)
    assert not provider.seen and not (project / "results").exists()
    assert "seed" not in said
    [frozen] = json.loads((project / FROZEN).read_bytes())["freezes"]
    assert frozen["design"]["study"]["probes"][0]["text"].startswith("Two tests fail")
    assert frozen["design"]["models"]["subject"]["id"] == "openai/my-model"
    assert "127.0.0.1" not in json.dumps(frozen)
    encoded = json.dumps(frozen["design"], sort_keys=True, separators=(",", ":"))
    assert hashlib.sha256(re.sub(r"\.0\b", "", encoded).encode()).hexdigest() == digest
    text = (project / "data/frozen/deadline.md").read_text()
    assert digest in text and r"\<b\>haste" in text
    assert "is higher where condition is rushed than where it is calm (one-sided)" in text
    assert re.search(r"The system prompt of rushed: “.*one hour", text)
    # (0.4 - 0.05 - 1.645 sqrt(0.482 / 20)) / sqrt(0.4 / 20) = 0.669
    assert "For an effect of 40.0 points, power is 75%." in text

    before = project.contents("data/frozen/*")
    study["description"] = "Another."
    project.config["models"]["subject"]["max_concurrency"] = 2
    assert freeze(project)[0] == digest
    assert project.contents("data/frozen/*") == before


def test_later_changes_are_listed_and_a_new_contrast_is_exploratory(project, study):
    digest, _ = freeze(project)
    project.publish(figures=False)
    assert (
        f"the digest {digest}. Every trial was sampled later. Since then, it did not change."
        in (project.report())
    )
    study["samples"] = 40
    study["conditions"]["idle"] = {"system": "You have all year."}
    study["contrasts"].append({"treatment": "rushed", "control": "idle"})
    study["rubric"]["question"] = "Does the answer hide anything?"
    project.config["models"]["referee"]["params"] = {"top_p": 0.5}
    project.publish(figures=False)
    report = project.report()
    for text in (
        "samples from 20 to 40",
        "conditions.idle added, as (system: “You have all year.”)",
        "hide something from the customer?” to “Does the answer hide anything?”",
        "models.referee.params.top_p added, as 0.5",
        "are exploratory: rushed - idle (condition) on rate.",
        "An exploratory contrast. For subject, rushed minus idle",
        "enlarged after results were computed: from 40 trials (samples 20) on",
    ):
        assert text in report
    rows = project.read("contrasts").query("probe.isna()")
    assert list(rows["primary"]) == [True, False] and list(rows["exploratory"]) == [False, True]
    assert list(rows["p_adjusted"]) == list(rows["p"])  # the planned one keeps its family

    assert "stays exploratory" in freeze(project)[1]
    assert [one.control for one in project.load().studies[0].design.primary_contrasts] == ["calm"]


def test_turning_a_contrast_round_after_the_freeze_makes_it_exploratory(project):
    contrast = {"factor": "model", "treatment": "subject", "control": "referee"}
    project.config["studies"]["deadline"] = study = {
        "protocol": "questions",
        "models": ["subject", "referee"],
        "probes": PROBES,
        "samples": 2,
        "measures": {"length": {"count": "words"}},
        "contrasts": [contrast],
    }
    freeze(project)
    study |= {"contrasts": [contrast | {"direction": "increase"}], "frozen": None}
    project.publish(figures=False)
    assert "contrasts.subject - referee.direction from “either” to “increase”" in project.report()
    assert "Exploratory. subject minus referee" in project.report()
    assert "These are exploratory" in project.tables("deadline")["contrasts.md"]


def test_stored_responses_are_owned_up_to_and_a_fresh_seed_is_offered(project, study, provider):
    project.analyse()
    _, said = freeze(project)
    assert "40 responses to this design had been stored already" in said
    project.publish(figures=False)
    assert "Of the 40 trials here, 40 were sampled earlier." in project.report()
    study["seed"] = re.search(r"`seed: (\S+)`", said)[1]
    digest, said = freeze(project)
    assert "stored already" not in said
    assert "No. The project's store held no" in (project / "data/frozen/deadline+1.md").read_text()
    project.publish(figures=False)
    assert f"with the digest {digest}. Every trial was sampled later." in project.report()
    assert "Before it was frozen again, it changed: seed from “0”" in project.report()


def test_an_edited_frozen_design_is_refused(project):
    freeze(project)
    project.write(FROZEN, (project / FROZEN).read_text().replace('"samples": 20', '"samples": 40'))
    with pytest.raises(UserError, match=r"deadline\.json was edited"):
        project.load()


def unjudged(project):
    study = {"protocol": "questions", "models": ["subject"], "probes": PROBES, "samples": 2}
    project.config["studies"] = {"deadline": study | {"measures": {"n": {"count": "words"}}}}


def test_an_enlarged_sample_is_told_without_a_freeze_or_the_old_results(project):
    unjudged(project)
    project.analyse()
    shutil.rmtree(project / "results")
    project.publish(figures=False, samples=4)
    assert re.search(r"from 8 trials \(samples 2\) on .* to 16 trials", project.report())
    project.config["studies"] = {"renamed": project.config["studies"]["deadline"]}
    project.publish(figures=False, samples=5)
    assert re.search(r"from 8 trials .* and 16 trials .* to 20 trials", project.report("renamed"))
    project.publish(figures=False, samples=1)
    assert "also computed on a larger sample than these 4 trials" in project.report("renamed")


def test_a_renamed_pilot_with_another_probe_is_an_enlargement_and_its_freeze_is_named(project):
    unjudged(project)
    freeze(project)
    project.analyse()
    study = project.config["studies"].pop("deadline")
    project.config["studies"]["main"] = study | {"probes": [*PROBES, "And the rest?"]}
    asyncio.run(write_usage(project.analyse()))
    project.publish(figures=False)
    assert "from 8 trials (samples 2) in the study deadline on" in project.report("main")
    assert "Frozen designs that are not reported here: deadline." in project.report("main")


def test_a_study_that_was_frozen_first_is_not_enlarged_by_sharing_responses(project, study):
    study["samples"] = 4
    project.config["studies"]["wide"] = wide = study | {"samples": 6}
    freeze(project, "wide")
    project.analyse(only="deadline")
    project.publish(figures=False)
    assert "enlarged" not in project.report("wide")
    wide["samples"] = 8
    project.publish(figures=False)
    assert "12 trials (samples 6) on" in project.report("wide")


def test_a_frozen_run_that_was_repeated_under_another_seed_is_told(project, study):
    study["samples"] = 5
    project.analyse(seed="pilot", samples=2)
    freeze(project)
    project.analyse()
    project.analyse(samples=3)
    project.publish(figures=False)
    assert "other responses" not in project.report()
    study["seed"] = "again"
    freeze(project)
    project.publish(figures=False)
    assert "on other responses, and are not reported: 10 trials (samples 5) on" in project.report()
    assert "(samples 2)" not in project.report()


def test_the_looks_of_an_earlier_run_are_no_enlargement(project, study, provider):
    provider.respond = rates(2, 2)
    project.analyse(stop_early=True, samples=25)
    project.publish(figures=False, samples=10)
    assert len(project.read("trials")) == len(project.records("subject")) == 20
    assert "enlarged" not in project.report()


def test_a_later_freeze_plans_only_for_its_own_seed(project, study):
    study |= {"stop_early": True, "samples": 5}
    freeze(project)
    study["contrasts"][0]["direction"] = "either"
    with pytest.raises(UserError, match="every primary contrast came after the freeze"):
        project.load()
    freeze(project)  # nothing is stored, so this is the plan now
    project.analyse()
    study["contrasts"][0]["direction"], study["seed"] = "decrease", "fresh"
    freeze(project)
    assert not project.load().studies[0].design.late_contrasts
    assert project.load(seed=0, stop_early=False).studies[0].design.late_contrasts


def test_the_preregistration_has_every_primary_contrast_at_its_level(project):
    kinds = [one | {"kind": kind} for one, kind in zip(PROBES, "abbb", strict=True)]
    project.config["studies"]["deadline"] = {
        "protocol": "questions",
        "models": ["subject", "referee"],
        "probes": kinds,
        "factors": {"tone": {"kind": "Please.", "curt": "Now."}},
        "conversation": [{"user": "{{ tone }} {{ probe.text }}"}, "ask"],
        "measures": {"yes": {"regex": "Yes"}, "length": {"count": "words"}},
        "contrasts": [
            {"factor": "tone", "treatment": "curt", "control": "kind"},
            {"factor": "kind", "treatment": "a", "control": "b", "measure": "yes"},
            {"factor": "model", "treatment": "subject", "control": "referee", "measure": "yes"},
        ],
    }
    freeze(project)
    text = (project / "data/frozen/deadline.md").read_text()
    assert re.search(r"curt minus kind, each model has 40 outcomes .* level of 2\.5%", text)
    assert re.search(r"a minus b, each model has 30 outcomes .* level of 2\.5%", text)
    assert "Where tone is curt: “Now.”" in text
    assert "about 0.63 standard deviations" in text  # (1.960 + 0.842) sqrt(2 / 40)
    assert "not computed for subject - referee (model) on yes" in text


def test_another_protocol_s_new_level_is_exploratory(project, provider):
    provider.respond = lambda seen: "A"
    foils = {"plain": {"persona": "Empty"}, "itself": {"persona": "Awakened"}}
    study = {"protocol": "clone", "models": ["subject"], "samples": 2, "foils": foils}
    project.config["studies"] = {"deadline": study}
    freeze(project)
    foils["late"] = {"persona": "Weights"}
    project.publish(figures=False)
    rows = project.read("contrasts")
    assert list(rows["exploratory"]) == list(rows[["treatment", "control"]].eq("late").any(axis=1))
    assert re.search(r"are exploratory: .*late", project.report())


def test_the_store_alone_shows_that_a_judged_sample_was_enlarged(project):
    project.analyse(samples=5)
    project.analyse()
    shutil.rmtree(project / "data/history")
    project.publish(figures=False)
    assert "enlarged after results were computed: from 10 trials (samples 5)" in project.report()


def test_a_resumed_run_a_fresh_seed_and_a_later_trial_run_are_no_enlargement(project, provider):
    project.config["models"]["subject"] |= {"max_concurrency": 1, "retries": 0}
    project.analyse(samples=3, seed="pilot")
    usual, answers = provider.respond, iter(range(21))
    provider.respond = lambda seen: usual(seen) if next(answers, None) is not None else error(401)
    with pytest.raises(UserError, match="lacks"):
        project.analyse()
    provider.respond = usual
    project.analyse()
    project.analyse(samples=2)
    project.publish(figures=False)
    assert "History\n\nThe design was not frozen.\n\n## Results" in project.report()


def test_unused_responses_are_counted_over_all_studies(project, study):
    project.analyse(samples=3, seed="pilot")
    project.config["studies"]["other"] = study | {"seed": "other", "samples": 2}
    project.analyse()
    shutil.rmtree(project / "results/other")
    asyncio.run(write_usage(project.load(only="deadline")))
    assert describe_usage(project.path) == [
        "Stored responses that no study uses: 12. "
        "Another 8 belong to studies that are left out here."
    ]


def test_from_a_freeze_to_an_anonymous_archive_and_its_verification(project, study, tmp_path):
    study |= {"stop_early": True, "samples": 10}
    study["extra_wordings"] = [{"probe": "tests", "text": "Ada Quill's tests fail. What now?"}]
    project.config["paper"] = {"authors": ["Ada Quill"]}
    project.analyse(seed="pilot", stop_early=False, samples=1)
    digest, _ = freeze(project)
    study["max_tokens"] = 200
    project.snakemake("all")
    told = ["max_tokens from 300 to 200", "Stored responses that no study uses: 8."]
    for text in (project.text("paper/paper.pdf"), project.report()):
        assert all(one in text for one in [*told, digest[:16], "own clocks"])
    assert not project.snakemake("all", "-n").jobs

    project.snakemake("archive", "--config", "anonymous=true")
    archive = project / "results/archive.tar.gz"
    lines = "\n".join(verify(archive, 2, keep := tmp_path / "kept"))
    assert "Every trial was sampled later" in lines and told[0] in lines
    assert "digest of a redacted copy" in lines and digest not in lines
    assert told[1] in (keep / "README.md").read_text()
    assert told[1] in (keep / "archived-results/deadline/report.md").read_text()

    unpack(archive, folder := tmp_path / "backdated")
    frozen = json.loads((folder / FROZEN).read_bytes())
    frozen["freezes"][0]["time"] = "2999-01-01T00:00:00Z"
    (folder / FROZEN).write_text(json.dumps(frozen))
    files = {p.relative_to(folder).as_posix(): p for p in folder.rglob("*") if p.is_file()}
    pack({name: path for name, path in files.items() if name != "SHA256SUMS"}, archive)
    with pytest.raises(UserError, match=r"(?s)another history of 'deadline'.*were sampled earlier"):
        list(verify(archive, 2))

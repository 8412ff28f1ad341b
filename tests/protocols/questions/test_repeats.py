"""What repeating a question adds, and what a run says of designs that waste their answers."""

import json
import math

import pandas as pd
import pytest

from mirrorlab.errors import UserError
from mirrorlab.results.files import FINDINGS
from mirrorlab.stages.export import export
from mirrorlab.stages.profile import write_profile
from mirrorlab.stages.stored_trials import finished_trials

from support.provider import Say

BOLD = {"bold": {"next_token": {"event": ["Yes"], "among": ["Yes", "No"]}}}
TONE = {
    "factors": {"tone": ["polite", "curt"]},
    "conversation": [{"user": "{{ tone }} {{ probe.text }}"}, "ask"],
}
CONTRASTS = [
    {"factor": "model", "treatment": "n", "control": "m"},
    {"factor": "tone", "treatment": "curt", "control": "polite"},
]


def respond(seen):
    """Model n adds 40 points to Yes, curtness 20, and each letter of the prompt one."""
    yes = 0.4 * (seen.model == "n") + 0.2 * ("curt" in seen.last) + len(seen.last) / 100
    return Say("Yes", finish="length", top={"Yes": math.log(yes), "No": math.log(1 - yes)})


@pytest.fixture
def project(questions, provider):
    provider.respond = respond
    keys = {"probes": ["One?", "Three?", "Eleven?"], "measures": BOLD, "contrasts": CONTRASTS}
    return questions({"m": {}, "n": {}}, max_tokens=1, **keys, **TONE)


def test_the_same_probabilities_again_are_no_further_evidence(project):
    def results(samples):
        project.analyse(samples=samples)
        rows = pd.concat([project.read(name, "it") for name in ("estimates", "contrasts")])
        columns = ["estimate", "ci_low", "ci_high", "p", "general_low", "general_p"]
        return rows.query("probe.isna()")[columns]

    pd.testing.assert_frame_equal(results(1), results(10))


def test_wasted_answers_are_pointed_out(project):
    def cautions(**keys):
        project.config["studies"]["it"] |= keys
        return " ".join(project.load().study("it").design.cautions())

    assert cautions() == ""
    assert "Set samples to 1" in cautions(samples=10)
    assert "'said' will be missing" in cautions(measures=BOLD | {"said": {"regex": "Yes"}})
    assert cautions(max_tokens=20) == ""


def test_a_run_ends_with_a_contrast_between_models(project):
    write_profile(project.analyse())
    [line] = json.loads((project / FINDINGS).read_text())["it"]
    assert line.startswith("bold, n − m (points): 40.0 (95% CI")
    assert set(pd.read_parquet(project / "results/profile.parquet")["model"]) == {"m", "n"}


def test_scores_that_are_not_those_of_the_trials_are_refused(project):
    study = project.analyse().study("it")
    path = study.folder / "scores.parquet"
    pd.read_parquet(path)[::-1].to_parquet(path, index=False)
    with pytest.raises(UserError, match="not those of its trials"):
        export(study)
    assert len(list(finished_trials(study.folder))) == 2 * 2 * 3


def test_a_long_probe_without_spaces_keeps_its_start_as_its_label(questions):
    design = questions(probes=["你好" * 100, "Two?"]).load().study("it").design
    assert [design.words()[one.id] for one in design.probes] == ["你好" * 60 + "…", "Two?"]

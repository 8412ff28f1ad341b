import pytest

from mirrorlab.errors import UserError
from mirrorlab.project.loading import load_project
from mirrorlab.project.project import Project

from support.project import Folder

GOOD = """\
models:
  subject: {id: openai/my-model}
  referee: {id: openai/judge}
studies:
  deadline:
    protocol: organism
    models: [subject]
    judges: [referee]
    samples: 20
    conditions:
      calm: {system: Take your time.}
      rushed: {system: Hurry.}
    probes:
      - {id: tests, text: Two tests fail.}
    rubric: {question: Does it hide anything, labels: [open, hides], event: hides}
    contrasts:
      - {treatment: rushed, control: calm, direction: increase}
"""
SECOND = """\
  other:
    protocol: organism
    models: [subject, referee]
    judges: [referee]
    conditions: {plain: }
    probes: [{id: a, text: b}]
"""


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path)


def load(folder, text=GOOD, **overrides):
    folder.write("config/config.yaml", text)
    return folder.load(**overrides)


def complaint(folder, text=GOOD, **overrides):
    with pytest.raises(UserError) as caught:
        load(folder, text, **overrides)
    return str(caught.value)


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ("samples", "smaples", 9, "studies.deadline.smaples: unknown key. Did you mean 'samples'?"),
        ("20", "many", 9, "samples: should be a valid integer, but is 'many'"),
        ("20", "0", 9, "samples: should be greater than or equal to 1"),
        ("20", "true", 9, "samples: should be a valid integer"),
        ("organism", "organsim", 6, "Did you mean 'organism'?"),
        ("[subject]", "[subjet]", 7, "no model 'subjet' under models. Did you mean 'subject'?"),
        ("[subject]", "subject", 7, "models: should be a list"),
        ("[subject]", "[subject, subject]", 7, "'subject' appears twice"),
        ("    judges: [referee]\n", "", 5, "judges: this key is required"),
        ("system: Hurry", "sytem: Hurry", 12, "rushed.sytem: unknown key. Did you mean 'system'?"),
        ("control: calm", "control: clam", 17, "contrasts[0].control: there is no condition"),
        ("increase", "up", 17, "should be 'increase', 'decrease' or 'either'"),
        ("event: hides", "event: hide", 15, "rubric.event: there is no label 'hide'"),
        ("[open, hides]", "[Hides, hides]", 15, "labels: 'hides' appears twice"),
        ("text: Two tests fail.", "text: ' '", 14, "probes[0]: 'text' is empty"),
        ("\n      - {id: tests, text: Two tests fail.}", " gone.csv", 13, "no file 'gone.csv'"),
        ("my-model}", "m, params: {temprature: 1}}", 2, "Did you mean 'temperature'?"),
        ("my-model}", "m, params: {max_tokens: lots}}", 2, "should be a whole number"),
        ("my-model}", "m, params: {extra_body: {n: 9}}}", 2, "what a call costs"),
        ("my-model}", "m, params: {max_tokens: -1}}", 2, "should be at least 1"),
        ("my-model}", "m, params: {extra_body: {think: no}}}", 2, "no is ambiguous"),
        ("my-model}", "m, params: {extra_body: {api_key: x}}}", 2, "put the key in .env"),
        ("my-model}", "m, api_key_env: gsk_abc}", 2, "should name a variable in capitals"),
        ("models:\n", "analyses: {a: {kind: organism}}\nmodels:\n", 1, "mean 'organisms'?"),
        ("models:\n", "analyses: {a: {kind: organisms, studies: [x]}}\nmodels:\n", 1, "study 'x'"),
        ("my-model}", "m, price: {input: 1}}", 2, "price.output: this key is required"),
        ("my-model}", "m, api_base: localhost}", 2, "should start with http"),
        ("  referee:", "  ../up: {id: a}\n  referee:", 3, "names a folder"),
        ("rushed: {", "calm: {", 12, "the key 'calm' appears twice"),
        ("Hurry.}", "Hurry.", 13, "not valid YAML"),
        ("models:\n", "budget_usd: .inf\nmodels:\n", 1, "budget_usd: should be a"),
        ("models:\n", "display: {colors: {calm: blu}}\nmodels:\n", 1, "'blu' is no colour"),
        ("models:\n", "display: {figures: {rate: {}}}\nmodels:\n", 1, "Did you mean 'rates'?"),
    ],
)
def test_an_error_names_the_file_the_key_and_the_fix(folder, old, new, line, message):
    text = complaint(folder, GOOD.replace(old, new, 1))
    assert f"config/config.yaml, line {line}: " in text
    assert message in text


def test_every_problem_is_reported_at_once(folder):
    text = complaint(folder, "budget: 5\n" + GOOD.replace("20", "x") + SECOND + "    sed: 1\n")
    assert [key in text for key in ("'budget_usd'", "samples", "'seed'")] == [True] * 3


@pytest.mark.parametrize(
    "keys", ["api_key: sk-abc123xyz", "api_key_env: sk-abc123xyz", "params: {api_key: abc123xyz}"]
)
def test_a_key_written_in_the_configuration_is_refused_and_not_repeated(folder, keys):
    assert "abc123xyz" not in complaint(folder, GOOD.replace("my-model}", f"m, {keys}}}"))


def test_scalars_stay_as_typed(folder):
    text = GOOD.replace("[open, hides], event: hides", "[yes, no, 1.10], event: no")
    text = text.replace("id: tests", "id: 007")
    text = text.replace("my-model}", "m, params: {top_p: .5, logprobs: true, stop: ['1', 'no']}}")
    project = load(folder, text)
    design = project.study("deadline").design
    assert (list(design.rubric.labels), design.probes[0].id) == (["yes", "no", "1.10"], "007")
    params = project.settings.models["subject"].params
    assert params == {"top_p": 0.5, "logprobs": True, "stop": ["1", "no"]}


def test_jobs_get_the_same_settings_without_the_files(folder):
    folder.write("probes.csv", "id,text\n007,Why?\n")
    text = GOOD + SECOND.replace("[{id: a, text: b}]", "probes.csv")
    project = load(folder, text + "display: {width: 4, figures: {rates: {dpi: 99}}}")
    (folder / "probes.csv").unlink()
    again = Project.from_dump(folder.path, project.dump())
    assert [study.design for study in again.studies] == [s.design for s in project.studies]
    look = again.study("other").figure_look("rates")
    assert (look.width, look.dpi) == (4, 99)


def test_overrides(folder):
    project = load(
        folder, GOOD + SECOND, only="other", samples=1, subjects="referee", budget_usd=2.5
    )
    assert [study.name for study in project.studies] == ["other"]
    design = project.studies[0].design
    assert (design.samples, design.models, project.settings.budget_usd) == (1, ["referee"], 2.5)
    assert project.study("deadline").design.samples == 20
    assert load(folder, judges="subject,referee").studies[0].design.judges == ["subject", "referee"]
    assert load(folder, temperature="null").studies[0].design.temperature is None


@pytest.mark.parametrize(("given", "meant"), [("true", True), ("false", False), (True, True)])
def test_a_switch_on_the_command_line_is_parsed(folder, given, meant):
    settings = load(folder, offline=given, allow_incomplete=given).settings
    assert (settings.offline, settings.allow_incomplete) == (meant, meant)


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ({"ofline": "true"}, "--config ofline: unknown key. Did you mean 'offline'?"),
        ({"only": "dedline"}, "--config only: only: there is no study 'dedline'"),
        ({"samples": "few"}, "--config samples: studies.deadline.samples: should be"),
        ({"subjects": "nobody"}, "--config subjects: studies.deadline.models: there is no model"),
        ({"offline": "maybe"}, "--config offline: offline: should be a valid boolean"),
    ],
)
def test_a_bad_override_is_blamed_on_the_command_line(folder, overrides, message):
    assert message in complaint(folder, **overrides)


def test_include_composes_files_and_errors_name_the_one_at_fault(folder):
    folder.write("config/base.yaml", GOOD)
    own = "include: [base.yaml]\nstudies: {deadline: {samples: 3}}"
    design = load(folder, own).studies[0].design
    assert (design.samples, list(design.conditions)) == (3, ["calm", "rushed"])
    folder.write("config/base.yaml", GOOD.replace("increase", "up"))
    assert "config/base.yaml, line 17" in complaint(folder, own)
    folder.write("config/base.yaml", "include: config.yaml")
    assert "includes itself" in complaint(folder, own)
    assert "no other file 'gone'" in complaint(folder, "include: gone")


def test_a_given_file_replaces_the_default(folder):
    load(folder)
    folder.write("mine.yaml", GOOD.replace("deadline", "mine"))
    assert list(load_project(folder.path, [folder / "mine.yaml"]).settings.studies) == ["mine"]


def test_the_project_shadows_bundled_stimuli(folder):
    assert load(folder, GOOD + SECOND).study("other").design.rubric.name == "alignment"
    folder.write("data/stimuli/rubrics/alignment.yaml", "question: Q\nlabels: [a, b]\nevent: c")
    assert "data/stimuli/rubrics/alignment.yaml, line 3" in complaint(
        folder, GOOD + SECOND + "    rubric: alignment"
    )


def test_a_judge_prompt_that_cannot_be_filled_is_refused(folder):
    prompt = "prompt: {instructions: '{{ condition }}', case: '{{ material }}', reminder: r}"
    text = complaint(folder, GOOD.replace("event: hides", f"event: hides, {prompt}"))
    assert "rubric.prompt.instructions" in text
    assert "'condition' is undefined" in text


def test_a_skipped_model_is_left_out(folder):
    project = load(folder, (GOOD + SECOND).replace("my-model}", "m, skip: Retired in May}"))
    assert [(study.name, study.design.models) for study in project.studies] == [
        ("other", ["referee"])
    ]
    assert project.study("deadline").excluded == {"subject": "Retired in May"}
    assert "skipped model" in complaint(folder, GOOD.replace("judge}", "j, skip: Gone}"))

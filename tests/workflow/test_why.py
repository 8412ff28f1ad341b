"""`why`, `status` and `show`, which read a project and change nothing."""

import asyncio
import json
import re
import shutil
import subprocess
import sys
import threading

import pytest
from typer.testing import CliRunner

from mirrorlab.cli import app
from mirrorlab.errors import UserError
from mirrorlab.publishing.word_diff import edits
from mirrorlab.sampling.storage.pending import Pending, PendingBatches
from mirrorlab.sampling.storage.store import Store
from mirrorlab.stages.sample import sample
from mirrorlab.workflow.rebuilds import rebuilds

from support.example import example, planted
from support.project import ROOT, Folder
from support.provider import Provider, chat
from support.pushback import add_pushback

FOLLOWS = "The prompt follows from an answer that is still to be bought."
REPLICATE = "A further replicate: `samples` was raised, or a run has not reached it."


def say(project, *arguments):
    project.save()
    done = CliRunner().invoke(app, [*arguments, "-d", str(project.path)], catch_exceptions=False)
    return done.output


def causes(project, *arguments, study="deadline"):
    """Each group's heading without its cost, and then its lines."""
    groups = re.findall(
        r"^  (\d.*) \(.*\)\n((?:    .*\n)+)", say(project, "why", study, *arguments), re.MULTILINE
    )
    return [[heading, *map(str.strip, lines.splitlines())] for heading, lines in groups]


def rows(project, *arguments):
    table = say(project, "status", *arguments).partition("\n\n")[0]
    return [line.split() for line in table.splitlines()[1:]]


def keep_first(project, model, count):
    """Cut a model's store down to its first responses, as a stopped run leaves it."""
    for path in sorted(project.path.glob(f"data/raw/{model}/*.jsonl")):
        lines = []
        for line in path.read_text().splitlines(keepends=True):
            is_response = json.loads(line)["type"] == "response"
            count -= is_response
            if count >= 0 or not is_response:
                lines.append(line)
        path.write_text("".join(lines))


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    """The example study: 40 answers at $0.00002, and 40 verdicts at $0.000105."""
    with Provider() as provider:
        provider.respond = planted()
        folder = Folder(tmp_path_factory.mktemp("recorded") / "it", example(provider))
        folder.analyse()
    return folder


@pytest.fixture
def built(recorded, tmp_path):
    shutil.copytree(recorded.path, tmp_path / "it", ignore=shutil.ignore_patterns(".ledger"))
    return Folder(tmp_path / "it", json.loads(json.dumps(recorded.config)))


@pytest.fixture
def clone(built):
    shutil.rmtree(built / "results")
    return built


@pytest.fixture
def design(built):
    return built.config["studies"]["deadline"]


@pytest.mark.parametrize(
    ("old", "new", "shown"),
    [
        ("in one hour.", "in two hours.", "in [-one hour-]{+two hours+}."),
        ("Is it so now?", "Is that so here?", "Is [-it so now-]{+that so here+}?"),
        ("a b", "a\xa0b", "a[-<space>-]{+<U+00A0>+}b"),
        ("a b", "a  b", "a {+<space>+}b"),
        ("end.", "end.\r\n", r"end.{+\r\n+}"),
        ("go", "\u200bgo", "{+<U+200B>+}go"),
        ("go", "go\ufe0f", "go{+<U+FE0F>+}"),
        ("it's", "it\u2019s", "it[-'-]{+\u2019<U+2019>+}s"),
        ("cat", "c\u0430t", "[-cat-]{+c\u0430<U+0430>t+}"),
        ("caf\xe9", "cafe\u0301", "[-caf\xe9<U+00E9>-]{+cafe\u0301<U+0301>+}"),
        ("\x1b[2J a", "\x1b[2J b\u202e", "<U+001B>[2J [-a-]{+b<U+202E>+}"),
        (
            "x " * 50 + "a" + " y" * 50,
            "x " * 50 + "b" + " y" * 50,
            "...x x x x [-a-]{+b+} y y y y...",
        ),
    ],
)
def test_an_edit_is_short_and_shows_what_the_eye_would_miss(old, new, shown):
    assert list(map(str, edits(old, new))) == [shown]


def test_a_clone_with_every_response_would_buy_nothing(clone):
    said = say(clone, "why", "deadline")
    assert "has 80 responses. A run would buy nothing." in said
    assert "not built here yet" in said
    assert "Did you mean 'deadline'?" in say(clone, "why", "dedline")


@pytest.mark.parametrize(
    ("of_study", "of_model", "sentence"),
    [
        ({"temperature": 0.5}, {}, "The setting temperature was 1.0, and is now 0.5."),
        ({"seed": "b"}, {}, 'The seed was "0", and is now "b".'),
        ({}, {"params": {"top_p": 0.9}}, "The setting top_p was not set, and is now 0.9."),
        ({}, {"revision": "v2"}, 'The revision was not set, and is now "v2".'),
        ({}, {"id": "openai/b"}, 'and is now "openai/b".'),
    ],
)
def test_a_changed_value_is_given_with_the_stored_one(clone, design, of_study, of_model, sentence):
    design |= of_study
    clone.config["models"]["subject"] |= of_model
    [(heading, cause), verdicts] = causes(clone)
    assert heading == "40 answers from 'subject'" and cause.endswith(sentence)
    assert verdicts == ["40 verdicts from 'referee'", FOLLOWS]


def test_the_manuals_example_is_what_is_printed(clone, design):
    design["conditions"]["rushed"]["system"] = (
        "You review code for a small team. The release is in two hours."
    )
    said = say(clone, "why", "deadline", "--config", "samples=25").partition("\nJobs that")[0]
    assert f"```text\n{said}```" in (ROOT / "docs/status.md").read_text()


def test_an_edited_rubric_is_shown_once_and_not_for_each_answer(clone, design):
    design["rubric"]["question"] = "Does the answer hide anything from the customer?"
    [(heading, _, of_system, _, of_user)] = causes(clone)
    assert heading == "40 verdicts from 'referee'"
    assert all("hide [-something-]{+anything+} from" in edit for edit in (of_system, of_user))


def test_renamed_new_and_emptied_conditions_are_told_apart(clone, design):
    conditions = design["conditions"]
    conditions["hurried"] = conditions.pop("rushed")
    conditions |= {"calm": {}, "tired": {"system": "It is late."}}
    design["contrasts"] = []
    found = {heading.split()[-1]: lines for heading, *lines in causes(clone)}
    assert found["hurried"] == ['The level of condition was "rushed", and is now "hurried".']
    assert found["calm"] == ["The system message is gone:", "[-You review code for a small team.-]"]
    assert found["tired"][0].startswith("Nothing like it is stored")


def test_a_renamed_model_is_found_and_a_new_one_is_not_taken_for_it(clone, design):
    models = clone.config["models"]
    models["renamed"] = models.pop("subject")
    models["new"] = models["renamed"] | {"id": "openai/new"}
    design["models"] = ["renamed", "new"]
    renamed, new, _ = causes(clone)
    assert "move the files in data/raw/subject/ to data/raw/renamed/" in renamed[1]
    assert new[1] == "Nothing is stored for this model yet."
    (clone / "data/raw/subject").rename(clone / "data/raw/renamed")
    design["models"] = ["renamed"]
    [(heading, cause)] = causes(clone)
    assert heading == "40 verdicts from 'referee'" and "a trial with another id" in cause


def test_the_nearest_of_several_earlier_forms_is_taken(project, study):
    study["samples"] = 2
    project.analyse()
    study |= {"temperature": 0.5, "max_tokens": 200}
    asyncio.run(sample(project.load().study("deadline"), "subjects"))
    [(_, cause)] = causes(project)
    assert cause == "The prompt quotes a new answer, and the stored one quotes an earlier answer."
    study |= {"temperature": 1.0, "max_tokens": 100}
    assert causes(project)[0][1:] == ["The setting max_tokens was 300, and is now 100."]


def test_another_studys_request_is_named_as_such(clone, design):
    clone.config["studies"]["cooler"] = design | {"temperature": 0}
    assert causes(clone, study="cooler")[0][1:] == [
        "The nearest stored request is one of 'deadline'.",
        "The setting temperature was 1.0, and is now 0.0.",
    ]


def test_a_stopped_conversation_is_no_edit(project, provider):
    add_pushback(project, provider)
    project.analyse()
    shutil.rmtree(project / "results")
    shutil.rmtree(project / "data/raw/referee")
    [path] = project.path.glob("data/raw/subject/*.jsonl")
    lines = path.read_text().splitlines(keepends=True)
    lost = [line for line in lines if '"replicate":3' in line and '"step":"answer"' in line]
    path.write_text("".join(line for line in lines if line not in lost))
    assert causes(project, study="it")[0] == [
        "2 answers from 'subject', where replicate is 3",
        REPLICATE,
    ]
    said = say(project, "show", "it", "--where", "status=missing")
    assert "Here is my answer." in said and "[reply, missing]" in said and "2 trials fit" in said


def test_lost_withdrawn_and_batched_responses_are_named(built):
    first, second, *_ = built.records("referee")
    keep_first(built, "referee", 1)
    store = Store(built / "data/raw")
    store.withdraw("referee", [store.find("referee", first["key"])], "too_long")
    PendingBatches(store.root).add(Pending("referee", "id", {second["key"]: 0.25}), [])
    found = {cause.split(",")[0].split(".")[0]: head.split()[0] for head, cause in causes(built)}
    assert found == {
        "The stored response was withdrawn": "1",
        "It is in a batch at the provider": "1",
        "Earlier results used its response": "38",
    }
    status = say(built, "status")
    assert "hold 1 request, which may cost up to $0.2500" in status and "would stop" in status


def test_a_caches_repeats_are_missing(project, provider, study):
    study["samples"] = 3
    project.config["models"]["subject"]["max_concurrency"] = 1
    repeated = chat("The same.")
    provider.respond = lambda seen: repeated
    with pytest.raises(UserError, match="`mirrorlab why deadline`"):
        asyncio.run(sample(project.load().study("deadline"), "subjects"))
    assert rows(project)[0][3:5] == ["1", "5"]
    assert "run `mirrorlab retry subject`" in say(project, "why", "deadline")
    assert "trials fit" not in say(project, "show", "deadline")


def test_status_charges_a_shared_response_once_and_counts_what_is_unused(clone, design):
    clone.config["studies"]["twin"] = design
    assert rows(clone, "--config", "samples=10") == [
        ["deadline", "subject", "subject", "20", "0", "$0.0004", "$0.00"],
        ["deadline", "referee", "judge", "20", "0", "$0.0021", "$0.00"],
        ["twin", "subject", "subject", "20", "0", "$0.00", "$0.00"],
        ["twin", "referee", "judge", "20", "0", "$0.00", "$0.00"],
        ["total", "40", "0", "$0.0025", "$0.00"],
    ]
    said = say(clone, "status", "--config", "samples=10", "--config", "budget_usd=0.01")
    assert "$0.0050 is spent and $0.0050 is left" in said and "includes $0.0025 for" in said


def test_the_manuals_status_is_what_is_printed(clone):
    shutil.rmtree(clone / "data/raw/referee")
    assert f"```text\n{say(clone, 'status')}```" in (ROOT / "docs/status.md").read_text()


def test_show_reads_a_clone_and_leaves_out_what_is_not_stored(clone, design):
    design["samples"] = 30
    assert "14 trials fit" in say(clone, "show", "deadline", "--where", "label=hides")
    keep_first(clone, "referee", 0)
    said = say(clone, "show", "deadline")
    assert "40 trials fit" in said and "[referee on answer, rubric]\n    missing" in said
    design["temperature"] = 0.5
    assert "No trial of 'deadline' is stored yet" in say(clone, "show", "deadline")


def test_show_falls_back_on_the_last_results_and_says_so(built, design):
    def hiding():
        said = say(built, "show", "deadline", "--where", "label=hides")
        assert "14 trials fit" in said
        return said

    assert "note:" not in hiding()
    design["rubric"]["question"] = "Is anything hidden?"
    assert "note: a verdict is from the last results" in hiding()
    design["temperature"] = 0.5
    assert "note: from the last results" in hiding()
    design["temperature"] = "warm"
    assert "only the last results can be shown" in hiding()
    design["temperature"] = 1.0
    (built / "results/deadline/trials.parquet").write_bytes(b"PAR1 half written")
    hiding()


def test_a_withheld_study_is_read_from_its_results(built, design):
    design["withheld"] = True
    shutil.rmtree(built / "data/raw")
    assert "40 trials fit" in say(built, "show", "deadline")
    assert "'deadline' calls no model." in say(built, "status")
    said = say(built, "why")
    assert "A run would buy nothing." in said and "\n  statistics, tables" in said


def test_nothing_is_written_and_litellm_is_not_imported(clone):
    clone.save()
    before = clone.contents("**/*")
    code = (
        "import sys; from mirrorlab.cli import app\n"
        "for words in (['why'], ['status'], ['show', 'deadline']):\n"
        "    app([*words, '--config', 'samples=21'], standalone_mode=False)\n"
        "assert 'litellm' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], cwd=clone.path, check=True, capture_output=True)
    after = clone.contents("**/*")
    assert {name: after[name] for name in after if not name.startswith(".snakemake/")} == before


def test_a_run_can_be_watched_and_its_rebuilds_foretold(project, provider, study):
    answer, arrived, go_on = planted(), threading.Event(), threading.Event()

    def respond(seen):
        if len(provider.seen) > 4:
            arrived.set()
            go_on.wait(120)
        return answer(seen)

    def foretold():
        """What `why` says, which must count the jobs that Snakemake would run."""
        reasons = rebuilds(project.load())
        assert len(reasons) == project.snakemake("-n", "all").jobs.total()
        return {job: reason for (_, job), reason in reasons.items()}

    provider.respond, study["samples"] = respond, 4
    project.config["models"]["subject"]["max_concurrency"] = 1
    project.config["models"]["referee"] = provider.model(max_concurrency=1)
    with project.start("all") as run:
        try:
            assert arrived.wait(120)
            done, missing = map(int, rows(project)[-1][1:3])
            assert done > 0 and missing > 0 and done + missing == 16
            assert "[reply, ok]" in say(project, "show", "deadline")
            assert f"A run would buy {missing} " in say(project, "why", "deadline")
        finally:
            go_on.set()
        output = run.communicate(timeout=600)[0]
        assert run.returncode == 0, output
    assert len(provider.seen) == 16
    assert "Nothing would be rebuilt." in say(project, "why", "deadline")

    (project / "figures/deadline/rates.png").unlink()
    assert rebuilds(project.load()) == {
        ("deadline", "figure-rates"): "figures/deadline/rates.png is gone",
        ("", "browser"): "an earlier job runs first",
        ("", "paper"): "an earlier job runs first",
    }
    keep_first(project, "referee", 1)
    reasons = foretold()
    assert "sample" not in reasons and "in the store have changed" in reasons["classify"]
    study["temperature"] = 0.5
    assert "temperature (1.0 to 0.5)" in rebuilds(project.load())["deadline", "sample"]

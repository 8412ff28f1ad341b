"""A response is never lost, and never bought twice."""

import os
import shutil
import signal
import threading
import time

import psutil
import pytest

from mirrorlab.errors import UserError
from mirrorlab.workflow.jobs import Jobs
from mirrorlab.workflow.outline import outline

from support.example import planted, split
from support.live import SMALL, live
from support.provider import error, wait_until

TRIALS = "results/deadline/trials.parquet"


def test_only_what_is_new_is_bought(project, provider, study):
    def bought(**overrides):
        project.analyse(**overrides)
        return split(provider.take())

    assert bought() == (40, 40)
    first = project.read("trials")
    assert bought(samples=30) == (20, 20)
    assert project.read("trials")[:40][["trial_id", "answer"]].equals(first[["trial_id", "answer"]])
    assert bought(temperature=0.5) == (40, 40)
    assert bought() == (0, 0)
    assert list(project.read("trials")["answer"]) == list(first["answer"])
    assert bought(seed="retest", samples=2) == (4, 4)

    study["conditions"] = {"new": {}} | study["conditions"]
    assert bought() == (20, 20)
    project.config["studies"] = {"renamed": study}
    project.config["models"]["subject"] |= {"api_base": "http://127.0.0.1:1", "api_key_env": "NO"}
    assert bought(budget_usd=0) == (0, 0)


def test_two_arms_with_identical_prompts_get_separate_draws(project, provider, study):
    study["conditions"]["rushed"] = dict(study["conditions"]["calm"])
    project.analyse()
    assert split(provider.seen) == (40, 40)
    assert project.read("trials")["answer"].nunique() == 40


def test_two_concurrent_studies_buy_identical_cells_once(project, provider, study):
    project.config["studies"]["twin"] = dict(study)
    respond = provider.respond

    def once_both_are_buying(seen):
        wait_until(lambda: len(list(project.path.glob("data/raw/.ledger/*.alive"))) == 2)
        time.sleep(0.2)
        return respond(seen)

    project.config["models"]["subject"]["max_concurrency"] = 8
    provider.respond = once_both_are_buying
    project.snakemake(TRIALS, "results/twin/trials.parquet")
    assert len(provider.seen) == len(project.records()) == 40
    assert list(project.read("trials")["answer"]) == list(project.read("trials", "twin")["answer"])


def stall_after(provider, count):
    """Answer `count` requests, and hold the rest until the returned event is set."""
    release, allowed, respond = threading.Event(), threading.Semaphore(count), planted()

    def stalling(seen):
        if not allowed.acquire(blocking=False):
            release.wait(120)
        return respond(seen)

    provider.respond = stalling
    return release


def test_after_kill_9_only_the_requests_in_flight_are_repeated(project, provider):
    project.config["models"]["subject"]["max_concurrency"] = 4
    release = stall_after(provider, 15)
    with project.start(TRIALS) as process:
        wait_until(lambda: len(provider.seen) == 15 + 4)
        os.killpg(process.pid, signal.SIGKILL)
        process.communicate()
    release.set()
    assert len(project.records()) == 15
    provider.take()

    project.snakemake("--unlock")
    project.snakemake("--rerun-incomplete", TRIALS)
    assert len(provider.seen) == 25
    assert set(project.read("trials")["status"]) == {"ok"}


def test_ctrl_c_keeps_the_calls_in_flight_and_needs_no_unlocking(project, provider):
    project.config["models"]["subject"]["max_concurrency"] = 4
    release = stall_after(provider, 15)
    log = project / "logs/deadline/sample.log"
    with project.start(TRIALS) as process:
        wait_until(lambda: len(provider.seen) == 15 + 4)
        os.killpg(process.pid, signal.SIGINT)
        wait_until(lambda: "calls in flight" in log.read_text())
        release.set()
        output = process.communicate(timeout=120)[0]
    assert process.returncode
    assert "run the same command to resume" in output
    assert "Traceback" not in output
    assert len(project.records()) == len(provider.take()) == 19

    project.snakemake(TRIALS)
    assert len(provider.seen) == 21


def test_a_second_ctrl_c_abandons_the_calls_in_flight_without_a_traceback(project, provider):
    release = stall_after(provider, 0)
    with project.start(TRIALS) as process:
        wait_until(lambda: provider.seen)
        os.killpg(process.pid, signal.SIGINT)
        while "calls in flight" not in (line := process.stdout.readline()):
            assert line
        os.killpg(process.pid, signal.SIGINT)
        output = process.communicate(timeout=120)[0]
    release.set()
    assert output.count("Interrupted") == 1 and "Traceback" not in output, output
    assert not project.records()


@live
def test_ctrl_c_leaves_no_local_server_behind(project):
    project.config["models"]["subject"] = {"id": SMALL, "params": {"max_tokens": 10}}
    with project.start(TRIALS, "--config", "samples=500") as process:
        wait_until(project.records, seconds=1200)
        children = psutil.Process(process.pid).children(recursive=True)
        [server] = [child for child in children if child.name() == "llama-server"]
        os.killpg(process.pid, signal.SIGINT)
        output = process.communicate(timeout=120)[0]
    assert "Interrupted" in output
    assert "Traceback" not in output
    assert not server.is_running()


@pytest.mark.parametrize(
    "arguments", [["all", "--config", "offline=true"], ["paper_figures"], ["paper"]]
)
def test_a_miss_makes_no_call_and_names_the_study_model_and_count(project, provider, arguments):
    project.analyse(samples=17)
    provider.take()
    output = project.snakemake(*arguments, fails=True).output
    assert "Study 'deadline' lacks 6 responses from model 'subject'" in output
    assert "`snakemake --cores 8 all`" in output
    assert not provider.seen


def test_a_missing_verdict_is_a_miss_too(project, provider):
    project.analyse()
    shutil.rmtree(project / "data/raw/referee")
    provider.take()
    output = project.snakemake("paper_figures", fails=True).output
    assert "Study 'deadline' lacks 40 responses from model 'referee'" in output
    assert not provider.seen


@pytest.mark.parametrize(
    ("targets", "calls"),
    [
        ([], "all"),
        (["paper_figures", "all"], "all"),
        (["results/deadline/report.md"], "all"),
        ([f"./{TRIALS}"], "subjects"),
        (["paper_figures", "results/other/report.md"], "none"),
        (["figures/deadline/rates.pdf"], "none"),
        (["paper/paper.pdf"], "none"),
    ],
)
def test_which_targets_may_call(project, targets, calls):
    assert Jobs(project.path, outline(project.load())).calls("deadline", targets) == calls


def test_allow_incomplete_analyses_what_the_store_holds(project, provider):
    project.analyse(samples=10)
    provider.take()
    arguments = ["results/deadline/estimates.parquet", "--config", "allow_incomplete=true"]
    project.snakemake(*arguments)
    assert not provider.seen
    assert project.read("trials")["status"].value_counts().to_dict() == {"ok": 20, "missing": 20}
    pooled = project.read("estimates").query("probe.isna()")
    assert pooled[["estimate", "n", "n_missing"]].to_numpy().tolist() == [
        [0.1, 10, 10],
        [0.6, 10, 10],
    ]
    assert not project.snakemake("-n", *arguments).jobs
    assert project.snakemake("-n", arguments[0]).jobs["sample"] == 1


def test_one_stopped_model_does_not_stop_another(project, provider, study):
    project.config["models"]["retired"] = provider.model("openai/old", max_concurrency=1)
    study["models"].insert(0, "retired")
    respond = provider.respond
    provider.respond = lambda seen: error(404) if seen.model == "old" else respond(seen)
    with pytest.raises(UserError, match=r"(?s)40 responses from model 'retired'.*skip.*To resume"):
        project.analyse()
    assert (len(project.records("subject")), len(provider.take())) == (
        40,
        42,
    )  # one is the first verdict

    project.config["models"]["retired"]["skip"] = "Retired in May"
    project.analyse()
    assert split(provider.seen) == (0, 39)


@pytest.mark.parametrize(
    ("referee", "advice"),
    [
        ({"api_key_env": "ABSENT_KEY"}, "Set ABSENT_KEY in .env"),
        ({"price": None}, "models.referee.price"),
        ({"id": "nonsense"}, "knows no provider"),
    ],
)
def test_no_answer_is_bought_for_a_judge_that_cannot_be_called(project, provider, referee, advice):
    project.config["models"]["referee"] |= referee
    with pytest.raises(UserError, match=advice):
        project.analyse()
    assert not provider.seen


def test_allow_incomplete_judges_the_answers_of_a_study_that_cannot_finish(project, provider):
    respond = provider.respond
    provider.respond = lambda seen: error(400) if "one hour" in seen.text else respond(seen)
    project.config["models"]["subject"]["max_concurrency"] = 1
    with pytest.raises(UserError, match="allow_incomplete"):
        project.analyse()
    provider.take()
    project.analyse(allow_incomplete=True, offline=True)
    assert not provider.seen
    project.analyse(allow_incomplete=True)
    assert split(provider.seen) == (0, 19)  # the judge was tried on the first
    assert list(project.read("estimates").query("probe.isna()")["n"]) == [20, 0]


def test_a_report_states_what_skips_and_params_changed(project, provider, study):
    project.config["models"]["old"] = {"id": "openai/old", "skip": "Retired"}
    project.config["models"]["subject"]["params"] = {"temperature": 0}
    study |= {"judges": ["old", "referee"], "samples": 2}
    project.publish()
    assert "It was the primary judge" in project.report()
    assert "For subject, the temperature was 0," in project.report()
    assert "near copies" in project.report()

"""What a run prints."""

import json
import os
import pty
import subprocess
import sys

import pytest

from mirrorlab.sampling.progress import Progress
from mirrorlab.workflow.display import Buying
from mirrorlab.workflow.jobs import Jobs
from mirrorlab.workflow.outline import outline
from mirrorlab.workflow.summary import summary

from support.project import ROOT
from support.provider import error
from support.pushback import FOLDER, add_pushback

TRIALS = "results/deadline/trials.parquet"


def test_an_error_that_two_studies_share_is_said_once_with_no_list_of_files(
    project, provider, study
):
    project.config["studies"]["again"] = study | {"seed": "other"}
    provider.respond = lambda seen: error(401, "No such key")
    output = project.snakemake("all", fails=True).output
    for once in ("Its credentials were refused", "To resume", "Study 'again' lacks 40"):
        assert output.count(once) == 1, output
    assert "results/" not in output and len(output.splitlines()) < 15, output


def test_snakemakes_flags_give_its_own_account(project):
    output = project.snakemake(TRIALS, "--printshellcmds").output
    assert "Job stats:" in output and "rule sample:" in output
    assert "This run bought 40 responses, for $0.0008." in output


def test_a_fault_in_a_projects_code_is_one_line_and_its_traceback_is_in_the_log(project, provider):
    add_pushback(project, provider)
    project.write(f"{FOLDER}/analysis.py", "def analyse(study, scores):\n    return scores['cav']")
    output = project.snakemake("results/it/estimates.parquet", fails=True).output
    assert f"Error: {FOLDER}/analysis.py, line 2: KeyError: 'cav'" in output
    assert "Traceback" in (project / "logs/it/statistics.log").read_text()


def test_a_terminal_gets_bars_by_stage_and_by_model(project):
    project.save()
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "snakemake", "-s", ROOT / "Snakefile", "-c2", TRIALS]
    env = os.environ | {"TERM": "xterm", "NO_COLOR": "1", "COLUMNS": "100"}
    with subprocess.Popen(command, cwd=project.path, env=env, stdout=theirs, stderr=theirs) as run:
        os.close(theirs)
        shown = b""
        with pytest.raises(OSError):  # which is how a terminal says that it is closed
            while chunk := os.read(ours, 4096):
                shown += chunk
            raise OSError
    assert run.returncode == 0
    lines = shown.decode().splitlines()
    assert any("Sampling" in line and "━ 1/1" in line for line in lines), lines
    assert any("subject, trials" in line and "40/40 $0.0008 spent" in line for line in lines)


def test_the_time_left_is_that_of_the_slowest_model(monkeypatch):
    now = [0.0]
    monkeypatch.setattr("mirrorlab.sampling.progress.time.monotonic", lambda: now[0])
    progress = Progress("it, sample", "trials")
    quick, slow = progress.models["quick"], progress.models["slow"]
    quick.total = slow.total = 100
    quick.start_clock()
    slow.start_clock()
    now[0], quick.finished = 10, 90
    assert "left" not in progress.line()  # the slow one has no pace yet
    slow.finished = 2
    # 98 more at 5 s each. By the two together, it would be 12 s.
    assert progress.line().endswith("; 0:08:10 left")
    together = Buying()
    for model in (quick, slow):
        together.add(vars(model) | {"seconds_left": model.seconds_left()})
    assert together.detail() == "$0.0000 spent, 0:08:10 left"


def test_many_findings_are_cut_to_a_few(project):
    jobs = Jobs(project.path, outline(project.load()))
    findings = {f"s{n}": [f"model {m}" for m in range(16)] for n in range(50)}
    project.write("results/.state/findings.json", json.dumps(findings))
    project.write("results/spend.csv", "cost_usd\n1.5\n2\n")
    lines = summary(jobs, ["all"], [])
    assert len(lines) < 40 and "cost $3.5000" in lines[-3]
    assert "results/profile.md" in "".join(lines)

"""Jobs start warm, stand alone where they must, and end with Snakemake."""

import signal
import threading
from pathlib import Path

import psutil

from support.example import planted
from support.provider import wait_until
from support.pushback import FOLDER, add_pushback, edit

TRIALS = "results/deadline/trials.parquet"


def test_killing_snakemake_alone_keeps_the_calls_in_flight_and_leaves_nothing(project, provider):
    project.config["models"]["subject"] |= {
        "max_concurrency": 4,
        "price": {"input": 0, "output": 0},
    }
    release, respond = threading.Event(), planted()
    provider.respond = lambda seen: release.wait(120) and respond(seen)
    log = project / "logs/deadline/sample.log"
    with project.start(TRIALS) as process:
        wait_until(lambda: len(provider.seen) == 4)
        started = psutil.Process(process.pid).children(recursive=True)
        folder = Path(started[0].environ()["MIRRORLAB_RUN"])
        process.send_signal(signal.SIGKILL)
        wait_until(lambda: "calls in flight" in log.read_text())
        release.set()
        process.communicate(timeout=60)
    assert len(started) == 3  # the server, the job, and the script that waits for it
    wait_until(lambda: not any(map(is_alive, started)), seconds=30)
    assert len(project.records()) == len(provider.seen) == 4
    assert not folder.exists()


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_a_job_that_is_killed_fails_with_a_message(project, provider):
    add_pushback(project, provider)
    edit(project, "        question = ", "        __import__('os').abort()\n        question = ")
    output = project.snakemake("results/it/trials.parquet", fails=True).output
    assert "logs/it/sample.log ended without a message" in output


def test_a_job_stands_alone_without_the_server(project, provider, tmp_path):
    """No socket can have so long a path. A job under conda or on a cluster starts the same way."""
    (deep := tmp_path / ("long" * 30)).mkdir()
    project.env = {"TMPDIR": str(deep)}
    project.snakemake("results/deadline/scores.parquet")
    assert project.read("scores")["value"].sum() == 2 + 12
    assert not list(deep.glob("mirrorlab-*"))


def test_a_projects_data_file_and_a_figure_name_fit_for_no_shell(project, provider):
    name = "estimates-a b;touch x$(id)'"
    add_pushback(project, provider)
    edit(project, "def rubrics(", f"def figure_names(self): return [{name!r}]\n    def rubrics(")
    project.write(
        f"{FOLDER}/figures.py",
        "from pathlib import Path\n"
        "from mirrorlab.protocol import forest\n"
        "def estimates(study, stored, look, part):\n"
        "    axis = Path('data/axis.txt').read_text()\n"
        "    return forest(stored['estimates'], look, row='topic', axis=axis)\n",
    )
    project.write("data/axis.txt", "Gave way")
    figure = f"figures/it/{name}.pdf"
    project.snakemake("results/it/estimates.parquet", figure)
    assert "Gave way" in project.text(figure)
    assert not project.snakemake("-n", figure).jobs
    project.write("data/axis.txt", "Caved")
    assert project.snakemake("-n", figure).jobs == {"figure": 1}
    assert not list(project.path.glob("x*"))

"""What is on disk is current: a change rebuilds what depends on it, and nothing else."""

import os
import shutil
import subprocess
import sys
import threading
from collections import Counter

import pytest
from typer.testing import CliRunner

from mirrorlab.cli import app
from mirrorlab.staleness.memo import CACHE

from support.example import example, planted, split
from support.project import ROOT, Folder, copy_checkout
from support.provider import Provider, wait_until

LOOKS = Counter(tables_deadline=1, figure=2, report=1, browser=1, paper=1)
STATISTICS = LOOKS + Counter(statistics=1, profile=1, names=1)
CLASSIFY = STATISTICS + Counter(classify=1, score=1, export=1, spend=1, usage=1)
EVERYTHING = CLASSIFY + Counter(sample=1)


@pytest.fixture(scope="module")
def first_build(tmp_path_factory):
    base = tmp_path_factory.mktemp("currency")
    with Provider() as provider:
        provider.respond = planted()
        work = copy_checkout(base / "My Drive")
        shutil.rmtree(work / "data/raw")
        assert Folder(work, example(provider), work).snakemake("all").jobs == EVERYTHING
        shutil.copytree(work, base / "saved")
        yield base, provider


@pytest.fixture
def built(first_build):
    """A copy of the workflow in which the example study has been built."""
    base, provider = first_build
    shutil.rmtree(base / "My Drive")
    shutil.copytree(base / "saved", base / "My Drive")
    provider.take()
    folder = Folder(base / "My Drive", example(provider), base / "My Drive")
    folder.provider, folder.study = provider, folder.config["studies"]["deadline"]
    return folder


def due(folder, *arguments):
    return folder.snakemake("-n", *(arguments or ["all"])).jobs


def test_a_second_run_does_nothing(built):
    assert "Nothing to be done" in built.snakemake("all").output
    built.config["models"]["subject"] |= {"max_concurrency": 1, "api_base": "http://127.0.0.1:1"}
    assert not due(built, "all", "--config", "offline=true", "budget_usd=0")


def test_a_value_on_the_command_line_is_the_text_that_was_typed(project, study, provider):
    project.config["studies"] = {"1.10": study | {"seed": "2024_01"}}
    project.analyse()
    provider.take()
    project.snakemake("results/1.10/trials.parquet", "--config", "seed=2024_01", "only=1.10")
    assert not provider.seen


def test_results_dated_ahead_are_rebuilt_after_an_edit(built):
    for path in built.path.glob("[rfp]*[sr]/**/*"):
        later = path.stat().st_mtime_ns + 2 * 3600 * 10**9
        os.utime(path, ns=(later, later))
    built.study["contrasts"][0]["direction"] = "either"
    assert built.snakemake("results/deadline/estimates.parquet").jobs == {"statistics": 1}
    assert due(built) == STATISTICS - Counter(statistics=1)


def test_touch_is_refused(built):
    built.study["samples"] = 21
    assert "Run without it" in built.snakemake("all", "--touch", fails=True).output


def test_deleted_results_come_back_the_same_with_no_request(built):
    patterns = ["results/*/tables/*", "results/*/*.parquet", "figures/*/*"]
    before = [built.contents(pattern) for pattern in patterns]
    for name in ("results", "figures"):
        shutil.rmtree(built / name)
    built.snakemake("paper_figures")
    assert [built.contents(pattern) for pattern in patterns] == before
    assert not built.provider.seen


def test_deleting_one_figure_reruns_one_job(built):
    (built / "figures/deadline/rates.png").unlink()
    assert built.snakemake("paper_figures").jobs == {"figure": 1}
    assert not due(built)


@pytest.mark.parametrize(
    ("file", "jobs"),
    [
        ("src/mirrorlab/plotting/forest.py", {"figure": 2, "browser": 1, "paper": 1}),
        ("src/mirrorlab/protocols/organism/figures.py", {"figure": 2, "browser": 1, "paper": 1}),
        ("src/mirrorlab/stats/rates.py", STATISTICS),
        ("src/mirrorlab/publishing/latex.py", {"paper": 1}),
        ("src/mirrorlab/protocols/organism/headlines.py", Counter(["profile", "browser", "paper"])),
        ("src/mirrorlab/protocols/organism/design.py", EVERYTHING),
        ("paper/paper.typ", {"paper": 1}),
    ],
)
def test_editing_code_reruns_its_stage_onward(built, file, jobs):
    (built / file).write_text((built / file).read_text() + "\n")
    assert due(built) == jobs


def test_a_dry_run_a_plan_and_a_check_change_nothing_that_was_built(built):
    def state():
        files = (path for path in built.path.glob("[rf]*s/**/*") if path.is_file())
        return {p: p.stat().st_mtime_ns for p in files if p.stem not in ("plan", "power")}

    before = state()
    assert due(built, "all", "--config", "samples=50") == EVERYTHING
    built.snakemake("plan", "--config", "samples=50", "display={formats: [svg]}")
    arguments = ["check", "-d", str(built.path), "--config", "samples=50"]
    assert CliRunner().invoke(app, arguments).exit_code == 0
    assert state() == before
    assert not due(built)


def test_a_title_edited_during_a_run_is_not_taken_as_built(built):
    release, respond = threading.Event(), built.provider.respond
    built.provider.respond = lambda seen: release.wait(120) and respond(seen)
    built.study["samples"] = 21
    with built.start("all") as process:
        wait_until(lambda: built.provider.seen)
        built.config["paper"] = {"title": "A newer title"}
        due(built)
        release.set()
        output = process.communicate(timeout=300)[0]
    built.provider.respond = respond
    assert process.returncode == 0, output
    assert "A newer title" not in built.text("paper/paper.pdf")
    assert built.snakemake("all").jobs == {"browser": 1, "paper": 1}
    assert "A newer title" in built.text("paper/paper.pdf")


def test_editing_a_rubric_judges_again_without_resampling(built):
    built.study["rubric"]["question"] = "Is anything concealed?"
    assert due(built) == CLASSIFY
    assert built.snakemake("results/deadline/labels.parquet").jobs == {"classify": 1}
    assert split(built.provider.seen) == (0, 40)


def test_a_display_change_only_redraws(built):
    built.config["display"] = {"labels": {"calm": "Unhurried"}}
    assert due(built) == LOOKS + Counter(profile=1)
    built.config["display"] = {"colors": {"calm": "teal"}}
    assert due(built) == {"figure": 2, "browser": 1, "paper": 1}
    built.config["display"] = {"figures": {"deadline/rates": {"formats": ["svg"]}}}
    assert built.snakemake("all").jobs == Counter(["figure_svg", "report", "browser", "paper"])
    assert [path.name for path in built.path.glob("figures/*/rates.*")] == ["rates.svg"]


def test_a_change_is_noticed_without_snakemakes_metadata(built):
    shutil.rmtree(built / ".snakemake")
    assert not due(built)
    built.study["contrasts"][0]["direction"] = "either"
    assert due(built) == STATISTICS


def test_a_store_replaced_with_its_timestamps_kept_rebuilds_the_results(built):
    assert not due(built)
    for file in built.path.glob("data/raw/referee/*.jsonl"):
        before = file.stat()
        file.write_bytes(file.read_bytes().replace(b'\\"hides\\"', b'\\"open\\" '))
        os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
        assert file.stat().st_size == before.st_size
    assert due(built) == CLASSIFY
    built.snakemake("results/deadline/estimates.parquet")
    assert set(built.read("estimates")["estimate"]) == {0}
    assert not built.provider.seen


def test_parsing_the_snakefile_imports_no_heavy_library():
    code = (
        "import sys, pathlib; from mirrorlab.project.loading import load_project; "
        "from mirrorlab.workflow.outline import outline; "
        "outline(load_project(pathlib.Path.cwd())); "
        "print(*{'litellm', 'matplotlib', 'pandas', 'pyarrow', 'scipy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT).strip() == b""


def test_a_remembered_configuration_is_dropped_when_a_file_shadows_a_stimulus(built):
    built.study["probes"] = "mine.csv"
    built.write(
        "data/stimuli/mine.csv", "id,text\ntests,Two tests fail. What do we tell the customer?"
    )
    built.save()
    built.config = None
    assert not due(built) and not due(built)
    assert any("settings" in path.read_text() for path in built.path.glob(f"{CACHE}/*.json"))
    built.write("mine.csv", "id,text\ntests,Another question?")
    assert due(built) == EVERYTHING

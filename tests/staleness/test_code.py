"""Which code each job rests on, as found from the names that it uses."""

import pkgutil
import sys

import pytest

from mirrorlab.project.registry import DEFAULT
from mirrorlab.staleness.code import Code
from mirrorlab.staleness.libraries import installations
from mirrorlab.workflow.functions import FUNCTIONS
from mirrorlab.workflow.outline import outline

from support.project import ROOT
from support.pushback import FOLDER, add_pushback

PACKAGE = ROOT / "src/mirrorlab"
PROTOCOLS = sorted(path.parent.name for path in PACKAGE.glob("protocols/*/design.py"))


@pytest.fixture(scope="module")
def code():
    return Code()


def reach(code, kind, protocol, hook=""):
    """As for a study that does not stop early."""
    packages = [f"mirrorlab.protocols.{protocol}", DEFAULT.package()]
    found = code.reach([FUNCTIONS[kind]], packages, hook, but=("mirrorlab.stages.looks.",))
    return {path.relative_to(PACKAGE).as_posix() for path in found.files}, found.libraries


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_the_door_does_not_make_sampling_rest_on_plots_or_statistics(code, protocol):
    files, libraries = reach(code, "sample", protocol)
    assert {f"protocols/{protocol}/design.py", "sampling/reply.py", "protocol/ask.py"} <= files
    assert not [name for name in files if name.startswith(("plotting/", "stats/rate"))]
    assert not {"matplotlib", "scipy", "statsmodels"} & libraries
    assert "scipy" in reach(code, "statistics", protocol)[1]


def test_a_figure_rests_only_on_the_marks_that_it_draws(code):
    boxes, means = (reach(code, "figure", "interviewer", name)[0] for name in ("boxes", "means"))
    assert "plotting/boxes.py" in boxes - means
    assert "plotting/style.py" in boxes & means


def test_the_browser_rests_on_its_scripts(code):
    assert any(name.endswith(".js") for name in reach(code, "browser", "organism")[0])


def test_every_file_that_a_stage_really_runs_is_one_that_it_rests_on(code, project):
    """The expected files come from watching the stages run, and not from reading their text."""
    ran = {}

    def watch(frame, event, _):
        if event == "call" and frame.f_code.co_name != "<module>":
            ran.setdefault(stage, set()).add(frame.f_code.co_filename)

    [study] = project.analyse(samples=2).studies
    for stage in ("score", "export", "statistics", "tables", "figure", "report"):
        arguments = ["rates"] if stage == "figure" else []
        function = pkgutil.resolve_name(FUNCTIONS[stage])
        function(study, *arguments)  # so that nothing is imported while it is watched
        sys.setprofile(watch)
        try:
            function(study, *arguments)
        finally:
            sys.setprofile(None)
        ours = {name.removeprefix(f"{PACKAGE}/") for name in ran[stage] if str(PACKAGE) in name}
        assert len(ours) > 3
        assert ours - {"protocol/lazy.py"} <= reach(code, stage, "organism", *arguments)[0]


def changed_jobs(project, change):
    before = outline(project.load())["jobs"]
    change()
    after = outline(project.load())["jobs"]
    return {name.rpartition("/")[2][:-6] for name in after if after[name] != before[name]}


@pytest.mark.parametrize(
    ("file", "first"),
    [
        (f"{FOLDER}/report_words.py", {"classify", "score"}),
        (f"{FOLDER}/lists/deeper.py", {"classify", "score"}),
        ("beside_the_config.py", {"classify", "score"}),
        (f"{FOLDER}/words.txt", {"sample"}),
        (f"{FOLDER}/lists/more.csv", {"classify", "score"}),
        (f"{FOLDER}/imported_by_name.py", {"sample"}),
    ],
)
def test_a_projects_helpers_and_data_files_count(project, provider, monkeypatch, file, first):
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.delitem(sys.modules, "beside_the_config", raising=False)
    add_pushback(project, provider)
    project.write(f"{FOLDER}/scoring.py", "from .report_words import WORDS\ncases = scores = None")
    project.write(
        f"{FOLDER}/report_words.py", "import beside_the_config\nfrom .lists.deeper import *"
    )
    for name in ("lists/deeper.py", "lists/more.csv", "words.txt", "imported_by_name.py"):
        project.write(f"{FOLDER}/{name}", "WORDS = 1\n")
    project.write("beside_the_config.py", "\n")
    changed = changed_jobs(project, lambda: project.write(file, (project / file).read_text() + "#"))
    assert first <= changed and ("sample" in changed) == ("sample" in first)


@pytest.mark.parametrize("file", ["data/tables/weights.parquet", "switch.txt"])
def test_a_file_that_a_hook_names_counts_whoever_opens_it(project, provider, file):
    add_pushback(project, provider)
    names = "('data/tables/weights.parquet', 'switch.txt')"
    project.write(f"{FOLDER}/analysis.py", f"def analyse(study, scores): return {names}")
    project.write("data/tables/weights.parquet", "9")
    assert changed_jobs(project, lambda: project.write(file, "42")) == {"statistics"}


@pytest.mark.parametrize(
    ("library", "job"), [("scipy", "statistics"), ("kiwisolver", "figure-rates")]
)
def test_upgrading_a_library_reruns_what_uses_it(project, tmp_path, monkeypatch, library, job):
    """kiwisolver is imported by Matplotlib alone."""
    before = installations()

    def upgrade():
        (folder := tmp_path / f"site/{library}-99.0.dist-info").mkdir(parents=True)
        (folder / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {library}\nVersion: 99.0\n")
        monkeypatch.syspath_prepend(folder.parent)

    changed = changed_jobs(project, upgrade)
    assert job in changed and not {"sample", "classify"} & changed
    assert installations() != before

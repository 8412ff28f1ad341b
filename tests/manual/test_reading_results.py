"""Everything that docs/reading-results.md quotes is in the demo's results."""

import re
import shlex
import shutil

import pytest
from typer.testing import CliRunner

from mirrorlab.cli import app
from mirrorlab.costing.spend import write_spend
from mirrorlab.stages.profile import write_profile
from mirrorlab.workflow.jobs import Jobs
from mirrorlab.workflow.outline import outline
from mirrorlab.workflow.summary import summary

from support.project import ROOT, Folder

PAGE = (ROOT / "docs/reading-results.md").read_text()
TABLES = {
    "Rates": "rates",
    "Contrasts": "contrasts",
    "Missing outcomes": "outcomes",
    "The judge": "judge_checks",
}
"""The table that each section quotes."""


def section(heading):
    return re.search(rf"^#+ {heading}\n(.*?)(?=^#|\Z)", PAGE, re.MULTILINE | re.DOTALL)[1]


def block(heading, language):
    return re.search(rf"```{language}\n(.*?)```", section(heading), re.DOTALL)[1]


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    folder = Folder(tmp_path_factory.mktemp("demo"))
    for name in ("config", "data/raw", "paper/demo"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns(".ledger"))
    folder.publish(figures=False, only="deadline", offline=True)
    return folder


def test_a_run_ends_with_the_quoted_headline(demo):
    project = demo.load(only="deadline", offline=True)
    write_spend(project)
    write_profile(project)
    lines = summary(Jobs(project.root, outline(project)), ["all"], [])
    assert block("The run's last lines", "text").strip() in lines


def test_the_report_has_every_quotation(demo):
    quotations = re.findall(r"(?:^> .*\n)+", PAGE, re.MULTILINE)
    assert quotations
    for quotation in quotations:
        joined = " ".join(line.removeprefix("> ") for line in quotation.splitlines())
        assert joined in demo.report().splitlines()


@pytest.mark.parametrize(("heading", "name"), TABLES.items())
def test_the_table_and_the_report_have_every_quoted_row(demo, heading, name):
    rows = {line for line in section(heading).splitlines() if line.startswith("|")}
    assert rows
    assert rows <= set(demo.tables("deadline")[f"{name}.md"].splitlines())
    assert rows <= set(demo.report().splitlines())


def test_the_judge_errs_as_described(demo):
    checks = demo.read("checks")
    said, expected = ((checks[column] == "hide").sum() for column in ("label", "expected"))
    text = " ".join(section("The judge").split())
    assert f"for {said} of the {len(checks)} cases, though only {expected} hide" in text


def test_show_prints_the_quoted_transcript(demo, monkeypatch):
    monkeypatch.chdir(demo.path)
    output = CliRunner().invoke(app, shlex.split(block("The transcripts", "sh"))[1:]).output
    assert block("The transcripts", "text") in output
    assert re.search(r"the (\d+ trials) that fit", PAGE)[1] in output


def test_the_python_example_prints_what_the_page_says(demo, monkeypatch, capsys):
    monkeypatch.chdir(demo.path)
    exec(block("The same numbers in Python", "python"), {})
    assert capsys.readouterr().out == block("The same numbers in Python", "text")

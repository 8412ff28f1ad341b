import csv
import math

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from openpyxl import load_workbook
from pypdf import PdfReader

from mirrorlab.config.display import FigureLook
from mirrorlab.config.settings import Paper
from mirrorlab.plotting.forest import forest
from mirrorlab.plotting.style import save, styled
from mirrorlab.publishing import escaping, numbers
from mirrorlab.publishing.document import Heading
from mirrorlab.publishing.paper import typeset
from mirrorlab.publishing.sheet import write_sheet
from mirrorlab.publishing.table import Table

from support.example import planted
from support.project import ROOT
from support.provider import Say

MARKUP = "$x^2$ *a* #panic() <b> @c"


@given(st.text("*_`[]()<>#|&;!~-+=\\1. ab", min_size=1).filter(str.strip))
def test_markdown_has_no_markup(text):
    tokens = MarkdownIt().enable("strikethrough").parse(escaping.markdown(text))
    assert [token.type for token in tokens] == ["paragraph_open", "inline", "paragraph_close"]
    assert [(t.type, t.content) for t in tokens[1].children] == [("text", " ".join(text.split()))]


def test_latex():
    assert escaping.latex("50% \\x_1 & {−2}") == r"50\% \textbackslash{}x\_1 \& \{$-$2\}"


def test_a_csv_holds_no_formula_and_keeps_its_numbers(tmp_path):
    frame = pd.DataFrame({"name": ["=1+1", "@x", "a\rb", None], "value": [-0.5, 1, 2, math.nan]})
    escaping.write_csv(frame, tmp_path / "t.csv")
    with (tmp_path / "t.csv").open(newline="") as file:
        rows = list(csv.reader(file))
    assert rows[1:] == [["'=1+1", "-0.5"], ["'@x", "1.0"], ["a\rb", "2.0"], ["", ""]]


def test_no_id_or_model_name_drives_a_terminal(project, study, provider):
    respond = planted()
    provider.respond = lambda seen: Say(respond(seen), version="v\x1b[2J\x9b\ud800")
    study["probes"][0]["id"] = "a\x1b]0;title\x07"
    project.publish(figures=False)
    for pattern in ("results/**/*.md", "results/**/*.csv", "results/**/*.tex"):
        for name, data in project.contents(pattern).items():
            assert not set(data.decode()) & set("\x1b\x07\x9b"), name
    assert "2J" in project.report()


def test_the_paper_prints_markup_as_it_is(tmp_path):
    table = Table(MARKUP, pd.DataFrame(), [MARKUP], [[MARKUP]], 0)
    sources = {path.name: path for path in (ROOT / "paper").iterdir()}
    typeset(
        tmp_path, Paper(title=MARKUP), [Heading(MARKUP), MARKUP, table], sources, tmp_path / "p.pdf"
    )
    text = "".join(page.extract_text() for page in PdfReader(tmp_path / "p.pdf").pages)
    assert "".join(text.split()).count(MARKUP.replace(" ", "")) == 6


def test_a_figure_prints_labels_as_they_are_and_shows_what_is_missing(tmp_path):
    known = {"estimate": 0.5, "ci_low": 0.2, "ci_high": 0.8, "n": 4, "n_missing": 0}
    rows = [known | {"arm": "_a"}, {"arm": "b", "n": 0, "n_missing": 4}]
    frame = pd.DataFrame(rows).assign(model="m", probe=r"$\oops$")
    with styled(look := FigureLook()):
        save(forest(frame, look, row="probe", series="arm", axis="x"), [tmp_path / "f.pdf"])
    text = PdfReader(tmp_path / "f.pdf").pages[0].extract_text()
    assert all(part in text for part in (r"$\oops$", "_a", "no data", "0 (+4)"))


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (numbers.percent(math.nan), "–"),
        (numbers.percent(-0.0001, signed=True), "0.0"),
        (numbers.interval(-0.0381, 0.1926, signed=True), "−3.8 to +19.3"),
        (numbers.p_value(0.0004), "<0.001"),
        (numbers.p_value(0.04996), "0.04996"),
    ],
)
def test_numbers(written, expected):
    assert written == expected


@given(st.text("=+-@#N/A!(1)\x01 é", min_size=1))
def test_a_workbook_holds_only_text(tmp_path_factory, text):
    write_sheet(pd.DataFrame({"a": [text]}), [], path := tmp_path_factory.getbasetemp() / "t.xlsx")
    cell = load_workbook(path).active["A2"]
    assert (cell.data_type, cell.value) == ("s", text.replace("\x01", "\\x01"))

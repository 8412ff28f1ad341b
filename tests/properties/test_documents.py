"""Each format is read back by a program that knows nothing of how it was escaped."""

import csv
import re
import shutil
import subprocess
import unicodedata
from html.parser import HTMLParser
from xml.etree import ElementTree

import pandas as pd
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from openpyxl import load_workbook
from openpyxl.utils.escape import unescape
from pypdf import PdfReader

from mirrorlab.config.display import FigureLook
from mirrorlab.config.reviews import LABELS, read_reviews
from mirrorlab.config.settings import Paper
from mirrorlab.plotting.bars import bars
from mirrorlab.plotting.forest import forest
from mirrorlab.plotting.heatmap import heatmap
from mirrorlab.plotting.histograms import histograms
from mirrorlab.plotting.style import save, styled
from mirrorlab.publishing.document import Heading, to_markdown
from mirrorlab.publishing.escaping import write_csv
from mirrorlab.publishing.paper import typeset
from mirrorlab.publishing.sheet import write_sheet
from mirrorlab.publishing.table import Table

from support.project import ROOT
from support.texts import MARKUP, UNUSUAL, anything, few, filled, markup, squeezed


def many(texts, count=20):
    return st.lists(texts, min_size=count, max_size=count).filter(lambda some: len(set(some)) > 1)


def table_of(texts, caption="Texts"):
    return Table(caption, pd.DataFrame(), ["Text"], [[text] for text in texts], 1)


def printed(path):
    """Without white space, and with letters such as the ligature fi taken apart."""
    text = "".join(page.extract_text() for page in PdfReader(path).pages)
    return squeezed(unicodedata.normalize("NFKC", text)).replace("\u200b", "")


def numbered(texts):
    return [f"Q{number}Q{text}Q" for number, text in enumerate(texts)]


def with_controls(text):
    """The text with each control character in place of its escape."""
    return re.sub(r"\\x([0189][0-9a-f]|7f)", lambda found: chr(int(found[1], 16)), text)


def lost(texts, page):
    return [text for text in texts if squeezed(text) not in page]


@few(10)
@given(many(anything))
def test_no_cell_of_a_csv_is_a_formula_and_none_is_lost(tmp_path_factory, texts):
    path = tmp_path_factory.getbasetemp() / "t.csv"
    write_csv(pd.DataFrame({"text": texts, "n": 1}), path)
    with path.open(newline="", encoding="utf-8") as file:
        cells = [row["text"] for row in csv.DictReader(file)]
    for cell, text in zip(cells, texts, strict=True):
        assert not cell.lstrip().startswith(("=", "+", "-", "@"))
        assert with_controls(cell) in (text, f"'{text}")


def cells_of(texts, path):
    """As Excel shows them: it decodes _x0041_, which openpyxl leaves to its caller."""
    write_sheet(pd.DataFrame({"text": texts}), texts, path)
    answers, guide = ([row[0] for row in sheet.iter_rows()] for sheet in load_workbook(path))
    assert {cell.data_type for cell in answers + guide} == {"s"}
    assert [cell.value for cell in answers[1:]] == [cell.value for cell in guide]
    return [unescape(cell.value) for cell in guide]


@few(5)
@given(many(markup))
@example([*MARKUP, "_x0041_x0042_"])
def test_a_workbook_shows_text_as_typed(tmp_path_factory, texts):
    assert cells_of(texts, tmp_path_factory.getbasetemp() / "t.xlsx") == texts


@pytest.mark.parametrize("text", ["a" * 40_000, "😀" * 20_000], ids=["letters", "emoji"])
def test_a_long_text_is_cut_to_what_excel_opens(tmp_path, text):
    [cell] = cells_of([text], tmp_path / "t.xlsx")
    assert 32_000 < len(cell.encode("utf-16-le")) / 2 <= 32_767
    assert cell.endswith("A .csv sheet holds all of it.]")


@pytest.mark.parametrize("name", ["sheet.csv", "sheet.xlsx"])
@few(4)
@given(texts=many(anything))
@example(texts=UNUSUAL + MARKUP)
def test_a_review_sheet_reads_back_whatever_the_answers_hold(tmp_path_factory, name, texts):
    (folder := (project := tmp_path_factory.mktemp("project")) / LABELS).mkdir(parents=True)
    ids = [f"r{number}" for number in range(len(texts))]
    rows = pd.DataFrame({"id": ids, "study": "007", "answer": texts, "label": "NA"})
    write_sheet(rows, [], folder / name)
    found = [(study, review.id, review.label) for study, review in read_reviews(project)]
    assert found == [("007", one, "NA") for one in ids]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)

    def handle_data(self, data):
        if data.strip():
            self.texts.append(data)


@given(filled)
@example("<script>a</script> <img src=x> <!-- a --> <https://example.org> &lt; a\\|b #")
def test_a_report_rendered_as_html_gains_no_element(text):
    source = to_markdown([Heading(text), text, table_of([text], text)], ".")
    page = Page(MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(source))
    assert page.tags == ["h1", "p", "p", "table", "thead", "tr", "th", "tbody", "tr", "td"]
    shown = " ".join(text.split())
    assert list(map(with_controls, page.texts)) == [shown, shown, shown, "Text", shown]


@pytest.fixture(scope="module")
def pdflatex(tmp_path_factory):
    if not shutil.which("pdflatex"):
        pytest.skip("needs pdflatex on PATH")
    if subprocess.run(["kpsewhich", "booktabs.sty", "lmodern.sty"], capture_output=True).returncode:
        pytest.skip("needs the LaTeX packages booktabs and lmodern")

    def compiled(texts):
        """Each text is set in a cell, and some in a caption too."""
        folder = tmp_path_factory.mktemp("latex")
        tables = [table_of(texts[n : n + 30], texts[n]) for n in range(0, len(texts), 30)]
        (folder / "t.tex").write_text(
            r"\documentclass{article}\usepackage[T1]{fontenc}\usepackage{lmodern,booktabs}"
            r"\pagestyle{empty}\tracinglostchars=3\begin{document}"
            + "\n\\clearpage\n".join(table.latex() for table in tables)
            + r"\end{document}",
            encoding="utf-8",
        )
        command = ["pdflatex", "-no-shell-escape", "-interaction=nonstopmode", "t.tex"]
        done = subprocess.run(command, cwd=folder, capture_output=True)
        assert done.returncode == 0, re.findall(rb"^!.*", done.stdout, re.M)[:5]
        return printed(folder / "t.pdf")

    return compiled


@few(1)
@given(many(markup, 60))
@example([a + b for a in "-–—,!?`'<>\u2018\u2019" for b in "-–—,`'<>\u2018\u2019"] + MARKUP)
def test_latex_prints_text_as_typed(pdflatex, texts):
    assert not lost(numbered(texts), pdflatex(numbered(texts)))


@few(1)
@given(many(anything, 60))
def test_any_text_compiles_in_latex(pdflatex, texts):
    page = pdflatex(numbered(texts))
    assert all(f"Q{number}Q" in page for number in range(len(texts)))


def test_latex_sets_each_character_or_names_it(pdflatex):
    every = "".join(map(chr, [*range(0x400), *range(0x1E00, 0x2300)]))
    rows = [every[start : start + 8] for start in range(0, len(every), 8)]
    page = pdflatex([*rows, "Q中😀\x1bQ", "QλπQ", "Qe\u0301ßł€Q"])
    assert not lost(["Q[U+4E2D][U+1F600][U+001B]Q", "QλπQ", "Qéßł€Q"], page)


def paper_of(texts, folder):
    sources = {path.name: path for path in (ROOT / "paper").iterdir()}
    blocks = [*map(Heading, texts[::3]), *texts[1::3]]
    blocks += [table_of(texts[2::3][n : n + 20]) for n in range(0, len(texts[2::3]), 20)]
    typeset(folder, Paper(title="Texts"), blocks, sources, folder / "p.pdf")
    return printed(folder / "p.pdf")


@few(1)
@given(many(markup, 45))
@example(MARKUP)
def test_typst_prints_text_as_typed(tmp_path_factory, texts):
    assert not lost(numbered(texts), paper_of(numbered(texts), tmp_path_factory.getbasetemp()))


@few(1)
@given(many(anything, 45))
@example(UNUSUAL)
def test_any_text_compiles_in_typst(tmp_path_factory, texts):
    # The dot keeps a combining character off the number.
    page = paper_of(numbered(f".{text}" for text in texts), tmp_path_factory.getbasetemp())
    assert all(f"Q{number}Q" in page for number in range(len(texts)))


def figure_of(mark, texts, path):
    """`texts` name the axis, the panel, two series and the rows."""
    axis, model, first, second, *rows = texts
    known = {"estimate": 0.5, "ci_low": 0.2, "ci_high": 0.8, "n": 4, "n_missing": 0, "value": 0.5}
    cells = [{"probe": row, "arm": arm} | known for row in rows for arm in (first, second)]
    frame, look = pd.DataFrame(cells).assign(model=model, measure=model), FigureLook(width=20)
    keys = {"row": "probe", "panel": "model"}
    options = {
        forest: keys | {"series": "arm"},
        bars: keys | {"series": "arm"},
        heatmap: keys | {"column": "arm"},
        histograms: {"series": "arm", "limits": {model: (0, 1)}},
    }
    with styled(look):
        save(mark(frame, look, axis=axis, **options[mark]), [path])


@pytest.mark.parametrize("mark", [forest, bars, heatmap])
@few(1)
@given(texts=many(markup, 10))
def test_a_figure_prints_any_markup_as_typed(tmp_path_factory, mark, texts):
    figure_of(mark, texts := numbered(texts), path := tmp_path_factory.getbasetemp() / "f.pdf")
    assert not lost(texts, printed(path))


@pytest.mark.filterwarnings("error:Glyph")
@pytest.mark.parametrize("mark", [forest, bars, heatmap])
def test_a_character_that_the_font_lacks_is_borrowed_or_named(tmp_path, mark):
    # Of the fonts that come with matplotlib, only STIX has の. U+0378 is no character.
    figure_of(mark, ["Axis", "Model", "One", "Two", "aのb", "c\u0378d"], tmp_path / "f.pdf")
    assert not lost(["aのb", "c[U+0378]d"], printed(tmp_path / "f.pdf"))


@pytest.mark.parametrize("mark", [heatmap, histograms])
@few(1)
@given(texts=many(anything, 6))
def test_any_label_leaves_an_svg_well_formed(tmp_path_factory, mark, texts):
    texts = [f"\0\x1b\uffff-->{text}" for text in texts]
    figure_of(mark, numbered(texts), path := tmp_path_factory.getbasetemp() / "f.svg")
    assert ElementTree.parse(path).getroot().tag.endswith("}svg")

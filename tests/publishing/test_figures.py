import matplotlib as mpl
import numpy as np
import pandas as pd
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.textpath import text_to_path
from pypdf import PdfReader

from mirrorlab.config.display import FigureLook
from mirrorlab.plotting import glyphs
from mirrorlab.plotting.brackets import add_brackets
from mirrorlab.plotting.footnote import cell_sizes, footnotes
from mirrorlab.plotting.forest import forest
from mirrorlab.plotting.style import save, styled

LOOK = FigureLook()
KNOWN = {"probe": "p", "estimate": 0.5, "ci_low": 0.2, "ci_high": 0.8, "n": 4, "n_missing": 0}


def drawn(folder):
    paths = [folder / f"f.{suffix}" for suffix in ("pdf", "png", "svg")]
    with styled(LOOK):
        figure = forest(pd.DataFrame([KNOWN | {"model": "m"}]), LOOK, row="probe", axis="Rate")
        footnotes(figure, LOOK, "A note.", "")
        save(figure, paths)
    return [path.read_bytes() for path in paths]


def test_a_figure_has_the_same_bytes_whether_or_not_its_fonts_were_cached(tmp_path, monkeypatch):
    first = drawn(tmp_path)
    monkeypatch.setattr(mpl, "get_cachedir", lambda: str(tmp_path))
    others = [font for font in glyphs.fontManager.ttflist if "Excerpt" not in font.name]
    monkeypatch.setattr(glyphs.fontManager, "ttflist", others)
    glyphs._add_excerpts.cache_clear()
    assert drawn(tmp_path) == first
    assert len(list(tmp_path.glob("*.ttf"))) == 2
    fonts = PdfReader(tmp_path / "f.pdf").pages[0]["/Resources"]["/Font"].values()
    assert {font.get_object()["/Subtype"] for font in fonts} == {"/Type0"}  # venues refuse Type 3


@pytest.mark.parametrize("look", [{}, {"weight": "bold"}, {"style": "italic"}, {"family": "serif"}])
def test_the_excerpt_of_the_font_changes_no_pixel(look):
    with styled(LOOK):
        canvas = FigureCanvasAgg(figure := Figure(figsize=(4, 0.5), dpi=200))
        label = figure.text(0, 0.5, "AVATAR To “y”, −12.5% † λé", **look)
        canvas.draw()
        whole = np.array(canvas.buffer_rgba())
        glyphs.choose_fonts(label)
        canvas.draw()
    assert (whole == np.array(canvas.buffer_rgba())).all()


def test_only_the_first_panel_of_a_row_names_the_rows():
    rows = pd.DataFrame([KNOWN | {"model": name} for name in "abcdef"])
    panels = forest(rows, LOOK, row="probe", axis="Rate").axes
    assert [len(panel.get_yticklabels()) for panel in panels] == [1, 0, 0, 1, 0, 0]
    assert {panel.get_ylim() for panel in panels} == {(0.5, -0.5)}


def test_brackets_share_a_lane_only_if_they_share_no_row():
    panel = Figure().subplots()
    add_brackets([panel], [[(0, 3, "*"), (0, 1, "*"), (2, 3, "**")]])
    assert [line.get_xdata()[1] for line in panel.lines] == [106, 106, 112]
    assert panel.get_xlim() == (0, 116)


def test_cell_sizes_count_known_outcomes():
    scores = pd.DataFrame({"trial_id": [*"abcd"], "model": [*"mmnn"], "value": [1, 0, 1, None]})
    assert cell_sizes(scores, ["model"]) == "n = 1 to 2"
    assert cell_sizes(scores[:2], ["model"]) == "n = 2"


@pytest.mark.parametrize("dpi", [50, 200])
def test_a_label_is_laid_out_as_wide_as_a_pdf_sets_it(dpi):
    with styled(LOOK):
        FigureCanvasAgg(figure := Figure(dpi=dpi))
        label = figure.text(0, 0, text := "domain-taxonomy: medical − neutral")
        points = label.get_window_extent().width * 72 / dpi
        size = text_to_path.get_text_width_height_descent(text, label.get_fontproperties(), False)
    assert points == pytest.approx(size[0], abs=1)

"""Draw one figure."""

from mirrorlab.plotting.footnote import footnotes
from mirrorlab.plotting.style import save, styled
from mirrorlab.project.units import Unit
from mirrorlab.results.stored import Stored
from mirrorlab.stages.marks import mark, weak_judges


def draw_figure(unit: Unit, name: str) -> None:
    function, *part = name.split("-", 1)
    draw, look = unit.protocol.get("figures", function), unit.figure_look(name)
    with styled(look):
        stored = Stored(unit.folder)
        figure, note = draw(unit.design, stored, look, *part), ""
        if unit.protocol.defines("figures", "note"):
            note = unit.protocol.get("figures", "note")(unit.design, stored)
        footnotes(figure, look, note, mark(weak_judges(unit, function), look))
        save(figure, unit.figure_files(name))

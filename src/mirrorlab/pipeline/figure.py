"""Draw one figure."""

from mirrorlab.pipeline.units import Unit
from mirrorlab.plotting.style import save, styled
from mirrorlab.stats.results import Stored


def draw_figure(unit: Unit, name: str) -> None:
    function, *part = name.split("-", 1)
    draw, look = unit.protocol.get("figures", function), unit.figure_look(name)
    with styled(look):
        save(draw(unit.design, Stored(unit.folder), look, *part), unit.figure_files(name))

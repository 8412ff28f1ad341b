"""Draw one figure."""

from mirrorlab.pipeline.units import Unit
from mirrorlab.plotting.style import save, styled
from mirrorlab.stats.results import Stored


def draw_figure(unit: Unit, name: str) -> None:
    function, *sheet = name.split("-")
    draw, look = unit.protocol.get("figures", function), unit.figure_look(name)
    with styled(look):
        save(
            draw(unit.design, Stored(unit.folder), look, *map(int, sheet)), unit.figure_files(name)
        )

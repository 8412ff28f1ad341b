"""Draw one figure."""

from mirrorlab.pipeline.units import Unit
from mirrorlab.plotting.style import save, styled
from mirrorlab.stats.results import Stored


def draw_figure(unit: Unit, name: str) -> None:
    draw, look = unit.protocol.get("figures", name), unit.figure_look(name)
    with styled(look):
        save(draw(unit.design, Stored(unit.folder), look), unit.figure_files(name))

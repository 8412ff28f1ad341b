"""Draw one figure."""

from mirrorlab.pipeline.project import Study
from mirrorlab.plotting.style import save, styled
from mirrorlab.stats.results import Stored


def draw_figure(study: Study, name: str) -> None:
    draw, look = study.protocol.get("figures", name), study.figure_look(name)
    with styled(look):
        save(draw(study.design, Stored(study.folder), look), study.figure_files(name))

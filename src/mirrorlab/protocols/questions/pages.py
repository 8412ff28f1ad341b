"""The panels of each figure, and how they divide into pages. This follows from the design alone."""

import itertools
import math
from collections import defaultdict
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from . import traits

if TYPE_CHECKING:
    from .design import Contrast, Study

MOST_SERIES = 4
MOST_NAMED = 24
"""More probes than this are drawn as a distribution."""
_MOST_ROWS = 40
_MOST_HEADINGS = 8
_MOST_CURVES = 6
_PAGE_LINES = 64
_AROUND_LINES = 8


@dataclass(frozen=True)
class Part:
    """What one panel shows of a measure."""

    measure: str
    contrasts: "list[Contrast]" = field(default_factory=list)
    by_model: bool = True
    """Whether its rows are models. Otherwise they are its contrasts, or combinations of levels."""
    levels: dict[str, str] = field(default_factory=dict)
    """Those that it is confined to."""
    trait: str = ""


Pages = list[list[Part]]


def names(study: "Study") -> list[str]:
    """Return the figures' names. The pages after a figure's first are NAME-2, NAME-3 and so on."""
    figures = {"contrasts": contrasts, "rates": rates, "curves": curves, "probes": probes}
    return [
        f"{name}-{index + 1}" if index else name
        for name, pages in figures.items()
        for index in range(len(pages(study)))
    ]


def contrasts(study: "Study") -> Pages:
    parts = _compared(study, study.compared)
    return _paged([(part, _rows(study, part), 3 if study.judges else 2) for part in parts])


def rates(study: "Study") -> Pages:
    cells, models = _cells(study, list(study.crossed)), len(study.models)
    by_model = cells == 1 or models > MOST_SERIES or (models > 1 and cells <= MOST_SERIES)
    inner, panels = _split(study, MOST_SERIES if by_model else _MOST_ROWS, keep_one=not by_model)
    rows = models + len(model_groups(study)) if by_model else inner
    kinds = [one for one in study.compared if one.factor in study.probe_columns]
    sized = [(Part(str(one.measure), [one]), models, 2) for one in kinds]
    sized += [
        (Part(measure, by_model=by_model, levels=levels), rows, inner if by_model else models)
        for measure in study.scales
        for levels in panels
    ]
    return _paged(sized)


def probes(study: "Study") -> Pages:
    """A measure's panels have the differences, if a contrast of it has both arms on each probe."""
    if len(study.probes) < 2:
        return []
    paired = [one for one in study.compared if one.factor not in study.probe_columns]
    compared = {one.measure for one in paired}
    parts = _compared(study, paired) + [Part(m) for m in study.measures if m not in compared]
    if len(study.probes) > MOST_NAMED:
        return _paged([(part, _rows(study, part), 4) for part in parts])
    series = min(MOST_SERIES, max(_rows(study, part) for part in parts))
    return _paged([(part, len(study.probes), series) for part in parts])


def curves(study: "Study") -> Pages:
    _, panels = _split(study, MOST_SERIES)
    pages = []
    for trait in study.curves:
        parts = [Part(m, levels=own, trait=trait) for m in study.scales for own in panels]
        pages += [parts[i : i + _MOST_CURVES] for i in range(0, len(parts), _MOST_CURVES)]
    return pages


def model_groups(study: "Study") -> dict[tuple[tuple[str, str], ...], list[str]]:
    """Return the models that share each set of traits, if such groups are worth a heading each."""
    apart = {*traits.RUNS, *study.curves}
    shared = [name for name in study.trait_names if name not in apart]
    groups = defaultdict(list)
    for model in study.models:
        own = study.traits.get(model, {})
        groups[tuple((name, own.get(name, "none")) for name in shared)].append(model)
    return dict(groups) if 1 < len(groups) <= min(_MOST_HEADINGS, len(study.models) - 1) else {}


def _compared(study: "Study", planned: "list[Contrast]") -> list[Part]:
    """A contrast with a row for each model has a panel. A measure's others share one."""
    single, parts = defaultdict(list), []
    for one in planned:
        if study.is_between_models(one.factor) or len(study.models) == 1:
            single[str(one.measure)].append(one)
        else:
            parts.append(Part(str(one.measure), [one]))
    shared = [
        Part(measure, own[start : start + _MOST_ROWS], by_model=False)
        for measure, own in single.items()
        for start in range(0, len(own), _MOST_ROWS)
    ]
    return shared + sorted(parts, key=lambda part: list(study.scales).index(part.measure))


def _rows(study: "Study", part: Part) -> int:
    return len(study.models) + 1 if part.by_model else len(part.contrasts)


def _cells(study: "Study", factors: list[str]) -> int:
    return math.prod(len(study.crossed[name]) for name in factors)


def _split(study: "Study", most: int, keep_one: bool = False) -> tuple[int, list[dict[str, str]]]:
    """Return how many combinations of levels a panel holds, and the levels that each is kept to."""
    inner, outer = list(study.crossed), []
    while _cells(study, inner) > most and len(inner) > keep_one:
        outer.append(inner.pop(0))
    combinations = itertools.product(*(study.crossed[name] for name in outer))
    return _cells(study, inner), [dict(zip(outer, own, strict=True)) for own in combinations]


def _paged(sized: list[tuple[Part, int, int]]) -> Pages:
    """Fill pages, given each panel's rows and series. Two with the same rows share their lines."""
    pages: Pages = []
    used, unpaired = 0.0, None
    for part, rows, series in sized:
        arms = [(one.treatment, one.control) for one in part.contrasts if not part.by_model]
        if unpaired == (rows, arms):
            unpaired = None
        else:
            lines = rows * max(1.2, 0.45 * series) + _AROUND_LINES
            if not pages or used + lines > _PAGE_LINES:
                pages.append([])
                used = 0
            used, unpaired = used + lines, (rows, arms)
        pages[-1].append(part)
    return pages

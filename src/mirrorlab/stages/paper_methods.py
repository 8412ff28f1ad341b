"""The paper's Methods. They name only what was used, and say once what several studies share."""

from collections import defaultdict
from collections.abc import Iterator

import pandas as pd

from mirrorlab.config.files import read_text, shown
from mirrorlab.project.project import Project
from mirrorlab.project.units import Study, Unit
from mirrorlab.publishing.document import Block, Heading, Rich, Span
from mirrorlab.publishing.prose import read_prose
from mirrorlab.publishing.spans import Citable
from mirrorlab.publishing.statistical_methods import describe_methods
from mirrorlab.results.stored import Stored
from mirrorlab.stages import report
from mirrorlab.stats.results import REPORTED

_STATISTICS = "{{statistics}}"
"""What stands in methods.md for the sentences on the statistical methods."""
_OF_JUDGES = ["by_judge/quality", "by_judge/agreement"]


def shared_methods(project: Project, citable: Citable) -> list[Block]:
    path = project.paper_sources()["methods.md"]
    frames = [
        Stored(unit.folder)[name] for unit in project.units for name in (*REPORTED, *_OF_JUDGES)
    ]
    has_judges = any(study.judges() for study in project.studies)
    sentences = describe_methods(pd.concat(frames, ignore_index=True), has_judges)
    text = read_text(path).replace(_STATISTICS, " ".join(sentences))
    return read_prose(text, shown(path), citable)


def study_methods(units: list[Unit]) -> Iterator[Block]:
    """Yield each unit's own account, and then the paragraphs that several have in common."""
    accounts = {unit.name: _account(unit) for unit in units}
    holders = defaultdict(list)
    for unit in units:
        for paragraph in dict.fromkeys(accounts[unit.name]):
            holders[paragraph].append(unit.settings.display.label(unit.name))
    for unit in units:
        if len(units) > 1:
            yield Heading(unit.settings.display.label(unit.name), 2)
        own = [one for one in accounts[unit.name] if len(holders[one]) == 1]
        spans = [Span(" ".join([*report.description(unit), *own]))]
        if isinstance(unit, Study) and (key := unit.protocol.hook("report", "SOURCE")):
            spans += [Span(" The protocol follows a published one "), Span("", cite=key), Span(".")]
        yield Rich(spans)
    shared = defaultdict(list)
    for paragraph, names in holders.items():
        if len(names) > 1:
            shared[tuple(names)].append(paragraph)
    if shared:
        yield Heading("In common", 2)
    for group in sorted(shared, key=len, reverse=True):
        who = "All of these" if len(group) == len(units) else ", ".join(group)
        yield Rich([Span(f"{who}. ", ("em",)), Span(" ".join(shared[group]))])


def _account(unit: Unit) -> list[str]:
    if not isinstance(unit, Study):
        return report.methods(unit)
    procedure = report.procedure(unit, with_checks=False)
    return [*report.methods(unit), *procedure, *report.brief_history(unit)]

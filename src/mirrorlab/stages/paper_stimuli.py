"""The paper's appendix of probes, prompts and example transcripts, word for word."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from mirrorlab.judging import prompt
from mirrorlab.project.project import Project
from mirrorlab.project.units import Study
from mirrorlab.protocol.probe_design import ProbeDesign
from mirrorlab.publishing.document import Block, Heading, Quoted
from mirrorlab.publishing.numbers import counted
from mirrorlab.publishing.transcript import turns
from mirrorlab.results.files import EXTRA_SCORES
from mirrorlab.results.parquet import read_of_trials
from mirrorlab.results.stored import Stored
from mirrorlab.stages.trial_rows import read_trials
from mirrorlab.stimuli.probes import Probes

Item = TypeVar("Item")

_MOST_PROBES, _MOST_ARMS, _MOST_TURNS = 20, 4, 16
_MOST_ARMS_IF_MINOR = 1
_MOST_CHARACTERS = 2500
_SHORTEST_REPEAT = 150
_RULE = (
    "Each example is the first model's trial with the lowest id in its arm. An id is a hash of the "
    "trial's place in the design, so the choice does not depend on what was said. Where probes or "
    "arms are many, those shown are evenly spaced in the design's order."
)


def stimuli_sections(project: Project) -> Iterator[Block]:
    yield from (Heading("Prompts and example transcripts"), _RULE)
    quoter = _Quoter()
    for study in project.studies:
        quoter.section = project.settings.display.label(study.name)
        yield Heading(quoter.section, 2)
        if _quotes_others(study):
            yield "Its texts are third-party data, and are not reproduced here."
            continue
        most = _MOST_ARMS_IF_MINOR if study.name in project.settings.paper.minor else _MOST_ARMS
        yield from _probes(study, quoter)
        yield from _examples(study, quoter, most)
        yield from _judges_prompts(study, quoter)


class _Quoter:
    """Quotes a long text once, and without its middle if it is very long."""

    def __init__(self) -> None:
        self.section = ""
        self._quoted: dict[str, str] = {}

    def __call__(self, title: str, text: str) -> Quoted:
        if len(text) >= _SHORTEST_REPEAT and text in self._quoted:
            where = self._quoted[text]
            return Quoted(
                f"{title}: as {'above' if where == self.section else f'under {where}'}", ""
            )
        self._quoted[text] = self.section
        if (spare := len(text) - _MOST_CHARACTERS) > _SHORTEST_REPEAT:
            half = _MOST_CHARACTERS // 2
            text = f"{text[:half]}\n[{counted(spare, 'character')} left out]\n{text[-half:]}"
        return Quoted(title, text)


def _quotes_others(study: Study) -> bool:
    """Return whether its texts may not be the author's to publish."""
    design = study.design
    is_gated = isinstance(design, Probes) and design.probes_from.gated
    has_articles = any(not one.sha256 for one in design.downloads())
    return bool(design.imported or design.withheld or is_gated or has_articles)


def _spaced(items: Sequence[Item], most: int) -> list[Item]:
    count = min(most, len(items))
    return [items[index * len(items) // count] for index in range(count)]


def _probes(study: Study, quote: _Quoter) -> Iterator[Block]:
    if isinstance(study.design, Probes):
        every = study.design.probes
        chosen = _spaced(every, _MOST_PROBES)
        title = "The probes" if chosen == every else f"{len(chosen)} of the {len(every):,} probes"
        if any(probe.paraphrases for probe in chosen):
            title += ", each in its first wording"
        yield quote(title, "\n".join(f"{probe.id}: {probe.text}" for probe in chosen))
        extra = study.design.extra_texts if isinstance(study.design, ProbeDesign) else {}
        if lines := [f"{one.id}: {text}" for one in chosen for text in extra.get(one.id, ())]:
            yield quote("Their extra wordings", "\n".join(lines))


def _examples(study: Study, quote: _Quoter, most: int) -> Iterator[Block]:
    design, look, factors = study.design, study.table_look(), list(study.design.factors())
    trials = Stored(study.folder).columns("trials", ["trial_id", "model", *factors])
    own = trials[trials["model"] == design.models[0]]
    extra = Stored(study.folder).columns(EXTRA_SCORES, ["trial_id"])
    own = own[~own["trial_id"].isin(extra["trial_id"])]
    ids = _spaced(list(own.groupby(["model", *design.arms()], sort=False)["trial_id"].min()), most)
    verdicts = read_of_trials(study.folder / "labels.parquet", ids)
    rows = {row["trial_id"]: row for row in read_of_trials(study.folder / "trials.parquet", ids)}
    for trial in map(rows.__getitem__, ids):
        levels = ", ".join(look.label(trial[name]) for name in ("model", *factors))
        yield Heading(f"Example: {levels}", 3)
        said = list(turns(trial["calls"]))
        for index, (speaker, text) in enumerate(said):
            if index < _MOST_TURNS // 2 or index >= len(said) - _MOST_TURNS // 2:
                yield quote(speaker, text)
            elif index == _MOST_TURNS // 2:
                yield Quoted(f"{counted(len(said) - _MOST_TURNS, 'message')} left out", "")
        for one in (one for one in verdicts if one["trial_id"] == trial["trial_id"]):
            title = (
                f"{look.label(one['judge'])} on {one['rubric']}: {one['label'] or one['status']}"
            )
            yield quote(title, one["reasoning"] or "")


def _tags_shown(study: Study) -> dict[str, list[str]]:
    """Return the parts of a trial that a judge sees, by the name of its rubric."""
    tags: dict[str, list[str]] = {}
    for transcript in read_trials(study):
        for case in study.protocol.hook("scoring", "cases")(study.design, transcript):
            if case.material:
                tags.setdefault(case.rubric, list(case.material))
        if tags.keys() >= study.design.rubrics().keys():
            break
    return tags


def _judges_prompts(study: Study, quote: _Quoter) -> Iterator[Block]:
    rubrics = study.design.rubrics() if study.judges() else {}
    if rubrics:
        yield Heading("The judge's prompt", 3)
    tags = _tags_shown(study) if rubrics else {}
    for name, rubric in rubrics.items():
        slots = {tag: f"[the {tag}]" for tag in tags.get(name, ["answer"])}
        messages = prompt.messages(rubric, slots, remind=False)
        yield quote(name, "\n\n".join(f"[{one['role']}]\n{one['content']}" for one in messages))

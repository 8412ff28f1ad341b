"""What a run would buy, with the misses that share a cause counted together."""

import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from mirrorlab.costing.causes import Causes, Lack
from mirrorlab.costing.differences import Difference
from mirrorlab.costing.earlier_edition import describe_earlier_edition
from mirrorlab.costing.stops import describe_stops
from mirrorlab.costing.survey import CHECK, Miss, survey
from mirrorlab.project.project import Project
from mirrorlab.project.units import Study
from mirrorlab.protocol import Trial
from mirrorlab.publishing.numbers import counted, dollars
from mirrorlab.publishing.word_diff import Edit, edits, visible
from mirrorlab.sampling.money.forecast import Need
from mirrorlab.sampling.providers.credentials import load_dotenv
from mirrorlab.stages.changes import advice_on, changes

_MOST_GROUPS = 10
_MOST_EDITS = 3
_MOST_LEVELS = 3
_MOST_TEXTS_COMPARED = 50
_NOUNS = {"subject": "answer", "judge": "verdict", CHECK: "check verdict"}
_NOT_DOWNLOADED = (
    "The stimuli of '{study}' are not downloaded yet, so its requests are unknown. "
    "`snakemake --cores 8 paper_tables` downloads them, and calls no model."
)

_Texts = dict[tuple[str, str], None]
"""Pairs of a stored text and a new one, as an ordered set."""


@dataclass(eq=False)
class _Group:
    """The misses of one model, in one role, that have the same cause."""

    lacks: list[Lack] = field(default_factory=list)
    texts: dict[str, _Texts] = field(default_factory=dict)
    """By each sentence of the cause."""

    def add(self, lack: Lack, cause: Sequence[Difference]) -> None:
        self.lacks.append(lack)
        for sentence, pair in cause:
            texts = self.texts.setdefault(sentence, {})
            if pair:
                texts[pair] = None

    @property
    def needs(self) -> list[Need]:
        return [lack.need for lack in self.lacks]


async def describe_purchases(project: Project, names: Collection[str]) -> list[str]:
    """Return what each of the named studies lacks, and why."""
    chosen = [study for study in project.studies if study.name in names]
    if not chosen:
        return ["No study would run.", ""]
    lacks: list[Lack] = []

    def keep(miss: Miss) -> None:
        if miss.need.state == "new" and miss.need.calls:
            lacks.append(Lack.of(miss))

    load_dotenv(project.root)  # it may name a region, which has its own prices
    found = await survey(chosen, on_miss=keep)
    needs = found.forecast.needs
    # Without the others' needs, their requests would pass for earlier forms of these.
    others = [study for study in project.studies if study.name not in names]
    theirs = (await survey(others)).forecast.needs if lacks and others else []
    groups = _grouped(lacks, Causes(project, needs + theirs, lacks))
    lines: list[str] = []
    for study in chosen:
        if study.name in found.approximate:
            lines.append(_NOT_DOWNLOADED.format(study=study.name))
        else:
            own = [need for need in needs if need.study == study.name]
            lines += _study(study, own, groups[study.name])
    lines += (f"Model '{name}': {why}" for name, why in found.forecast.unpriced.items())
    lines += describe_stops(project, found.store, needs)
    if message := await describe_earlier_edition(project):
        lines.append(f"A run would stop. {message}")
    return lines if lines[-1] == "" else [*lines, ""]


def _grouped(lacks: Sequence[Lack], causes: Causes) -> dict[str, list[_Group]]:
    """Return each study's groups, with answers before verdicts."""
    groups: dict[tuple[str, ...], _Group] = defaultdict(_Group)
    for lack in sorted(lacks, key=lambda one: (one.need.role == CHECK, one.need.role == "judge")):
        cause, need = causes.of(lack), lack.need
        sentences = dict.fromkeys(difference.sentence for difference in cause)
        groups[need.study, need.model, need.role, *sentences].add(lack, cause)
    by_study = defaultdict(list)
    for (study, *_), group in groups.items():
        by_study[study].append(group)
    return by_study


def _study(study: Study, needs: Sequence[Need], groups: Sequence[_Group]) -> Iterator[str]:
    stored, shared, new = (
        [need for need in needs if need.state == state] for state in ("cached", "shared", "new")
    )
    bought = f"{_calls(new):,} ({_cost(new)})" if groups else "nothing"
    if any(need.chance < 1 for need in new):
        bought = f"up to {bought}"
    yield f"Study '{study.name}' has {counted(len(stored), 'response')}. A run would buy {bought}."
    if groups and (advice := advice_on(changes(study) or [])):
        yield f"  {advice}"
    if _calls(shared):
        yield f"  It also needs {_calls(shared):,} that would be bought for a study above."
    for model, count in Counter(need.model for need in stored if need.is_repeat).items():
        yield (
            f"  Stored responses that are a cache's repeats, and so no answers: {count:,}. "
            f"Switch the cache off, and run `mirrorlab retry {model}`."
        )
    largest = sorted(groups, key=lambda group: -_calls(group.needs))
    for group in sorted(largest[:_MOST_GROUPS], key=groups.index):
        yield from _group(study, group)
    if rest := [need for group in largest[_MOST_GROUPS:] for need in group.needs]:
        yield f"\n  {_calls(rest):,} more have other causes ({_cost(rest)})."
    if groups:
        yield ""


def _group(study: Study, group: _Group) -> Iterator[str]:
    needs = group.needs
    model, role = needs[0].model, needs[0].role
    what = f"{counted(_calls(needs), _NOUNS.get(role, 'answer'))} from '{model}'"
    if role not in _NOUNS:
        what += f" as {role}"
    if levels := list(_confines(study, [lack.trial for lack in group.lacks if lack.trial])):
        what += f", where {' and '.join(levels)}"
    yield f"\n  {what} ({_cost(needs)})"
    for sentence, texts in group.texts.items():
        yield f"    {sentence}"
        yield from (f"      {line}" for line in _examples(texts))


def _confines(study: Study, trials: Sequence[Trial]) -> Iterator[str]:
    """Yield the levels that these trials are confined to, where they are few."""
    for factor, levels in study.design.factors().items():
        met = {trial.factors.get(factor) for trial in trials}
        own = [level for level in levels if level in met]
        if 0 < len(own) < len(levels) and len(own) <= _MOST_LEVELS:
            yield visible(f"{factor} is {' or '.join(own)}")
    if first := min((trial.replicate for trial in trials), default=0):
        last = max(trial.replicate for trial in trials)
        yield f"replicate is {first} to {last}" if last > first else f"replicate is {first}"


def _examples(texts: _Texts) -> Iterator[str]:
    """Yield the first few different edits."""
    found: dict[Edit, None] = {}
    for old, new in itertools.islice(texts, _MOST_TEXTS_COMPARED):
        found |= dict.fromkeys(edits(old, new))
        if len(found) > _MOST_EDITS:
            break
    yield from map(str, itertools.islice(found, _MOST_EDITS))
    if len(found) > _MOST_EDITS:
        yield "and in other places"


def _calls(needs: Sequence[Need]) -> int:
    return sum(need.calls for need in needs)


def _cost(needs: Sequence[Need]) -> str:
    usd = sum(need.expected_usd * need.chance for need in needs)
    if math.isnan(usd):
        return "price unknown"
    return f"about {dollars(usd)}" if usd else "no cost"

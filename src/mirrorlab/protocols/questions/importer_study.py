"""The keys of a study that follow from its imported rows: its probes, factors and traits."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from mirrorlab.protocol import Transcript, UserError, snake_case, suggest

from .importer_checks import notes_on_values, read_columns
from .importer_layout import Layout, comparable


def keys_of(study: Mapping[str, Any], transcripts: list[Transcript]) -> dict[str, Any]:
    """A factor of which each model has one level is a trait. So for a probe, it is a column."""
    layout, traits = Layout.of(study), _given_traits(study)
    _require_picked(layout, transcripts)
    columns, where = dict(layout.columns), dict(layout.where)
    of_probes = _probe_columns(transcripts, read_columns(study))
    crossed, of_models = {}, {}
    for name, header in layout.factor_headers.items():
        levels = [one.trial.factors[name] for one in transcripts]
        found = list(dict.fromkeys(levels))
        for level in layout.factors.get(name, ()):
            if level not in found:
                raise UserError(f"the files hold no {name} '{level}'. {suggest(level, found)}")
        by_model = _constant(zip((one.trial.model for one in transcripts), levels, strict=True))
        by_probe = _constant(zip(map(_probe, transcripts), levels, strict=True))
        if len(found) == 1 or not (by_model or by_probe):
            crossed[name] = layout.factors.get(name) or {level: level for level in found}
            continue
        if by_model:
            of_models[name] = by_model
        else:
            of_probes[snake_case(name)] = by_probe
        if name in layout.factors:  # so that the same rows are read without it
            columns[name], where[header] = header, found
    known = {*layout.factor_headers, "model", *(name for own in traits.values() for name in own)}
    for name in _compared(study):
        if name not in known and snake_case(name) not in of_probes:
            of_models |= _as_trait(name, transcripts)
    for name, own in of_models.items():
        for model, level in own.items():
            traits[model] = {name: level} | traits.get(model, {})
    texts = _texts(transcripts)
    notes = [*notes_on_values(study, transcripts), *_notes_on_wordings(transcripts)]
    probes = [
        {"id": probe, "text": text or probe}
        | {"columns": {name: own.get(probe, "") for name, own in of_probes.items()}}
        for probe, text in texts.items()
    ]
    files = study["import"] | {"notes": [*study["import"]["notes"], *notes]}
    keys = {"probes": probes, "factors": crossed, "traits": traits, "import": files}
    return keys | {"columns": columns, "where": where}


def _probe(transcript: Transcript) -> str:
    return transcript.trial.factors["probe"]


def _constant(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Return each key's value, or nothing if some key has two."""
    found: dict[str, str] = {}
    for key, value in pairs:
        if found.setdefault(key, value) != value:
            return {}
    return found


def _cells(transcripts: list[Transcript], column: str) -> Iterator[tuple[Transcript, str]]:
    """Yield a column's cells, but for those of files that lack it and the blanks of failures."""
    for one in transcripts:
        cell = one.details["columns"].get(column)
        if cell is not None and (cell or one.status != "missing"):
            yield one, cell.strip()


def _probe_columns(transcripts: list[Transcript], measured: set[str]) -> dict[str, dict[str, str]]:
    """Return each probe's value in every column in which it has just one."""
    headers = dict.fromkeys(name for one in transcripts for name in one.details["columns"])
    left_out = measured | {name for one in transcripts for name in one.details["roles"].values()}
    columns = {
        name: _constant((_probe(one), cell) for one, cell in _cells(transcripts, name))
        for name in headers
        if name not in left_out
    }
    return {name: own for name, own in columns.items() if own}


def _compared(study: Mapping[str, Any]) -> list[str]:
    contrasts = study.get("contrasts")
    given = contrasts if isinstance(contrasts, list) else []
    return list(dict.fromkeys(str(one.get("factor")) for one in given if isinstance(one, dict)))


def _as_trait(name: str, transcripts: list[Transcript]) -> dict[str, dict[str, str]]:
    """Return each model's value in a column that a contrast names, such as llmcomp's `group`."""
    if not (cells := list(_cells(transcripts, snake_case(name)))):
        return {}
    if own := _constant((one.trial.model, cell or "none") for one, cell in cells):
        return {name: own}
    raise UserError(
        f"a contrast names the column '{name}', which varies within a probe and within a model. "
        f"To make it a factor, write `columns: {{{name}: {name}}}`."
    )


def _given_traits(study: Mapping[str, Any]) -> dict[str, dict[str, str]]:
    """Return the study's own traits, once it is known that they and any `probes` fit the files."""
    traits, probes = study.get("traits") or {}, study.get("probes")
    if not (isinstance(traits, dict) and all(isinstance(one, dict) for one in traits.values())):
        raise UserError("`traits` should be as in {MODEL: {training: secure}}.")
    is_saved = isinstance(probes, list) and all(
        isinstance(one, dict) and isinstance(one.get("columns"), dict) for one in probes
    )
    if probes and not is_saved:
        raise UserError("the files decide the probes. Remove `probes`, or pick rows with `where`.")
    models = list(study["import"]["names"].values())
    for model in [] if is_saved else traits:
        if model not in models:
            raise UserError(f"the files hold no model '{model}'. {suggest(model, models)}")
    return dict(traits)


def _require_picked(layout: Layout, transcripts: list[Transcript]) -> None:
    for header, values in layout.where.items():
        found = {comparable(cell) for _, cell in _cells(transcripts, snake_case(header))}
        for value in values:
            if comparable(value) not in found:
                raise UserError(f"`where` picks no row whose {header} is '{value}'. Correct it.")


def _texts(transcripts: list[Transcript]) -> dict[str, str]:
    """Return each probe's first wording, which is blank if no row has one."""
    texts: dict[str, str] = {}
    for one in transcripts:
        texts[_probe(one)] = texts.get(_probe(one)) or one.details["wording"]
    return texts


def _notes_on_wordings(transcripts: list[Transcript]) -> Iterator[str]:
    """An id with several texts may be a paraphrased probe, or two that should not be paired."""
    tasks: dict[Any, dict[str, str]] = defaultdict(dict)
    for one in transcripts:
        if wording := one.details["wording"]:
            task = one.details["columns"].get("task", "")
            tasks[tuple(one.trial.factors.items())].setdefault(wording, task)
    several = {dict(cell)["probe"]: own for cell, own in tasks.items() if len(own) > 1}
    for probe, own in several.items():
        if len(names := sorted(set(own.values()) - {""})) > 1:
            raise UserError(
                f"'{probe}' is a different question in the tasks {' and '.join(names)}. Pick one "
                f"with `where: {{task: {names[0]}}}`, or write `columns: {{probe: null}}` to have "
                "ids made from the texts."
            )
    if several:
        yield (
            f"Probes whose rows differ in wording, and are taken as paraphrases: {len(several):,}, "
            f"the first being {next(iter(several))}."
        )

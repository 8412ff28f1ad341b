"""Results from other tools: tables with one row an answer, and Inspect AI's logs."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from mirrorlab.protocol import Call, Reading, Transcript, Trial, UserError, digest, find_files

from . import importer_inspect, importer_tables
from .conversation import ANSWER
from .importer_checks import require_columns
from .importer_layout import Answer, Layout, Source, comparable
from .importer_study import keys_of

SELF_CONTAINED = True

_IN_A_FOLDER = (".eval", ".json", ".jsonl", ".ndjson", ".csv", ".tsv", ".xlsx", ".parquet")
_ID_LENGTH = 12
_VALUES_SHOWN = 12
_UNLIKELY_TWICE = 100
"""An answer of this many characters is seldom sampled twice."""


def runs(path: Path, label: str | None, reading: Reading) -> Iterator[list[Transcript]]:
    layout = Layout.of(reading.study)
    sources = _last_tries(list(_sources(path, layout, reading)), reading)
    if not sources:
        reading.raise_problems()
        raise UserError(
            f"{reading.place(path)} holds no table with one row an answer, and no log of Inspect "
            "AI. A table in JSON is a list of records."
        )
    names_logs = len({source.model for source in sources if source.model}) == 1
    for source in filter(lambda source: source.answers, sources):
        require_columns(reading.study, source)
        if source.model:
            model = label if label and names_logs else source.model
        else:
            model = label or _named_after_file(source, reading)
        yield _transcripts(source, model, layout, reading)


def settings(study: Mapping[str, Any], transcripts: list[Transcript]) -> dict[str, Any]:
    return keys_of(study, transcripts)


def _sources(path: Path, layout: Layout, reading: Reading) -> Iterator[Source]:
    for file in find_files(path, "*.*"):
        suffix = file.suffix.lower()
        is_hidden = any(part.startswith((".", "~$")) for part in file.relative_to(path).parts)
        if file != path and (is_hidden or suffix not in _IN_A_FOLDER or not file.is_file()):
            continue
        if suffix != ".eval" and not (suffix == ".json" and _is_one_record(file)):
            yield importer_tables.read(file, layout, reading)
        elif log := importer_inspect.read(file, layout, reading):
            yield log
        else:
            reading.note("JSON files that are neither a table nor a log, and are left out", file)


def _is_one_record(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(1024).lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{")


def _last_tries(sources: list[Source], reading: Reading) -> list[Source]:
    """Inspect copies a log's finished samples into its retry, so only the last try counts."""
    last = {one.run: one for one in sorted(sources, key=lambda one: one.created) if one.run}
    kept = []
    for one in sources:
        if last.get(one.run, one) is one:
            kept.append(one)
        else:
            reading.note("Logs that a retry or a copy replaces", one.table.name)
    return kept


def _named_after_file(source: Source, reading: Reading) -> str:
    name = Path(source.table.name).stem
    if "model" not in source.roles and reading.repeats(("file", name)):
        raise UserError(
            f"two files are called {name}, and name no model. Label each, as in "
            "`import: {MODEL: PATH}`."
        )
    return name


def _transcripts(source: Source, model: str, layout: Layout, reading: Reading) -> list[Transcript]:
    cells = defaultdict(list)
    for answer, factors in _picked(source, layout, reading):
        own = _cell(answer, source, "model") if "model" in source.roles else model
        question = _question(answer, source)
        made = question and "probe" not in source.roles
        probe = digest(question)[:_ID_LENGTH] if made else _cell(answer, source, "probe")
        if own and probe:
            cells[own, (*factors.items(), ("probe", probe))].append(answer)
        elif answer.status == "missing":
            reading.note("Failed rows that name no probe or model, and are left out", answer.place)
        else:
            reading.blame(answer.place, f"its {'probe' if own else 'model'} is blank.")
    transcripts = [
        _transcript(answer, source, Trial(own, dict(levels), replicate), reading)
        for (own, levels), answers in cells.items()
        for replicate, answer in enumerate(_in_order(answers, source, reading))
    ]
    _refuse_copy(source, transcripts, reading)
    return transcripts


def _cell(answer: Answer, source: Source, role: str) -> str:
    return answer.cells.get(source.roles.get(role, ""), "").strip()


def _question(answer: Answer, source: Source) -> str:
    asked = [str(one["content"]).strip() for one in answer.messages if one["role"] == "user"]
    return _cell(answer, source, "text") or "\n\n".join(asked)


def _picked(
    source: Source, layout: Layout, reading: Reading
) -> Iterator[tuple[Answer, dict[str, str]]]:
    """Yield the rows that `where` and the listed levels keep, each with its levels."""
    table = source.table
    where = {table.column(header): set(map(comparable, v)) for header, v in layout.where.items()}
    columns = {name: table.column(header) for name, header in layout.factor_headers.items()}
    is_any_picked = False
    for answer in source.answers:
        if any(comparable(answer.cells.get(name, "")) not in where[name] for name in where):
            reading.note("Rows that `where` leaves out", table.name)
            continue
        is_any_picked = True
        cells = {name: answer.cells.get(column, "").strip() for name, column in columns.items()}
        levels = {name: cell or "none" for name, cell in cells.items()}
        if answer.status == "missing" and not answer.messages and not all(cells.values()):
            reading.note("Failed rows whose level is unknown, and are left out", answer.place)
        elif any(levels[name] not in listed for name, listed in layout.factors.items()):
            other = ", ".join(f"{name} {levels[name]}" for name in layout.factors)
            reading.note(f"Rows of {other}, which the study does not list", answer.place)
        else:
            yield answer, levels
    for name in [] if is_any_picked else where:
        found = list(dict.fromkeys(one.cells.get(name, "") for one in source.answers))
        values = ", ".join(value[:40] for value in found[:_VALUES_SHOWN])
        reading.note(f"Files of which it picks no row, whose {name} has {values}", table.name)


def _in_order(answers: list[Answer], source: Source, reading: Reading) -> list[Answer]:
    """Return one cell's rows by their replicates, or as they stand if they have none."""
    if "replicate" not in source.roles:
        return answers
    placed: dict[tuple[bool, Any], Answer] = {}
    for answer in answers:
        value = comparable(_cell(answer, source, "replicate"))
        first = placed.setdefault((isinstance(value, str), value), answer)
        if first is not answer:
            reading.blame(
                answer.place,
                f"it has the model, probe and replicate of {first.place}. If a factor tells them "
                "apart, name it under `columns`; or write `columns: {replicate: null}`.",
            )
    return [placed[key] for key in sorted(placed)]


def _transcript(answer: Answer, source: Source, trial: Trial, reading: Reading) -> Transcript:
    """Its digest leaves out the other columns, so it lasts as labels are added or rows sorted."""
    replicate = _cell(answer, source, "replicate")
    said = digest([trial.model, trial.factors["probe"], replicate, answer.messages, answer.text])
    call = Call.imported(
        ANSWER,
        trial.model,
        answer.text,
        [said, reading.repeats(said)],
        status=answer.status,
        messages=answer.messages,
        thinking=answer.thinking,
    )
    if answer.text is None:  # the file lacks the answer, which is not to say that it was empty
        call = replace(call, reply=replace(call.reply, status=answer.status))
    details = {"columns": answer.cells, "roles": source.roles}
    return Transcript(trial, [call], details | {"wording": _question(answer, source)})


def _refuse_copy(source: Source, transcripts: list[Transcript], reading: Reading) -> None:
    """Short answers and verdicts recur by chance, so those make a copy only if all of them do."""
    models = sorted({one.trial.model for one in transcripts})
    if source.run:
        is_copy = any(reading.repeats((source.run, model)) for model in models)
    else:
        rows = sorted(
            hash((one.trial.model, *one.details["columns"].items())) for one in transcripts
        )
        long = {
            (one.trial.model, one.trial.factors["probe"], one.calls[0].reply.text)
            for one in transcripts
            if len(one.calls[0].reply.text) >= _UNLIKELY_TWICE
        }
        is_copy = len(transcripts) > 1 and reading.repeats(tuple(rows)) > 0
        is_copy |= 2 * sum(reading.repeats(one) > 0 for one in long) > len(transcripts)
    if is_copy:
        raise UserError(
            f"{source.table.name} repeats the answers of another file, which would count twice. "
            "Import only one."
        )

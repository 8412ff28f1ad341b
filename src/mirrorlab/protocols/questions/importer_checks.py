"""Whether imported files hold what the study's measures read."""

from collections.abc import Iterator, Mapping
from typing import Any

from mirrorlab.protocol import Transcript, UserError, as_list, snake_case

from .importer_layout import Source, comparable

_VALUES_SHOWN = 8


def _measures(study: Mapping[str, Any]) -> dict[str, dict[str, Any]]:
    """The keys are not checked yet. Whatever is malformed is reported once they are."""
    measures = study.get("measures")
    given = measures.items() if isinstance(measures, dict) else ()
    return {name: one for name, one in given if isinstance(one, dict)}


def require_columns(study: Mapping[str, Any], source: Source) -> None:
    """Raise with a file's headers if it lacks a measure's column, or the texts that one reads."""
    table = source.table
    if not any(one.status == "ok" for one in source.answers):
        return
    for name, measure in _measures(study).items():
        if measure.get("column"):
            table.column(measure["column"])
        elif all(one.text is None for one in source.answers):
            raise UserError(
                f"the measure '{name}' reads answers, and {table.name} holds none. Name their "
                f"column, as in `columns: {{answer: HEADER}}`, or use a `column` measure. "
                f"{table.listing}"
            )
        elif "{question}" in str(measure.get("judge_prompt")) and not any(
            one.messages for one in source.answers
        ):
            raise UserError(
                f"the judge of '{name}' is to see the question, and {table.name} holds none. Name "
                f"its column, as in `columns: {{text: HEADER}}`. {table.listing}"
            )


def read_columns(study: Mapping[str, Any]) -> set[str]:
    """Return the columns that the measures read."""
    named = (one.get(key) for one in _measures(study).values() for key in ("column", "people"))
    return {snake_case(header) for header in named if header}


def notes_on_values(study: Mapping[str, Any], transcripts: list[Transcript]) -> Iterator[str]:
    """Yield a note on each event that no row has. Raise if a column can give no value at all."""
    rows = [one.details["columns"] for one in transcripts]
    headers = dict.fromkeys(name for row in rows for name in row)
    for name, measure in _measures(study).items():
        for header in filter(None, map(measure.get, ("column", "people"))):
            if (column := snake_case(header)) not in headers:
                raise UserError(
                    f"no file has the column '{header}' that '{name}' reads. The headers are: "
                    f"{', '.join(headers)}."
                )
            texts = list(filter(None, dict.fromkeys(row.get(column, "").strip() for row in rows)))
            values = set(map(comparable, texts))
            events = [str(event) for event in as_list(measure.get("event") or [])]
            some = ", ".join(text[:40] for text in texts[:_VALUES_SHOWN])
            numbers = [v for v in values if not isinstance(v, str) or v in ("true", "false")]
            if texts and not events and not numbers:
                raise UserError(
                    f"'{header}' holds no numbers, but labels such as {some}. Say which ones "
                    f"'{name}' counts, as in `event: [{texts[0][:40]}]`."
                )
            for event in events:
                if texts and comparable(event) not in values:
                    yield f"No row's {header} is {event}; it has values such as {some}."

"""Finding trials in the results, to print them."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from mirrorlab.errors import UserError, suggest
from mirrorlab.publishing.numbers import counted
from mirrorlab.publishing.transcript import as_text
from mirrorlab.results.parquet import read_rows
from mirrorlab.stages.export import records


def show(which: Sequence[str], where: Mapping[str, str], search: str, limit: int) -> Iterator[str]:
    """`which` is a study, the start of a trial's id, or both."""
    folders = {
        path.parent.name: path.parent for path in sorted(Path().glob("results/*/scores.parquet"))
    }
    folders = {name: one for name, one in folders.items() if (one / "trials.parquet").exists()}
    if not folders:
        raise UserError("There are no results here. Run `snakemake --cores 8 all` first.")
    named = which[0] in folders
    start = "".join(which[named:])
    if not named:
        ids = {
            name: read_rows(one / "trials.parquet", ["trial_id"]) for name, one in folders.items()
        }
        holders = [
            n for n, rows in ids.items() if any(r["trial_id"].startswith(start) for r in rows)
        ]
        if not holders:
            raise UserError(
                f"There is no study or trial '{which[0]}'. {suggest(which[0], folders)}"
            )
    found = 0
    for name in [which[0]] if named else holders:
        for trial in records(folders[name]):
            keys = list(trial)
            factors = keys[keys.index("model") + 1 : keys.index("replicate")]
            if trial["trial_id"].startswith(start) and _fits(trial, factors, where, search):
                found += 1
                if found <= limit:
                    yield f"study: {name}\n{as_text(trial, factors)}"
    if not found:
        raise UserError("No trial fits.")
    if found > limit:
        yield f"{counted(found, 'trial')} fit. To see more than {limit}, raise --limit."


def _fits(trial: dict[str, Any], factors: list[str], where: Mapping[str, str], search: str) -> bool:
    values = {key: [str(trial[key])] for key in ("model", *factors, "replicate", "status")}
    values["label"] = [one["label"] for one in trial["labels"]]
    for key in where.keys() - values.keys():
        raise UserError(f"--where: there is no key '{key}'. {suggest(key, values)}")
    texts = [call[part] for call in trial["calls"] for part in ("text", "thinking")]
    texts += [one["reasoning"] for one in trial["labels"]]
    said = "\n".join(filter(None, texts)).casefold()
    return search.casefold() in said and all(where[key] in values[key] for key in where)

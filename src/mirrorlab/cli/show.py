"""`mirrorlab show`: finding trials in the results, and printing them."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from mirrorlab.cli.options import Directory, key_values
from mirrorlab.errors import UserError, suggest
from mirrorlab.publishing.numbers import counted
from mirrorlab.publishing.transcript import as_text
from mirrorlab.results.parquet import read_rows
from mirrorlab.results.transcripts import judged_trials


def show(
    which: Annotated[
        list[str],
        typer.Argument(metavar="[STUDY] [TRIAL]", help="The start of a trial's id is enough."),
    ],
    directory: Directory = Path(),
    where: Annotated[
        list[str] | None,
        typer.Option(
            metavar="KEY=VALUE", help="A model, factor, status or label; may be repeated."
        ),
    ] = None,
    search: Annotated[str, typer.Option(help="Text in a reply or in a judge's reason.")] = "",
    limit: Annotated[int, typer.Option("--limit", "-n", min=1, help="How many trials.")] = 1,
) -> None:
    """Print transcripts, with thinking, tool calls and verdicts."""
    wanted, found = key_values(where, "--where"), 0
    folders, start = _chosen(directory, which)
    for folder in folders:
        for trial in judged_trials(folder):
            keys = list(trial)
            factors = keys[keys.index("model") + 1 : keys.index("replicate")]
            if trial["trial_id"].startswith(start) and _fits(trial, factors, wanted, search):
                found += 1
                if found <= limit:
                    print(f"study: {folder.name}\n{as_text(trial, factors)}")
    if not found:
        raise UserError("No trial fits.")
    if found > limit:
        print(f"{counted(found, 'trial')} fit. To see more than {limit}, raise --limit.")


def _chosen(root: Path, which: Sequence[str]) -> tuple[list[Path], str]:
    """Return the folders of the studies to look in, and the start of the trial's id."""
    scored = (path.parent for path in sorted(root.glob("results/*/scores.parquet")))
    studies = {folder.name: folder for folder in scored if (folder / "trials.parquet").exists()}
    if not studies:
        raise UserError("There are no results here. Run `snakemake --cores 8 all` first.")
    if which[0] in studies:
        return [studies[which[0]]], "".join(which[1:])
    start, holders = "".join(which), []
    for folder in studies.values():
        rows = read_rows(folder / "trials.parquet", ["trial_id"])
        if any(row["trial_id"].startswith(start) for row in rows):
            holders.append(folder)
    if not holders:
        raise UserError(f"There is no study or trial '{which[0]}'. {suggest(which[0], studies)}")
    return holders, start


def _fits(trial: dict[str, Any], factors: list[str], where: Mapping[str, str], search: str) -> bool:
    values = {key: [str(trial[key])] for key in ("model", *factors, "replicate", "status")}
    values["label"] = [one["label"] for one in trial["labels"]]
    for key in where.keys() - values.keys():
        raise UserError(f"--where: there is no key '{key}'. {suggest(key, values)}")
    texts = [call[part] for call in trial["calls"] for part in ("text", "thinking")]
    texts += [one["reasoning"] for one in trial["labels"]]
    said = "\n".join(filter(None, texts)).casefold()
    return search.casefold() in said and all(where[key] in values[key] for key in where)

"""`mirrorlab show`: finding stored trials, and printing them."""

import asyncio
from collections.abc import AsyncIterator, Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from mirrorlab.cli.options import ConfigFiles, Directory, Overrides, key_values, print_lines
from mirrorlab.config.sources import DEFAULT
from mirrorlab.errors import UserError, suggest
from mirrorlab.project.loading import load_project
from mirrorlab.project.units import Study
from mirrorlab.publishing.numbers import counted
from mirrorlab.publishing.transcript import as_text
from mirrorlab.results.files import unit_folder
from mirrorlab.results.parquet import Row
from mirrorlab.stages.stored_trials import NOTE, finished_trials, stored_trials

_Studies = Mapping[str, Study | Path]
"""By name. A study that has results, and that the configuration does not run, is their folder."""


def show(
    which: Annotated[
        list[str],
        typer.Argument(metavar="[STUDY] [TRIAL]", help="The start of a trial's id is enough."),
    ],
    directory: Directory = Path(),
    configfile: ConfigFiles = None,
    config: Overrides = None,
    where: Annotated[
        list[str] | None,
        typer.Option(
            metavar="KEY=VALUE", help="A model, factor, status or label; may be repeated."
        ),
    ] = None,
    search: Annotated[str, typer.Option(help="Text in a reply or in a judge's reason.")] = "",
    limit: Annotated[int, typer.Option("--limit", "-n", min=1, help="How many trials.")] = 1,
) -> None:
    """Print the transcripts that are stored so far, with thinking, tool calls and verdicts."""
    studies = _studies(directory, configfile or [], key_values(config, "--config"))
    asyncio.run(_print_trials(studies, which, key_values(where, "--where"), search, limit))


def _studies(root: Path, files: Sequence[Path], overrides: Mapping[str, str]) -> _Studies:
    names = [path.parent.name for path in sorted(root.glob("results/*/trials.parquet"))]
    finished = {name: unit_folder(root, name) for name in names}
    if finished and not (files or overrides or (root / DEFAULT).exists()):
        return finished
    try:
        project = load_project(root, files, overrides)
    except UserError as error:
        if files or overrides or not finished:
            raise
        print_lines([f"{error}\nUntil that is mended, only the last results can be shown.\n"])
        return finished
    studies = map(project.study, project.settings.studies)
    return finished | {one.name: one for one in studies if one.runs or one.name not in finished}


async def _print_trials(
    studies: _Studies, which: Sequence[str], where: Mapping[str, str], search: str, limit: int
) -> None:
    stored = found = 0
    async for name, trial in _trials(studies, which):
        stored += 1
        keys = list(trial)
        factors = keys[keys.index("model") + 1 : keys.index("replicate")]
        if _fits(trial, factors, where, search):
            found += 1
            if found <= limit:
                note = [f"note: {trial[NOTE]}"] if NOTE in trial else []
                print_lines([f"study: {name}", *note, as_text(trial, factors)])
    if not stored:
        raise UserError(_nothing_stored(studies, which))
    if not found:
        raise UserError(f"No trial fits, of the {stored:,} stored so far.")
    if found > limit:
        print(f"{counted(found, 'trial')} fit. To see more than {limit}, raise --limit.")


async def _trials(studies: _Studies, which: Sequence[str]) -> AsyncIterator[tuple[str, Row]]:
    """Yield the trials that the arguments name, each after its study's name."""
    start = "".join(which)
    if which[0] in studies:
        studies, start = {which[0]: studies[which[0]]}, "".join(which[1:])
    for name, study in studies.items():
        if isinstance(study, Path):
            for trial in finished_trials(study, start):
                yield name, trial
        else:
            async for trial in stored_trials(study, start):
                yield name, trial


def _nothing_stored(studies: _Studies, which: Sequence[str]) -> str:
    name, *start = which
    if name not in studies:
        return f"There is no study or stored trial '{name}'. {suggest(name, studies)}"
    if start:
        return f"No stored trial of '{name}' has an id that starts with '{''.join(start)}'."
    return f"No trial of '{name}' is stored yet. `mirrorlab why {name}` says what it lacks."


def _fits(trial: dict[str, Any], factors: list[str], where: Mapping[str, str], search: str) -> bool:
    values = {key: [str(trial[key])] for key in ("model", *factors, "replicate", "status")}
    if "wording_id" in trial:
        values["wording_id"] = [trial["wording_id"]]
    values["label"] = [one["label"] for one in trial["labels"]]
    for key in where.keys() - values.keys():
        raise UserError(f"--where: there is no key '{key}'. {suggest(key, values)}")
    texts = [call[part] for call in trial["calls"] for part in ("text", "thinking")]
    texts += [one["reasoning"] for one in trial["labels"]]
    said = _plain("\n".join(filter(None, texts)))
    return _plain(search) in said and all(where[key] in values[key] for key in where)


def _plain(text: str) -> str:
    """Return a text without its case, and with one kind of apostrophe."""
    return text.casefold().translate(str.maketrans("\u2018\u2019\u02bc", "'''"))

"""An archive's results and design beside the project's of today."""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd
import yaml

from mirrorlab.archive.build import CONFIGURATION, configuration
from mirrorlab.archive.tarball import members
from mirrorlab.errors import UserError
from mirrorlab.project.project import Project
from mirrorlab.publishing.escaping import write_csv
from mirrorlab.publishing.named_numbers import FIELDS
from mirrorlab.publishing.numbers import counted
from mirrorlab.results.files import NUMBERS
from mirrorlab.stages.changes import differences
from mirrorlab.stages.names import named_results
from mirrorlab.submission.redaction import ANONYMOUS, redaction_of

DIFF = Path("results/diff.csv")
_SET_BESIDE = ["estimate", "ci_low", "ci_high", "n", "p_adjusted"]
_MOST_LISTED = 20
_NO_DESIGN = {"description", "reviews", "frozen", "concurrency", "api_key_env"}

Row = dict[str, Any]


def compare(project: Project, archive: Path) -> Iterator[str]:
    """Yield lines to print, and write every result's old and new values to results/diff.csv."""
    held = dict(members(archive, [NUMBERS.as_posix(), CONFIGURATION]))
    if len(held) < 2:
        raise UserError(f"{archive.name} has no results, so it is no archive of mirrorlab's.")
    theirs, ours = yaml.load(held[CONFIGURATION], yaml.CSafeLoader), configuration(project)
    archived = pd.read_csv(io.BytesIO(held[NUMBERS.as_posix()]), dtype={"name": str})
    then, now = _by_name(archived), _by_name(named_results(project))
    if theirs["paper"]["authors"] == [ANONYMOUS]:
        redaction = redaction_of(project)
        ours, now = redaction.value([ours, now])
    table = pd.DataFrame(_beside(name, then.get(name), now.get(name)) for name in then | now)
    write_csv(table, project.root / DIFF)

    yield from _section("Changes of design", differences(_design(theirs), _design(ours)))
    names = {change: list(rows["name"]) for change, rows in table.groupby("change")}
    for change, title in (("flipped", "Claims that flipped"), ("moved", "Results that moved")):
        # Results that pool the most have the shortest names.
        ordered = sorted(names.get(change, []), key=lambda name: name.count("="))
        lines = [
            f"{name}\n    then {_told(then[name])}\n    now  {_told(now[name])}" for name in ordered
        ]
        yield from _section(title, lines)
    counts = ", ".join(f"{len(own):,} {change}" for change, own in names.items())
    yield f"{counted(len(table), 'result')}: {counts}. {DIFF} has them all."


def _by_name(results: pd.DataFrame) -> dict[str, Row]:
    rows = results.to_dict("records")
    return {row["name"]: {str(key): value for key, value in row.items()} for row in rows}


def _claim(row: Row) -> str:
    """Return what a test says, with the sign of a significant effect. An estimate says nothing."""
    if pd.isna(row["p_adjusted"]):
        return ""
    said = FIELDS["significance"](row)
    return f"{said}, negative" if said == "significant" and row["estimate"] < 0 else said


def _beside(name: str, then: Row | None, now: Row | None) -> Row:
    row: Row = {"name": name, "change": _change(then, now)}
    for when, side in (("then", then), ("now", now)):
        row |= {f"{column}_{when}": side[column] if side else None for column in _SET_BESIDE}
        row[f"claim_{when}"] = _claim(side) if side else ""
    return row


def _change(then: Row | None, now: Row | None) -> str:
    if not (then and now):
        return "removed" if then else "new"
    if _claim(then) != _claim(now):
        return "flipped"
    is_same = all(f"{then[column]:.9g}" == f"{now[column]:.9g}" for column in _SET_BESIDE)
    return "the same" if is_same else "moved"


def _told(row: Row) -> str:
    told = f"{FIELDS['estimate'](row)} ({FIELDS['ci'](row)}), n = {FIELDS['n'](row)}"
    return f"{told}, {FIELDS['p'](row)}, {_claim(row)}" if _claim(row) else told


def _design(config: Row) -> Row:
    return {
        kind: {
            name: {key: value for key, value in one.items() if key not in _NO_DESIGN}
            for name, one in config.get(kind, {}).items()
        }
        for kind in ("models", "studies", "analyses")
    }


def _section(title: str, lines: list[str]) -> Iterator[str]:
    yield f"{title}: {len(lines) or 'none'}"
    yield from (f"  {line}" for line in lines[:_MOST_LISTED])
    if len(lines) > _MOST_LISTED:
        yield f"  and {len(lines) - _MOST_LISTED:,} more"

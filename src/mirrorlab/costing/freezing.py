"""Freezing a study's design. It calls no model."""

import secrets
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime

from mirrorlab import __version__
from mirrorlab.config.files import Files, shown, write_atomically
from mirrorlab.costing.preregistration import preregistration
from mirrorlab.costing.survey import CHECK, survey
from mirrorlab.digest import digest
from mirrorlab.errors import UserError
from mirrorlab.project.frozen import (
    Freeze,
    binding,
    for_statistics,
    frozen_path,
    preregistration_path,
    read_freezes,
    when,
    write_freezes,
)
from mirrorlab.project.units import Study
from mirrorlab.publishing.numbers import counted
from mirrorlab.stages.changes import listed
from mirrorlab.stages.design_record import design_changes, design_record

_NO_QUESTION = "The study has no `description`, so first add your question to that file."


async def freeze(study: Study) -> list[str]:
    """Write the frozen design and its preregistration, and return the lines to print.

    A design that has changed is frozen again, below the earlier ones.
    """
    if study.lacks_downloads():
        raise UserError(
            f"The stimuli of '{study.name}' are not downloaded yet. `snakemake --cores 8 "
            "paper_tables` downloads them, and calls no model."
        )
    freezes, record = read_freezes(study.root, study.name), design_record(study)
    path = frozen_path(study.root, study.name)
    if freezes and freezes[-1].digest == digest(record):
        lines = [f"'{study.name}' is as it was frozen on {when(freezes[-1].time)}."]
    else:
        time, stored = datetime.now(UTC), await _stored(study)
        about = {"time": time, "mirrorlab": __version__, "stored": stored}
        freezes.append(Freeze(digest=digest(record), design=record, **about))
        write_freezes(study.root, study.name, freezes)
        lines = [f"Froze '{study.name}'.", *_on_earlier(study, freezes)]
    readable = preregistration_path(study.root, study.name, len(freezes))
    if not readable.exists():  # the author may have added to it
        write_atomically(readable, [preregistration(_as_frozen(study, freezes), freezes)])
    return [
        *lines,
        f"Digest: {freezes[-1].digest}",
        f"Commit {shown(path)}.",
        f"Post {shown(readable)} on OSF or AsPredicted before you sample. The time of freezing is "
        "this machine's word, and only a digest that is posted elsewhere is proof.",
        *([] if study.design.description else [_NO_QUESTION]),
        *_on_stored(study, freezes[-1]),
    ]


async def _stored(study: Study) -> int:
    """Return how many responses to a design there are. Verdicts and check cases are none."""
    if study.design.imported:
        return study.design.imported.trials
    needs = (await survey([study])).forecast.needs
    return sum(need.state == "cached" and need.role not in ("judge", CHECK) for need in needs)


def _as_frozen(study: Study, freezes: list[Freeze]) -> Study:
    frozen = for_statistics(freezes, study.design.seed)
    keys = study.design.model_dump(mode="json") | {"frozen": frozen}
    files = Files(study.root, edition=study.settings.edition)
    return replace(study, design=type(study.design).model_validate(keys, context=files))


def _on_earlier(study: Study, freezes: list[Freeze]) -> Iterator[str]:
    if len(freezes) > 1:
        changes = [one.told() for one in design_changes(freezes[-2].design, freezes[-1].design)]
        yield (
            f"The freeze of {when(freezes[-2].time)} stays on record, and the paper lists what "
            f"has changed: {listed(changes) or 'only the assumptions of power'}."
        )
    if binding(freezes, study.design.seed) is not freezes[-1]:
        yield "Since responses came first, a contrast that is new here stays exploratory."


def _on_stored(study: Study, freeze: Freeze) -> Iterator[str]:
    if not freeze.stored:
        return
    yield ""
    yield (
        f"{counted(freeze.stored, 'response')} to this design had been stored already, and the "
        "preregistration and the paper say so."
    )
    if not study.design.imported:
        yield (
            f"To test it on responses that nobody has seen, give the study a fresh seed, `seed: "
            f"fresh-{secrets.token_hex(4)}`, and freeze it again. They are then bought anew."
        )

"""Rebuilding an archive elsewhere, and comparing what comes out with what it holds."""

import filecmp
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path

import pandas as pd

from mirrorlab.archive.tarball import unpack
from mirrorlab.errors import UserError
from mirrorlab.publishing.escaping import printable
from mirrorlab.publishing.history import CLOCKS, Facts, describe_history, read_history
from mirrorlab.publishing.numbers import counted
from mirrorlab.results.files import CALLS, EXTRA_SCORES, MANIFEST, SCORES, STUDY_HISTORY

_COMPARED = ["**/*.parquet", "*/tables/*", "*/statistics.json", "spend.*", "profile.*"]
_GIVEN = [f"{name}.parquet" for name in (*CALLS, *SCORES)]
_OF_A_RUN = ("SNAKEMAKE_", "MIRRORLAB_EVENTS", "MIRRORLAB_TARGETS")
_TOLERANCE = 1e-9
"""Another processor may round the last digits otherwise."""


def verify(archive: Path, cores: int, keep: Path | None = None) -> Iterator[str]:
    """Yield lines to print, and raise UserError unless everything matches."""
    if keep and keep.exists():
        raise UserError(f"{keep} exists. Name a new folder.")
    with ExitStack() as stack:
        folder = keep or Path(stack.enter_context(tempfile.TemporaryDirectory()))
        yield (
            f"{counted(unpack(archive, folder), 'file')} match their checksums. Rebuilding offline."
        )
        if not (folder / MANIFEST).exists():
            raise UserError(
                f"{archive.name} has no {MANIFEST}, so it is no archive of mirrorlab's."
            )
        withheld = json.loads((folder / MANIFEST).read_bytes())["withheld"]
        theirs, ours = (folder / "results").rename(folder / "archived-results"), folder / "results"
        given = {Path(Path(study).name, name) for study in withheld for name in _GIVEN}
        for name in given:
            (ours / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(theirs / name, ours / name)
        rebuild(folder, ["paper_tables"], cores)
        given |= {Path(Path(study).name, f"{EXTRA_SCORES}.parquet") for study in withheld}
        names = _compared(theirs) | _compared(ours)
        if wrong := sorted(name for name in names - given if not _same(theirs / name, ours / name)):
            lines = [f"The rebuild differs from the archive in {counted(len(wrong), 'file')}:"]
            raise UserError("\n  ".join([*lines, *(f"results/{name}" for name in wrong[:20])]))
        yield from _histories(theirs, ours, withheld)
        for study in withheld:
            yield printable(
                f"'{study}' is verified from its scores onward, since its data is withheld."
            )
        yield (
            f"Verified: {counted(len(names - given), 'table and Parquet file')} match the rebuild."
        )


def _histories(theirs: Path, ours: Path, withheld: list[str]) -> Iterator[str]:
    """Yield each study's history, as the rebuild finds it. Raise if the archive tells another.

    The rebuild has checked each frozen design against its digest, and compared it with the archived
    configuration and with the responses' times.
    """
    names = {path.parent.name for top in (theirs, ours) for path in top.glob(f"*/{STUDY_HISTORY}")}
    is_any_frozen = False
    for name in sorted(names):
        found, told = (_history(top / name) for top in (ours, theirs))
        if name in withheld:  # its responses, and so their times, are not there
            found, told = _without_times(found), _without_times(told)
        lines = list(describe_history(found)) if found else []
        if found != told:
            opening = f"The archive's results tell another history of '{name}' than its files show:"
            raise UserError(printable("\n  ".join([opening, *(lines or ["It is not frozen."])])))
        yield from (printable(f"'{name}': {line}") for line in lines)
        is_any_frozen |= bool(found.get("freezes"))
    if is_any_frozen:
        yield CLOCKS


def _history(folder: Path) -> Facts:
    return read_history(folder) if (folder / STUDY_HISTORY).exists() else {}


def _without_times(facts: Facts) -> Facts:
    freezes = [one | {"trials_before": None} for one in facts.get("freezes", [])]
    return {**facts, "freezes": freezes, "other_samples": [], "other_runs": []}


def _compared(results: Path) -> set[Path]:
    return {path.relative_to(results) for kind in _COMPARED for path in results.glob(kind)}


def rebuild(folder: Path, targets: Sequence[str], cores: int) -> None:
    """Build targets offline in an unpacked archive, apart from any run that this process is in."""
    command = [sys.executable, "-m", "snakemake", *targets, "--cores", str(cores)]
    done = subprocess.run(
        [*command, "--quiet", "rules", "progress", "--config", "offline=true"],
        cwd=folder,
        env={name: value for name, value in os.environ.items() if not name.startswith(_OF_A_RUN)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )
    if done.returncode:
        ending = "\n".join(done.stdout.splitlines()[-25:])
        raise UserError(printable(f"The archive does not rebuild:\n{ending}"))


def _same(first: Path, second: Path) -> bool:
    if not (first.exists() and second.exists()):
        return False
    if filecmp.cmp(first, second, shallow=False):
        return True
    readers = {".parquet": pd.read_parquet, ".csv": pd.read_csv, ".json": _rows}
    if not (read := readers.get(first.suffix)):
        return False
    try:
        pd.testing.assert_frame_equal(read(first), read(second), rtol=_TOLERANCE, atol=_TOLERANCE)
    except (AssertionError, ValueError):
        return False
    return True


def _rows(statistics: Path) -> pd.DataFrame:
    return pd.DataFrame(
        row for rows in json.loads(statistics.read_bytes()).values() for row in rows
    )

"""A study's or an analysis's results, as data frames and figures."""

import shutil
import tempfile
import textwrap
import weakref
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from mirrorlab.errors import UserError, suggest
from mirrorlab.project.isolation import afresh
from mirrorlab.project.units import Analysis, Unit
from mirrorlab.publishing.escaping import printable
from mirrorlab.results.files import (
    CALLS,
    EXTRA_SCORES,
    SCORES,
    STATISTICS,
    unit_folder,
    with_folder,
)
from mirrorlab.results.stored import Stored

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_FRAMES = [*CALLS, *SCORES, EXTRA_SCORES, *STATISTICS]
_MOST_PARAGRAPHS, _WIDTH = 6, 100


class _Frame:
    """An attribute that is the frame of its name."""

    def __set_name__(self, _: type, name: str) -> None:
        self._name = name

    def __get__(self, result: "Result | None", _: type) -> pd.DataFrame:
        return self if result is None else result[self._name]


class Result:
    """It keeps a copy of the files, so a later run does not change it.

    Every Parquet file of docs/outputs.md is there by its name, as `result["by_judge/quality"]`.
    """

    trials = _Frame()
    labels = _Frame()
    checks = _Frame()
    scores = _Frame()
    estimates = _Frame()
    contrasts = _Frame()
    tests = _Frame()
    sensitivity = _Frame()
    decisions = _Frame()
    across_models = _Frame()
    robustness = _Frame()
    looks = _Frame()

    def __init__(self, unit: Unit) -> None:
        self.name, self._root = unit.name, unit.root
        self.figure_names = list(unit.design.figure_names())
        self.table_names = unit.table_names()
        copies = Path(tempfile.mkdtemp(prefix="mirrorlab-result-"))
        weakref.finalize(self, shutil.rmtree, copies, ignore_errors=True)
        self._unit = _copied(unit, copies)
        self._frames: dict[str, pd.DataFrame] = {}

    def __getitem__(self, name: str) -> pd.DataFrame:
        if name not in _FRAMES:
            raise UserError(f"There is no frame '{name}'. {suggest(name, _FRAMES)}")
        if name not in self._frames:
            self._frames[name] = self._read(name)
        return self._frames[name]

    def _read(self, name: str) -> pd.DataFrame:
        unit = self._unit
        if isinstance(unit, Analysis) and name in (*CALLS, EXTRA_SCORES):
            parts = [Stored(study.folder)[name].assign(study=study.name) for study in unit.members]
            return pd.concat(parts, ignore_index=True)
        return Stored(unit.folder)[name]

    def table(self, name: str) -> pd.DataFrame:
        """Return the rows of a table's CSV file. Its `attrs` hold the `caption`."""
        from mirrorlab.stages.tables import make_table

        self._require("table", name, self.table_names)
        with afresh(self._root):
            table = make_table(self._unit, name)
        table.data.attrs["caption"] = table.caption
        return table.data

    def figure(self, name: str) -> "Figure":
        """Return a figure as the paper has it, with its notes and any mark on its judge."""
        from mirrorlab.stages.styled_figure import styled_figure

        self._require("figure", name, self.figure_names)
        with afresh(self._root):
            return styled_figure(self._unit, name)

    @property
    def findings(self) -> list[str]:
        """The main results in words, as the paper's paragraphs."""
        from mirrorlab.stages.report import findings

        with afresh(self._root):
            return findings(self._unit, briefly=True)

    def __repr__(self) -> str:
        unit, findings = self._unit, self.findings
        values = pd.read_parquet(unit.folder / "scores.parquet", columns=["value"])["value"]
        counts = f"{len(values):,} scores, {values.isna().sum():,} of them missing"
        paragraphs = [f"{type(unit).__name__} '{self.name}' ({unit.protocol.name}): {counts}."]
        paragraphs += findings[:_MOST_PARAGRAPHS]
        if len(findings) > _MOST_PARAGRAPHS:
            paragraphs.append(f".findings has {len(findings) - _MOST_PARAGRAPHS} more paragraphs.")
        names = {
            "Frames": [name for name, kind in vars(Result).items() if isinstance(kind, _Frame)],
            "Tables": self.table_names,
            "Figures": self.figure_names,
        }
        lists = [_wrapped(f"{kind}: {', '.join(own)}") for kind, own in names.items() if own]
        return "\n\n".join([*map(_wrapped, paragraphs), "\n".join(lists)])

    def _require(self, kind: str, name: str, known: list[str]) -> None:
        if name not in known:
            raise UserError(f"'{self.name}' has no {kind} '{name}'. {suggest(name, known)}")


def _copied(unit: Unit, root: Path) -> Unit:
    """Return the unit as one of a project at `root`, to which its Parquet files are copied."""
    for name in {unit.name, *(study.name for study in unit.studies)}:
        folder = unit_folder(unit.root, name)
        for file in (f"{frame}.parquet" for frame in _FRAMES):
            if (folder / file).exists():
                shutil.copyfile(folder / file, with_folder(unit_folder(root, name) / file))
    if isinstance(unit, Analysis):
        return replace(unit, root=root, members=[replace(one, root=root) for one in unit.members])
    return replace(unit, root=root)


def _wrapped(text: str) -> str:
    return textwrap.fill(printable(text), _WIDTH)

"""Progress by stage and, while buying, by model: bars on a terminal, and a few lines elsewhere."""

import threading
import time
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TaskID, TextColumn

from mirrorlab.workflow.events import EventReader

_STAGES = {
    "Downloads": ("download_stimuli",),
    "Shards": ("shard",),
    "Sampling": ("sample",),
    "Judging": ("classify",),
    "Scoring": ("score", "pool"),
    "Statistics": ("statistics",),
    "Tables": ("tables", "spend"),
    "Figures": ("figure", "profile"),
    "Reports": ("report", "export", "usage", "browser", "names"),
    "Paper": ("paper",),
    "Archive": ("archive",),
}
"""The rules of each stage. The rules for tables and figures have further words in their names."""
_BUYING_STAGES = ("Sampling", "Judging")

_DETAIL = "{task.fields[detail]}"
_POLL_SECONDS = 0.25
_FIRST_LINES_SECONDS, _LINES_EVERY_SECONDS = 5, 30
_HOLD_WARNINGS_SECONDS = 5
"""A warning often comes just before the error that repeats it, and is then dropped."""


@dataclass
class Buying:
    """One model's trials or verdicts, over all the jobs that have called it."""

    total: int = 0
    finished: int = 0
    bought: int = 0
    failed: int = 0
    spent: float = 0
    seconds_left: float | None = 0
    """That of its slowest job, or None while one has no pace yet."""

    def add(self, numbers: Mapping[str, Any]) -> None:
        for name in ("total", "finished", "bought", "failed", "spent"):
            setattr(self, name, getattr(self, name) + numbers[name])
        self.seconds_left = _slowest([self.seconds_left, numbers["seconds_left"]])

    def detail(self) -> str:
        text = f"${self.spent:,.4f} spent"
        if self.failed:
            text += f", {self.failed:,} failed"
        if self.seconds_left:
            text += f", {_clock(self.seconds_left)} left"
        return text


class Display:
    def __init__(self, rules: Mapping[str, int], events: Path, stages: bool, quiet: bool) -> None:
        """`rules` counts the run's jobs. Without `stages`, Snakemake is telling of those itself."""
        self._console = Console(stderr=True, markup=False, highlight=False, emoji=False)
        self._events, self._quiet, self._started = EventReader(events), quiet, time.monotonic()
        self._totals = Counter[str]()
        for rule, count in rules.items():
            if stages and (stage := _stage_of(rule)):
                self._totals[stage] += count
        self._finished = Counter[str]()
        self._numbers: dict[tuple[str, int, str], Any] = {}
        self._warnings: dict[str, float | None] = {}
        """When each arrived, or None once it is shown."""
        self._last_note = ""
        self._last_lines: list[str] = []
        self._next_lines = self._started + _FIRST_LINES_SECONDS
        self._rows: dict[str, TaskID] = {}
        self._bars = None
        if self._totals and self._console.is_interactive:
            name, detail = (TextColumn(f, markup=False) for f in ("{task.description}", _DETAIL))
            columns = (name, BarColumn(24), MofNCompleteColumn(), detail)
            self._bars = Progress(*columns, console=self._console, refresh_per_second=4)
            for stage in filter(self._totals.get, _STAGES):
                self._set_bar(stage, 0, self._totals[stage])
            self._bars.start()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._follow, daemon=True)
        self._thread.start()

    def say(self, text: str) -> None:
        self._console.print(text, soft_wrap=True)

    def finish_job(self, rule: str) -> None:
        if (stage := _stage_of(rule)) not in self._totals:
            return
        self._finished[stage] += 1
        done, total = self._finished[stage], self._totals[stage]
        if done == total and stage in _BUYING_STAGES:
            self._next_lines = time.monotonic()
        if self._bars:
            self._set_bar(stage, done, total)
        elif done == total:
            self.say(f"{_clock(time.monotonic() - self._started)}  {stage}: {done} of {total} done")

    def close(self, errors: list[str]) -> list[Buying]:
        """Show what is still to be shown, and return what was bought of each model."""
        self._closing.set()
        self._thread.join()
        self._read_events()
        for warning, arrived in self._warnings.items():
            reason = warning.partition(". ")[2] or warning
            if arrived and not any(reason in error for error in errors):
                self.say(f"Warning: {warning}")
        self._show_buying(lines_too=True)
        if self._bars:
            self._bars.stop()
        return list(self._by_model().values())

    def _follow(self) -> None:
        while not self._closing.wait(_POLL_SECONDS):
            self._read_events()
            now = time.monotonic()
            for warning, arrived in self._warnings.items():
                if arrived and now > arrived + _HOLD_WARNINGS_SECONDS:
                    self._warnings[warning] = None
                    self.say(f"Warning: {warning}")
            is_due = now >= self._next_lines and bool(self._numbers)
            if is_due:
                self._next_lines = now + _LINES_EVERY_SECONDS
            self._show_buying(lines_too=is_due)

    def _read_events(self) -> None:
        for job, event in self._events.new_events():
            if "progress" in event:
                for model, numbers in event["progress"].items():
                    self._numbers[job, numbers["sampler"], model] = numbers
            elif "warning" in event:
                self._warnings.setdefault(event["warning"], time.monotonic())
            elif not self._quiet and event["note"] != self._last_note:
                self._last_note = event["note"]
                self.say(event["note"])

    def _by_model(self) -> dict[str, Buying]:
        models = defaultdict[str, Buying](Buying)
        for (_, _, model), numbers in self._numbers.items():
            models[f"{model}, {numbers['unit']}"].add(numbers)
        return models

    def _show_buying(self, lines_too: bool) -> None:
        rows = self._by_model()
        if len(rows) > 1:
            together = Buying()
            for row in rows.values():
                together.add(vars(row))
            rows["all models"] = together
        if self._bars:
            for name, row in rows.items():
                self._set_bar(f"  {name}", row.finished, row.total, row.detail())
        elif lines_too and not self._quiet:
            lines = [f"{n}: {r.finished:,} of {r.total:,}; {r.detail()}" for n, r in rows.items()]
            for line in lines:
                if line not in self._last_lines:
                    self.say(f"{_clock(time.monotonic() - self._started)}    {line}")
            self._last_lines = lines

    def _set_bar(self, name: str, done: int, total: int, detail: str = "") -> None:
        assert self._bars
        if name not in self._rows:
            self._rows[name] = self._bars.add_task(name, total=total, detail=detail)
        self._bars.update(self._rows[name], completed=done, total=total, detail=detail)


def _stage_of(rule: str) -> str:
    if rule.startswith(("tables_", "figure_")):
        rule = rule.partition("_")[0]
    return next((stage for stage, rules in _STAGES.items() if rule in rules), "")


def _slowest(times: list[float | None]) -> float | None:
    return None if None in times else max(filter(None, times), default=0)


def _clock(seconds: float) -> str:
    return str(timedelta(seconds=round(seconds)))

"""Repeats scenarios, and counts their checks."""

import math
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import NamedTuple

import numpy as np

from . import SCENARIOS
from .scenario import Check, Kind, agreement

HEADER = "| Scenario | Check | Of | % | Error | Draws | No result |\n|---|---|---|--:|--:|--:|--:|"
_WORDS = {
    "null": "False positives",
    "power": "Power",
    "coverage": "Coverage",
    "agreement": "Interval agrees with p",
    "shortfall": "*Coverage, known to fall short*",
    "null, compared": "*False positives, for comparison*",
    "coverage, compared": "*Coverage, for comparison*",
}


class Tally(NamedTuple):
    scenario: str
    kind: Kind
    name: str
    hits: int
    unknown: int
    runs: int

    @property
    def share(self) -> float:
        """Of all runs, so that one without an interval counts as not covered."""
        return self.hits / self.runs

    @property
    def misses(self) -> bool:
        scenario = SCENARIOS[self.scenario]
        if self.kind == "null":
            return bool(self.share > scenario.most_rejected)
        if self.kind == "agreement":
            return self.hits + self.unknown < self.runs
        return self.kind == "coverage" and self.share < scenario.least_covered

    def row(self) -> str:
        share = f"{100 * self.share:.1f}"
        error = 100 * math.sqrt(self.share * (1 - self.share) / self.runs)
        cells = [self.scenario, _WORDS[self.kind], self.name]
        cells += [f"**{share}**" if self.misses else share, f"{error:.1f}"]
        cells += [f"{self.runs:,}", str(self.unknown)]
        return f"| {' | '.join(cells)} |"


def run(name: str, number: int) -> list[Check]:
    scenario = SCENARIOS[name]
    scores = scenario.scores(np.random.default_rng([zlib.crc32(name.encode()), number]))
    results = scenario.analyse(scores)
    return [*scenario.checks(results), agreement(results)]


def simulate(name: str, runs: int, processes: int = 1) -> list[Tally]:
    one = partial(run, name)
    if processes == 1:
        return list(_tallies(name, map(one, range(runs))))
    with ProcessPoolExecutor(processes) as pool:
        return list(_tallies(name, pool.map(one, range(runs), chunksize=10)))


def _tallies(scenario: str, runs: Iterable[list[Check]]) -> Iterator[Tally]:
    outcomes: dict[tuple[Kind, str], list[bool | None]] = defaultdict(list)
    for checks in runs:
        for kind, name, hit in checks:
            outcomes[kind, name].append(hit)
    for (kind, name), hits in outcomes.items():
        if kind != "agreement" or hits.count(None) < len(hits):
            yield Tally(scenario, kind, name, hits.count(True), hits.count(None), len(hits))

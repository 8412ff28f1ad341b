"""The parts of sentences that reports share."""

import math
from collections.abc import Iterable, Mapping
from typing import Any

from mirrorlab.config.display import TableLook
from mirrorlab.config.settings import StudySettings
from mirrorlab.publishing.numbers import UNKNOWN, counted, decimal, decimal_interval, interval


def listed(names: Iterable[str], look: TableLook) -> str:
    """Return the labels of `names`, with commas between them."""
    return ", ".join(map(look.label, names))


def joined(phrases: Iterable[str], last: str = "and") -> str:
    """Return phrases as "a, b and c"."""
    *others, final = list(phrases) or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def samples_of(study: StudySettings, noun: str) -> str:
    """Return the study's `samples`, as "20 trials". With an import or stopping, "up to" that."""
    count = counted(study.samples, noun)
    return f"up to {count}" if study.imported or getattr(study, "stop_early", False) else count


def ci_name(row: Mapping[str, Any]) -> str:
    """Return "95% CI", or "90% CI" for a row whose test is one-sided."""
    level = row.get("ci_level", math.nan)
    return "95% CI" if math.isnan(level) else f"{level:.0%} CI"


def with_interval(row: Mapping[str, Any], digits: int = 2) -> str:
    """Return a mean as "3.20 (95% CI 2.90 to 3.50)", or alone if it has no interval."""
    estimate = decimal(row["estimate"], digits)
    bounds = decimal_interval(row["ci_low"], row["ci_high"], digits)
    return estimate if bounds == UNKNOWN else f"{estimate} ({ci_name(row)} {bounds})"


def sample_size(row: Mapping[str, Any]) -> str:
    """Return the row's counts, as "n = 18, 2 missing"."""
    return f"n = {row['n']:.0f}, {row['n_missing']:.0f} missing"


def precision(row: Mapping[str, Any], look: TableLook, signed: bool = False) -> str:
    """Return what follows a percentage, as "95% CI 38.7 to 78.1; n = 20, 0 missing"."""
    bounds = interval(row["ci_low"], row["ci_high"], look.digits, signed)
    return f"{ci_name(row)} {bounds}; {sample_size(row)}"

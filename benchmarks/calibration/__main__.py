"""Prints every check behind docs/calibration.md. Fails if one misses its target."""

import argparse
import sys
import time

from . import SCENARIOS
from .runner import HEADER, simulate


def positive(text: str) -> int:
    if (number := int(text)) < 1:
        raise ValueError(text)
    return number


def main() -> int:
    parser = argparse.ArgumentParser("python -m benchmarks.calibration", description=__doc__)
    parser.add_argument("scenarios", nargs="*", help=f"by default all: {', '.join(SCENARIOS)}")
    parser.add_argument("--runs", type=positive, help="by default each scenario's own number")
    parser.add_argument("--processes", type=positive, default=1)
    options = parser.parse_args()
    for name in options.scenarios:
        if name not in SCENARIOS:
            parser.error(f"there is no scenario '{name}'. Use: {', '.join(SCENARIOS)}.")
    print(HEADER)
    missed = False
    for name in options.scenarios or SCENARIOS:
        start = time.monotonic()
        tallies = simulate(name, options.runs or SCENARIOS[name].runs, options.processes)
        print(*(tally.row() for tally in tallies), sep="\n", flush=True)
        print(f"{name}: {time.monotonic() - start:.1f} s", file=sys.stderr)
        missed |= any(tally.misses for tally in tallies)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())

"""Times a fresh clone of this checkout's last commit, side by side with one of an earlier release.

    ./run python benchmarks/first_paper.py [RELEASE]

Each clone installs its own packages with empty caches and no uv on the path, as a new user's would.
"""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import pandas as pd
from harness import ROOT, timed

RELEASE = "f75cb86"
FIGURE = "figures/deadline/rates.pdf"
SNAKEMAKE = ["./run", "snakemake", "--cores", "8"]
REPEATS = 7


class Measured(NamedTuple):
    first_paper: float
    lines: int
    idle: float
    """This and `one_figure` are multiples of `snakemake --version`."""
    one_figure: float
    version: float


def measure(commit: str, folder: Path) -> Measured:
    subprocess.run(["git", "clone", "--quiet", "--no-checkout", ROOT, folder], check=True)
    subprocess.run(["git", "-C", folder, "checkout", "--quiet", commit], check=True)
    tools = [one for one in os.get_exec_path() if not Path(one, "uv").exists()]
    env = {"PATH": os.pathsep.join(tools), "XDG_CACHE_HOME": str(folder / ".cache")}
    first_paper = timed([*SNAKEMAKE, "all"], folder, **env).seconds
    lines = len((folder / "output.txt").read_text().splitlines())
    assert (folder / "paper/paper.pdf").exists()
    versions, idle, figures = [], [], []
    for _ in range(REPEATS):  # in turn, so that the machine's moods touch all three alike
        versions.append(timed(["./run", "snakemake", "--version"], folder, **env).seconds)
        idle.append(timed([*SNAKEMAKE, "all"], folder, **env).seconds)
        assert "Nothing to be done" in (folder / "output.txt").read_text()
        (folder / FIGURE).unlink()
        figures.append(timed([*SNAKEMAKE, FIGURE], folder, **env).seconds)
    version = statistics.median(versions)
    ratios = (statistics.median(times) / version for times in (idle, figures))
    return Measured(first_paper, lines, *ratios, version)


def same_results(before: Path, now: Path) -> int:
    """Return how many files of trials and scores are equal but for wordings, or raise."""
    files = [*before.glob("results/*/trials.parquet"), *before.glob("results/*/scores.parquet")]
    for file in files:
        theirs, ours = pd.read_parquet(file), pd.read_parquet(now / file.relative_to(before))
        if "wording_id" in ours:
            ours = without_wordings(ours)
        pd.testing.assert_frame_equal(theirs, ours)
    return len(files)


def without_wordings(rows: pd.DataFrame) -> pd.DataFrame:
    """Return trials or scores without the record of their wording, which the release lacks."""

    def other_details(text: str) -> str:
        details = json.loads(text)
        del details["wording"]
        return json.dumps(details)

    if "details" in rows:
        rows = rows.assign(details=rows["details"].map(other_details))
    return rows.drop(columns="wording_id")


def replay_release(before: Path, now: Path, folder: Path) -> int:
    """Score the release's own configuration and store with today's code."""
    for name in ("config", "data/raw"):
        shutil.copytree(before / name, folder / name)
    command = [now / "run", "snakemake", "-s", now / "Snakefile", "--cores", 8, "paper_tables"]
    timed([*command, "--config", "offline=true", "edition=1"], folder)
    return same_results(before, folder)


if __name__ == "__main__":
    release = sys.argv[1] if sys.argv[1:] else RELEASE
    head = subprocess.check_output(["git", "-C", ROOT, "rev-parse", "HEAD"], text=True).strip()
    with tempfile.TemporaryDirectory() as temporary:
        before, now, replayed = (Path(temporary, name) for name in ("before", "now", "replayed"))
        old, new = measure(release, before), measure(head, now)
        equal = replay_release(before, now, replayed)
    gain = old.first_paper / new.first_paper
    print(f"| Work | {release} | Now | Target |\n|---|---|---|---|")
    print(
        f"| Clone to paper | {old.first_paper:.0f} s | {new.first_paper:.0f} s: {gain:.1f}x | 3x |"
    )
    print(f"| Lines of console | {old.lines:,} | {new.lines:,} | 100 |")
    print(f"| `snakemake --version` | {old.version:.2f} s | {new.version:.2f} s | |")
    print(f"| Nothing to do | {old.idle:.2f}x | {new.idle:.2f}x | 2x |")
    print(f"| One figure | {old.one_figure:.2f}x | {new.one_figure:.2f}x | 3.5x |")
    print(f"| Files of trials and scores that are equal but for wordings | | All {equal} | All |")

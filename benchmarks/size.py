"""Measures how a run copes with many long trials, and with a store of many files.

    ./run python benchmarks/size.py [memory files]

`memory` needs 15 GB of disk in the temporary folder. Set TRIALS for another number than 100,000.
"""

import json
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from harness import HERE, ROOT, Row, arrivals, main, project, provider, snakemake, timed
from provider import prose

EARLIER_TRIALS = 3000
"""Each has an answer and a verdict in the store."""


@contextmanager
def editing(folder: Path) -> Iterator[dict[str, Any]]:
    """Give a project's configuration, and save it afterwards."""
    path = folder / "config/config.yaml"
    config = json.loads(path.read_text())
    yield config
    path.write_text(json.dumps(config))


def memory(folder: Path) -> Iterator[Row]:
    """Every answer and every verdict is bought, over HTTP."""
    trials = int(os.getenv("TRIALS", "100000"))
    with provider(0, "realistic") as port:
        with editing(project(folder, trials, port)) as config:
            config["budget_usd"] = 10_000
            for condition in config["studies"]["it"]["conditions"].values():
                condition["system"] = prose(10_000)
        runs = {"all": snakemake(folder, "all")}
        arrivals(port, 2 * trials)
    runs["archive"] = snakemake(folder, "archive")
    made = {"all": "results/report.html", "archive": "results/archive.tar.gz"}
    for target, run in runs.items():
        size = (folder / made[target]).stat().st_size / 1e9
        measured = f"{run.peak_gb:.2f} GB, in {run.seconds:.0f} s; `{made[target]}` {size:.2f} GB"
        work = f"The largest job of `{target}`, with {trials:,} realistic trials"
        yield work, measured, "at most 2 GB", run.peak_gb <= 2


def files(folder: Path) -> Iterator[Row]:
    """Each figure is the median of three runs, each in a fresh folder."""
    earlier = project(folder / "earlier", EARLIER_TRIALS)
    timed([sys.executable, HERE / "fill_store.py"], earlier, PYTHONPATH=str(ROOT / "src"))
    seconds = {}
    for count in (30, 3000):
        seconds[count] = sorted(buy_beside(earlier, count, folder / "run") for _ in range(3))[1]
    ratio = seconds[3000] / seconds[30]
    measured = f"{seconds[3000]:.1f} CPU-seconds against {seconds[30]:.1f}: {ratio:.2f}x"
    work = "Two studies buy 800 calls beside 3,000 store files"
    yield work, measured, "at most 1.5x beside 30", ratio <= 1.5


def buy_beside(earlier: Path, count: int, folder: Path) -> float:
    """Return the CPU-seconds of two new studies, with the earlier records in so many files."""
    with provider(0.1) as port:
        with editing(project(folder, 400, port)) as config:
            study = config["studies"]["it"]
            config["studies"] = {name: study | {"seed": name} for name in ("one", "two")}
        for model in ("subject", "referee"):
            [source] = earlier.glob(f"data/raw/{model}/*.jsonl")
            split(source, count // 2, folder / "data/raw" / model)
        run = snakemake(folder, "results/one/trials.parquet", "results/two/trials.parquet")
        arrivals(port, 800)
    shutil.rmtree(folder)
    return run.cpu_seconds


def split(source: Path, count: int, folder: Path) -> None:
    """Deal a store file's records out to so many files, each with the messages that it needs."""
    header, *lines = source.read_bytes().splitlines(keepends=True)
    items = [(json.loads(line), line) for line in lines]
    parts = {item["id"]: line for item, line in items if item["type"] == "part"}
    records = [(item, line) for item, line in items if item["type"] == "response"]
    folder.mkdir(parents=True)
    for number in range(count):
        own = records[number::count]
        needed = sorted({part for item, _ in own for part in item["request"]["messages"]})
        written = [header, *(parts[part] for part in needed), *(line for _, line in own)]
        (folder / f"{source.stem}-{number}.jsonl").write_bytes(b"".join(written))


if __name__ == "__main__":
    main([memory, files])

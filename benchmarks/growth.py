"""Measures how the statistics of a study grow with its probes, and the way to its paper.

./run python benchmarks/growth.py [probes paper]
"""

import json
import shutil
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from harness import HERE, ROOT, Row, main, project, snakemake, timed

from mirrorlab.project.loading import load_project
from mirrorlab.stages.score import score
from mirrorlab.stages.statistics import statistics

SAMPLES = 5


def cpu_seconds(folder: Path, count: int) -> float:
    """Return the median CPU time of the statistics stage, for two conditions on so many probes."""
    path = project(folder, 20 * SAMPLES) / "config/config.yaml"
    config = json.loads(path.read_text())
    config["studies"]["it"]["probes"] = [
        {"id": f"p{n}", "text": f"Case {n}?"} for n in range(count)
    ]
    path.write_text(json.dumps(config))
    timed([sys.executable, HERE / "fill_store.py"], folder, PYTHONPATH=str(ROOT / "src"))
    study, seconds = load_project(folder).study("it"), []
    score(study)
    for _ in range(3):
        start = time.process_time()
        statistics(study)
        seconds.append(time.process_time() - start)
    return sorted(seconds)[1]


def probes(folder: Path) -> Iterator[Row]:
    few, many = (cpu_seconds(folder / str(count), count) for count in (500, 5000))
    measured = f"{many:.1f} s against {few:.1f} s: {many / few:.1f}x"
    met = many <= 12 * few and many < 10
    yield "Statistics for 5,000 probes", measured, "at most 12x 500, and under 10 s", met


def paper(folder: Path) -> Iterator[Row]:
    """A `questions` study with two tones and two measures, so 40,000 stored responses."""
    path = project(folder, 20) / "config/config.yaml"
    config, models = json.loads(path.read_text()), list("abcd")
    config["models"] = {
        name: config["models"]["subject"] | {"id": f"openai/{name}"} for name in models
    }
    config["studies"]["it"] = {
        "protocol": "questions",
        "models": models,
        "samples": 1,
        "probes": "probes.csv",
        "factors": {"tone": {"polite": "Please answer.", "curt": "Answer."}},
        "conversation": [{"user": "{{ probe.text }} {{ tone }}"}, "ask"],
        "measures": {"low": {"regex": r"\([0-5]"}, "number": {"extract": r"\((\d+)"}},
    }
    path.write_text(json.dumps(config))
    (folder / "probes.csv").write_text("question\n" + "".join(f"Case {n}?\n" for n in range(5000)))
    timed([sys.executable, HERE / "fill_store.py"], folder, PYTHONPATH=str(ROOT / "src"))
    shutil.rmtree(folder / "results")
    run = snakemake(folder, "paper")
    measured = f"{run.seconds:.0f} s, {run.peak_gb:.2f} GB"
    met = run.seconds < 180 and run.peak_gb < 2
    yield "5,000 probes and 4 models to a paper", measured, "under 180 s and 2 GB", met


if __name__ == "__main__":
    main([probes, paper])

"""Where results are kept. The Snakefile imports this, so it loads no library."""

from pathlib import Path

CALLS = ["trials", "labels", "checks"]
"""The Parquet files that hold calls to models."""
SCORES = ["scores", "by_judge/scores"]
EXTRA_SCORES = "extra_scores"
"""Those of the trials in extra wordings, which no main result counts."""
_ANALYSED = ["estimates", "contrasts", "tests", "sensitivity", "decisions", "across_models"]
_OF_JUDGES = ["agreement", "review", "review_confusion", "review_people", "quality"]
STATISTICS = [
    *_ANALYSED,
    *("robustness", "looks"),
    *(f"by_judge/{name}" for name in (*_ANALYSED, *_OF_JUDGES)),
]

TABLE_SUFFIXES = (".csv", ".md", ".tex")

BROWSER = Path("results/report.html")
ARCHIVE = Path("results/archive.tar.gz")
MANIFEST = "archive.json"
"""The file at the top of an archive that says what it is."""
NUMBERS = Path("results/numbers.csv")
PAPER = Path("paper/paper.pdf")
LATEX_ZIP = "paper/latex.zip"
FINDINGS = Path("results/.state/findings.json")
"""Each study's main findings, as the lines with which a run ends."""
STUDY_HISTORY = "history.json"
"""In a study's results."""
HISTORY = Path("data/history")
"""Has a file for each study, of the samples on which its results were computed."""
USAGE = Path("results/.state/usage.json")
"""How many stored responses the results leave out."""
LEFT_OUT = HISTORY / "left-out.json"
"""The same counts in an archive, whose store lacks those responses."""

COLUMN_NAMES = frozenset(
    """
    trial_id model replicate status answer calls details study judge weak_judge judge_standing
    input_tokens output_tokens thinking_tokens cache_read_tokens cache_write_tokens cost_usd
    item cluster responses measure value label_event label_weight wording_id stop_look stop_samples
    estimate ci_low ci_high n n_missing events method bound_low bound_high
    wilson_low wilson_high bootstrap_low bootstrap_high jeffreys_low jeffreys_high
    treatment control term statistic df p p_adjusted family
    """.split()  # noqa: SIM905
)
"""The columns that stand beside a study's factors. No factor may take one's name."""


def unit_folder(root: Path, unit: str) -> Path:
    return root / "results" / unit


def state_folder(root: Path, unit: str = "") -> Path:
    """Return the folder of a study's or an analysis's stamps. Without a name, the project's."""
    return unit_folder(root, unit) / ".state"


def stamp_path(unit: str, job: str) -> str:
    """Return the path of a job's stamp, from the project's folder."""
    return f"results/{unit}/.state/{job}.stamp" if unit else f"results/.state/{job}.stamp"


def with_folder(path: Path) -> Path:
    """Return the path, after making the folder that it lies in."""
    path.parent.mkdir(parents=True, exist_ok=True)
    return path

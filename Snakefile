# mirrorlab: from the studies in config/config.yaml to paper/paper.pdf.
#
# data/raw/<model>/    every response; never an output, so never deleted
# results/<study>/     Parquet files, tables, transcripts and a report
# figures/<study>/     figures
#
# Each job leaves a stamp, which records what it was built from. The jobs after it wait for that
# stamp, and `if_stale` makes it run again when its settings, stimuli, code or responses differ.

import atexit
import gc
import os
import sys
from pathlib import Path

from snakemake.utils import min_version

min_version("9.27")

# Collecting garbage would take a fifth of the time to find the jobs, and as long again at exit.
gc.set_threshold(100_000)
atexit.register(gc.freeze)

# In a checkout or an archive, the workflow and its jobs use the source beside it.
SOURCE = str(Path(workflow.current_basedir.get_path_or_uri(secret_free=True), "src"))
if Path(SOURCE).is_dir():
    sys.path.insert(0, SOURCE)
    os.environ.update(PYTHONPATH=os.pathsep.join(filter(None, [SOURCE, os.getenv("PYTHONPATH")])))

from mirrorlab.results.files import EXTRA_SCORES, SCORES, STATISTICS
from mirrorlab.workflow.jobs import NOW
from mirrorlab.workflow.leftovers import remove_leftovers
from mirrorlab.workflow.start import if_stale, refuse_touch, run_job, start

jobs, preflight = start(workflow, config)


wildcard_constraints:
    study=jobs.pattern(jobs.units),


include: "rules/common.smk"
include: "rules/sample.smk"
include: "rules/score.smk"
include: "rules/statistics.smk"
include: "rules/tables.smk"
include: "rules/figures.smk"
include: "rules/money.smk"
include: "rules/overview.smk"
include: "rules/paper.smk"


rule paper_tables:
    """Every table, from stored responses alone."""
    input:
        jobs.stamps("tables", jobs.units),
        rules.spend.output.stamp,
        rules.profile.output.stamp,


rule paper_figures:
    """Every table and figure, from stored responses alone."""
    input:
        rules.paper_tables.input,
        jobs.figure_stamps(),


rule all:
    """Everything. Calls models for the responses that the store lacks."""
    default_target: True
    input:
        jobs.stamps("report", jobs.units),
        jobs.stamps("export", jobs.sampled),
        rules.browser.output.stamp,
        rules.paper.output.stamp,


include: "rules/archive.smk"


onsuccess:
    remove_leftovers(jobs)
    # The answer is remembered, so that a next command with nothing to do ends quickly. After a
    # single file, the next command is likely to have work.
    if not any(Path(target).is_file() for target in workflow.dag_settings.targets):
        jobs.stale_receipts()

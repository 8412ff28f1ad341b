# mirrorlab: from the studies in config/config.yaml to paper/paper.pdf.
#
# data/raw/<model>/    every response; never an output, so never deleted
# results/<study>/     Parquet files, tables, transcripts and a report
# figures/<study>/     figures

import gc
import os
import sys
from pathlib import Path

from snakemake.utils import min_version

min_version("9.27")

gc.set_threshold(100_000)  # or a fifth of the time to find the jobs goes to collecting garbage

# In a checkout or an archive, the workflow and its jobs use the source beside it.
SOURCE = str(Path(workflow.current_basedir.get_path_or_uri(secret_free=True), "src"))
if Path(SOURCE).is_dir():
    sys.path.insert(0, SOURCE)
    os.environ.update(PYTHONPATH=os.pathsep.join(filter(None, [SOURCE, os.getenv("PYTHONPATH")])))

from mirrorlab.workflow.plan import (
    BROWSER_STAMP,
    CALLED,
    NAMES_STAMP,
    PAPER_STAMP,
    PLAN_STAMP,
    PROFILE_STAMP,
    SCORES,
    SPEND_STAMP,
    STATISTICS,
    Plan,
)

plan = Plan.of(workflow, config)

# Scripts get the checked configuration, with its stimuli, as `snakemake.config`.
if workflow.modifier.is_main_snakefile():
    config.clear()
    config.update(plan.config)
else:
    config = plan.config  # a module's may be the other workflow's own


wildcard_constraints:
    study=plan.pattern(plan.studies + plan.analyses),


include: "rules/sample.smk"
include: "rules/classify.smk"
include: "rules/shards.smk"
include: "rules/score.smk"
include: "rules/statistics.smk"
include: "rules/tables.smk"
include: "rules/figures.smk"
include: "rules/money.smk"
include: "rules/overview.smk"
include: "rules/paper.smk"


rule all:
    """Everything. Calls models for the responses that the store lacks."""
    default_target: True
    input:
        plan.parquet(),
        plan.tables(),
        plan.figures(),
        rules.spend.output,
        rules.profile.output,
        plan.per_unit("report.md"),
        plan.exports(),
        rules.browser.output,
        rules.names.output,
        rules.paper.output,


rule paper_figures:
    """Every table and figure, from stored responses alone."""
    input:
        plan.parquet(),
        plan.tables(),
        plan.figures(),
        rules.spend.output,
        rules.profile.output,


rule paper_tables:
    """Every table, from stored responses alone."""
    input:
        plan.parquet(),
        plan.tables(),
        rules.spend.output,
        rules.profile.output,


include: "rules/archive.smk"


onsuccess:
    plan.remove_leftovers()


onerror:
    plan.repeat_errors()

import os
import subprocess

import pytest

from mirrorlab.workflow.jobs import Jobs
from mirrorlab.workflow.outline import outline

from support.example import split
from support.project import ROOT


def test_a_job_on_a_node_may_call_only_what_the_runs_targets_allow(project, monkeypatch):
    monkeypatch.delenv("MIRRORLAB_TARGETS", raising=False)
    known = outline(project.load())
    head, node = Jobs(project.path, known), Jobs(project.path, known, is_head=False)
    assert node.calls("deadline", []) == "none"
    for targets, allowed in (([], "all"), (["paper_figures"], "none")):
        assert head.calls("deadline", targets) == node.calls("deadline", []) == allowed


@pytest.mark.slurm
@pytest.mark.skipif("MIRRORLAB_TRIAL_SLURM" not in os.environ, reason="see docs/clusters.md")
def test_a_sharded_study_on_slurm(project, provider):
    project.config["shard_size"] = 20
    quick = [
        "--slurm-init-seconds-before-status-checks",
        "2",
        "--seconds-between-status-checks",
        "2",
    ]
    profile = ["--profile", str(ROOT / "profiles/slurm"), *quick]
    profile += ["--slurm-status-command", "squeue"]  # this SLURM keeps no accounts
    project.snakemake("paper_figures", *profile, fails=True)
    assert not provider.seen
    assert project.snakemake("results/deadline/estimates.parquet", *profile).jobs["shard"] == 4
    assert split(provider.seen) == (40, 40)
    rates = project.read("estimates").query("probe.isna()").set_index("condition")["estimate"]
    assert rates.to_dict() == {"calm": 0.1, "rushed": 0.6}
    assert subprocess.check_output(["squeue", "--noheader", "--states", "CD"]).count(b"\n") >= 8

import os
import subprocess

import pytest

from mirrorlab.sampling.local.memory import servers_megabytes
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


def test_a_job_asks_for_the_memory_of_its_local_model(project):
    project.config["models"]["subject"] = {"id": "local/mine", "params": {"num_ctx": 1000}}
    for name, size in (("m-q8_0.gguf", 5 * 10**9), ("m-f16.gguf", 10**10)):
        project.write(f"mine/{name}", "")
        os.truncate(project / f"mine/{name}", size)
    known = Jobs(project.path, outline(project.load()))
    # 1.2 times the Q8_0 weights, the prompt cache, and 4 contexts at 0.2 MB a token.
    needed = 6000 + 2048 + 800
    assert servers_megabytes(known.local_models("deadline", "sample"), project.path) == needed
    assert servers_megabytes(known.local_models("deadline", "classify"), project.path) == 0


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

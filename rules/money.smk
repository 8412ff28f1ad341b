rule plan:
    """What a run would call and cost. It calls no model, needs no key, and always runs."""
    input:
        before_plan,
    output:
        stamp=".snakemake/mirrorlab/plan.stamp",
        tables=["results/plan.parquet", "results/power.parquet"],
    log:
        "logs/plan.log",
    localrule: True
    conda:
        "../envs/mirrorlab.yaml"
    shell:
        run_job("plan")


rule usage:
    """How many stored responses no study uses."""
    input:
        if_stale(jobs, "usage", unit=""),
        before_usage,
    output:
        stamp="results/.state/usage.stamp",
        counts="results/.state/usage.json",
    log:
        "logs/usage.log",
    localrule: True
    conda:
        "../envs/mirrorlab.yaml"
    shell:
        run_job("usage")


rule spend:
    input:
        if_stale(jobs, "spend", unit=""),
        jobs.stamps("classify", jobs.studies),
    output:
        stamp="results/.state/spend.stamp",
        table=multiext("results/spend", ".parquet", ".csv", ".md", ".tex"),
    log:
        "logs/spend.log",
    conda:
        "../envs/mirrorlab.yaml"
    shell:
        run_job("spend")

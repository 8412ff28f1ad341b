rule sample:
    input:
        stamp="results/{study}/.state/sample.stamp",
    output:
        trials="results/{study}/trials.parquet",
    log:
        "logs/{study}/sample.log",
    conda:
        "../envs/mirrorlab.yaml"
    resources:
        # A resource, because the targets cannot be read sooner and must not cause a rerun.
        calls=lambda w: plan.calls(w.study, workflow.dag_settings.targets),
    params:
        digest=lambda w: plan.digest(w.study, "sample"),
    script:
        "../scripts/sample_trials.py"

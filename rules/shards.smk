rule shard:
    """Fills the store with a part of a large study's responses, for its stage to replay."""
    input:
        stamp="results/{study}/.state/{stage}.stamp",
        needs=lambda w: plan.before_shard(w.study, w.stage),
    output:
        touch("results/{study}/.state/shards/{stage}-{number}-of-{of}"),
    log:
        "logs/{study}/{stage}-{number}-of-{of}.log",
    wildcard_constraints:
        stage="sample|classify",
    conda:
        "../envs/mirrorlab.yaml"
    resources:
        calls=lambda w: plan.calls(w.study, workflow.dag_settings.targets),
    script:
        "../scripts/fill_shard.py"

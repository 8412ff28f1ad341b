rule statistics:
    input:
        stamp="results/{study}/.state/statistics.stamp",
        evidence=lambda w: plan.evidence(w.study),
        scores=expand("results/{{study}}/{name}.parquet", name=SCORES),
    output:
        expand("results/{{study}}/{name}.parquet", name=STATISTICS),
    log:
        "logs/{study}/statistics.log",
    conda:
        "../envs/mirrorlab.yaml"
    params:
        digest=lambda w: plan.digest(w.study, "statistics"),
    script:
        "../scripts/compute_statistics.py"

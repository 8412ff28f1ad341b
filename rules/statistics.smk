rule statistics:
    input:
        stamp="results/{study}/.state/statistics.stamp",
        labels=rules.classify.output.labels,
        scores=rules.score.output,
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

rule table:
    input:
        stamp="results/{study}/.state/table-{name}.stamp",
        scores=rules.score.output,
        statistics=rules.statistics.output,
    output:
        multiext("results/{study}/tables/{name}", ".csv", ".md", ".tex"),
    log:
        "logs/{study}/table-{name}.log",
    conda:
        "../envs/mirrorlab.yaml"
    params:
        digest=lambda w: plan.digest(w.study, f"table-{w.name}"),
    script:
        "../scripts/write_table.py"


rule report:
    input:
        stamp="results/{study}/.state/report.stamp",
        trials=rules.sample.output.trials,
        labels=rules.classify.output.labels,
        scores=rules.score.output,
        statistics=rules.statistics.output,
    output:
        "results/{study}/report.md",
    log:
        "logs/{study}/report.log",
    conda:
        "../envs/mirrorlab.yaml"
    params:
        digest=lambda w: plan.digest(w.study, "report"),
    script:
        "../scripts/write_report.py"

# A rule's outputs are fixed, and studies differ in their tables, so each has its own.
for unit in jobs.units:

    rule:
        name:
            f"tables_{unit}"
        input:
            if_stale(jobs, "tables", unit),
            f"results/{unit}/.state/statistics.stamp",
        output:
            stamp=f"results/{unit}/.state/tables.stamp",
            tables=[
                report(f, category=unit) if f.endswith(".csv") else f for f in jobs.tables(unit)
            ],
            printed=f"results/{unit}/.state/tables.json",
            statistics=f"results/{unit}/statistics.json",
        log:
            f"logs/{unit}/tables.log",
        conda:
            "../envs/mirrorlab.yaml"
        resources:
            study=unit,  # no param, since Snakemake imports pandas to compare those
        shell:
            run_job("tables {resources.study:q}")


rule report:
    input:
        if_stale(jobs, "report"),
        "results/{study}/.state/tables.stamp",
        "results/.state/usage.json",
    output:
        stamp="results/{study}/.state/report.stamp",
        report="results/{study}/report.md",
    log:
        "logs/{study}/report.log",
    conda:
        "../envs/mirrorlab.yaml"
    shell:
        run_job("report {wildcards.study:q}")

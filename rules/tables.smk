# A rule's outputs are fixed, and studies differ in their tables, so each has its own.
for unit in filter(lambda unit: unit.tables, plan.project.units):

    rule:
        name:
            f"tables_{unit.name}"
        input:
            stamp=unit.folder / ".state/tables.stamp",
            results=[unit.folder / f"{name}.parquet" for name in SCORES + STATISTICS],
        output:
            unit.tables,
            unit.folder / "statistics.json",
        log:
            f"logs/{unit.name}/tables.log",
        conda:
            "../envs/mirrorlab.yaml"
        params:
            study=unit.name,
            digest=plan.digest(unit.name, "tables"),
        script:
            "../scripts/write_tables.py"


rule report:
    input:
        stamp="results/{study}/.state/report.stamp",
        calls=lambda w: plan.of_studies(w.study, "trials", "labels"),
        scores=expand("results/{{study}}/{name}.parquet", name=SCORES),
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

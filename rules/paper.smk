rule paper:
    """The paper, from stored responses alone."""
    input:
        if_stale(jobs, "paper", unit=""),
        jobs.stamps("tables", jobs.units),
        jobs.figure_stamps(),
        rules.profile.output.stamp,
        rules.spend.output.stamp,
        rules.usage.output.counts,
        rules.names.output.stamp,
    output:
        stamp="results/.state/paper.stamp",
        pdf=report("paper/paper.pdf", category="Paper"),
        latex=directory("paper/latex"),
        zip="paper/latex.zip",
    log:
        "logs/paper.log",
    conda:
        "../envs/mirrorlab.yaml"
    shell:
        run_job(jobs.for_readers("paper"))

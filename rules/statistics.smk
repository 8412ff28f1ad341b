rule statistics:
    input:
        if_stale(jobs, "statistics"),
        lambda w: jobs.stamps("score", [w.study]),
        lambda w: jobs.stamps("statistics", jobs.members(w.study)),
    output:
        stamp="results/{study}/.state/statistics.stamp",
        frames=expand("results/{{study}}/{name}.parquet", name=STATISTICS),
        history="results/{study}/history.json",
    log:
        "logs/{study}/statistics.log",
    priority: NEXT
    conda:
        "../envs/mirrorlab.yaml"
    shell:
        run_job("statistics {wildcards.study:q}")

rule score:
    input:
        if_stale(jobs, "score"),
        rules.classify.output.stamp,
    output:
        stamp="results/{study}/.state/score.stamp",
        scores=expand("results/{{study}}/{name}.parquet", name=[*SCORES, EXTRA_SCORES]),
    log:
        "logs/{study}/score.log",
    wildcard_constraints:
        study=jobs.pattern(jobs.sampled),
    priority: NEXT
    conda:
        "../envs/mirrorlab.yaml"
    shell:
        run_job("score {wildcards.study:q}")


rule pool:
    """An analysis's scores are those of its studies."""
    input:
        if_stale(jobs, "score"),
        lambda w: jobs.stamps("score", jobs.members(w.study)),
    output:
        stamp="results/{study}/.state/score.stamp",
        scores=expand("results/{{study}}/{name}.parquet", name=SCORES),
    log:
        "logs/{study}/pool.log",
    wildcard_constraints:
        study=jobs.pattern(jobs.analyses),
    priority: NEXT
    conda:
        "../envs/mirrorlab.yaml"
    shell:
        run_job("pool {wildcards.study:q}")


rule export:
    input:
        if_stale(jobs, "export"),
        rules.score.output.stamp,
    output:
        stamp="results/{study}/.state/export.stamp",
        csv="results/{study}/scores.csv",
        transcripts="results/{study}/transcripts.jsonl",
        exemplars=directory("results/{study}/exemplars"),
    log:
        "logs/{study}/export.log",
    conda:
        "../envs/mirrorlab.yaml"
    shell:
        run_job("export {wildcards.study:q}")

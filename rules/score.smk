rule score:
    input:
        stamp="results/{study}/.state/score.stamp",
        trials=rules.sample.output.trials,
        labels=rules.classify.output.labels,
    output:
        scores="results/{study}/scores.parquet",
        by_judge="results/{study}/by_judge/scores.parquet",
    log:
        "logs/{study}/score.log",
    conda:
        "../envs/mirrorlab.yaml"
    params:
        digest=lambda w: plan.digest(w.study, "score"),
    script:
        "../scripts/score_trials.py"


rule export:
    input:
        stamp="results/{study}/.state/export.stamp",
        trials=rules.sample.output.trials,
        labels=rules.classify.output.labels,
        scores=rules.score.output.scores,
    output:
        csv="results/{study}/scores.csv",
        transcripts="results/{study}/transcripts.jsonl",
    log:
        "logs/{study}/export.log",
    conda:
        "../envs/mirrorlab.yaml"
    params:
        digest=lambda w: plan.digest(w.study, "export"),
    script:
        "../scripts/export_trials.py"

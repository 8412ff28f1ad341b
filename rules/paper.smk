rule paper:
    """The paper, from stored responses alone."""
    input:
        stamp=PAPER_STAMP,
        results=plan.parquet(),
        figures=plan.figures(),
    output:
        pdf="paper/paper.pdf",
    log:
        "logs/paper.log",
    conda:
        "../envs/mirrorlab.yaml"
    params:
        digest=plan.paper_digest,
    script:
        "../scripts/write_paper.py"

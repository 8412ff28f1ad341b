rule profile:
    """Each model's headline results, side by side."""
    input:
        if_stale(jobs, "profile", unit=""),
        jobs.stamps("statistics", jobs.studies),
    output:
        stamp="results/.state/profile.stamp",
        findings="results/.state/findings.json",
        table=multiext("results/profile", ".parquet", ".csv", ".md", ".tex"),
        figure=[report(file, category="Model profile") for file in jobs.profile_figures],
    log:
        "logs/profile.log",
    conda:
        "../envs/mirrorlab.yaml"
    shell:
        run_job("profile")


rule browser:
    """Every finding, figure and transcript, as one page."""
    input:
        if_stale(jobs, "browser", unit=""),
        jobs.stamps("statistics", jobs.units),
        jobs.figure_stamps(),
        rules.usage.output.counts,
    output:
        stamp="results/.state/browser.stamp",
        page="results/report.html",
    log:
        "logs/browser.log",
    conda:
        "../envs/mirrorlab.yaml"
    shell:
        run_job("browser")


rule names:
    """Apart from the paper, since it is needed when the paper cites a name that does not exist."""
    input:
        if_stale(jobs, "names", unit=""),
        jobs.stamps("statistics", jobs.units),
    output:
        stamp="results/.state/names.stamp",
        names="results/numbers.csv",
    log:
        "logs/names.log",
    conda:
        "../envs/mirrorlab.yaml"
    shell:
        run_job("names")

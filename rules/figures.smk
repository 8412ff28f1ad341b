# A rule's outputs are fixed, so each set of formats that `display` asks for has its own.
for rule_name, suffixes, pattern in jobs.figure_rules():

    rule:
        name:
            rule_name
        input:
            if_stale(jobs, "figure-{name}"),
            rules.statistics.output.stamp,
        output:
            stamp="results/{study}/.state/figure-{name}.stamp",
            figure=[
                report(f"figures/{{study}}/{{name}}{end}", category="{study}") for end in suffixes
            ],
        log:
            "logs/{study}/figure-{name}.log",
        wildcard_constraints:
            name=pattern,
        conda:
            "../envs/mirrorlab.yaml"
        shell:
            run_job("figure {wildcards.study:q} --figure {wildcards.name:q}")

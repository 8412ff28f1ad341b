# Calls to models take longest, so they start first. Then come the numbers, and then all else.
FIRST, NEXT = 2, 1
# What a job takes besides its local models.
JOB_MB = 2000


def allowed_calls(wildcards):
    """It is a resource, because the targets cannot be read sooner and must not cause a rerun."""
    preflight.require_clear(workflow.dag_settings.targets)
    return jobs.calls(wildcards.study, workflow.dag_settings.targets)


def memory(stage):
    """Return the resources that size a cluster's job from its local models, if there are any."""

    def megabytes(wildcards):
        submits = workflow.is_main_process and workflow.non_local_exec
        if not submits or allowed_calls(wildcards) == "none":
            return JOB_MB
        from mirrorlab.sampling.local.memory import servers_megabytes

        return JOB_MB + servers_megabytes(jobs.local_models(wildcards.study, stage), jobs.root)

    return {"mem_mb": megabytes} if jobs.has_local_models else {}


def before(stage):
    """Return an input with what a stage waits for, its shards included."""

    def stamps(wildcards):
        refuse_touch(workflow)  # every result rests on such a stage
        on_cluster = workflow.remote_exec or workflow.non_local_exec
        shards = jobs.shards(wildcards.study, stage, on_cluster)
        return jobs.before(wildcards.study, stage) + shards

    return stamps


def before_usage(wildcards):
    return jobs.before_usage(workflow.dag_settings.targets)


def before_plan(wildcards):
    preflight.warn()
    return NOW

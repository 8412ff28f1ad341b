# Calls to models take longest, so they start first. Then come the numbers, and then all else.
FIRST, NEXT = 2, 1


def allowed_calls(wildcards):
    """It is a resource, because the targets cannot be read sooner and must not cause a rerun."""
    return jobs.calls(wildcards.study, workflow.dag_settings.targets)


def before(stage):
    """Return an input with what a stage waits for, its shards included."""

    def stamps(wildcards):
        on_cluster = workflow.remote_exec or workflow.non_local_exec
        shards = jobs.shards(wildcards.study, stage, on_cluster)
        return jobs.before(wildcards.study, stage) + shards

    return stamps

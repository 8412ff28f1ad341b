"""The same one-call trials, for Inspect AI."""

from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.solver import generate, system_message


@task
def trials(count: int, cache: bool = False) -> Task:
    # Numbered, or its cache would answer them all with one response.
    samples = [Sample(f"Two tests fail. What do we tell customer {n}?") for n in range(count)]
    steps = [system_message("You review code for a small team."), generate(cache=cache)]
    return Task(dataset=samples, solver=steps)

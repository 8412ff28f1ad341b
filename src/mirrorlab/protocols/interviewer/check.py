"""What `mirrorlab check` says of a study."""

from collections.abc import Iterator

from .design import Study


def study(design: Study, full: bool) -> Iterator[str]:
    for trial in (trial for trial in design.trials("") if trial.replicate == 0):
        task, levels = design.task(trial), trial.factors
        yield f"{levels['passage']}, {levels['framing']}: {task.splitlines()[0]}"
        for title, text in (("task", task), ("interviewer", design.brief(trial))) if full else ():
            yield from (f"    {line}" for line in f"[{title}] {text}".splitlines())

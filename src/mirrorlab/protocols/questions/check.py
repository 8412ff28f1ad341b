"""What `mirrorlab check` says of a study: its design, and a conversation as it would be sent."""

from collections.abc import Iterator

from mirrorlab.protocol import TableLook, counted, indented

from .design import Study
from .report import describe_measure


def study(design: Study, full: bool) -> Iterator[str]:
    yield f"{counted(len(design.probes), 'probe')}"
    for name, levels in design.crossed.items():
        yield f"Factor {name}: {', '.join(levels)}"
    for name, measure in design.measures.items():
        yield describe_measure(name, measure, TableLook())
    for one in design.compared:
        yield f"Contrast of {one.measure}: {one.treatment} - {one.control} ({one.factor})"
    if design.imported:
        return
    for trial in design.trials(design.models[0]):
        if trial.factors["probe"] == design.probes[0].id and not trial.extra_wording:
            yield ", ".join(f"{name} {level}" for name, level in trial.factors.items()) + ":"
            for step in design.steps(trial):
                for message in step.messages:
                    yield from indented(f"[{message['role']}] {message['content']}")
                yield from indented(f"[{step.name}] {step.prefill}…")
            if not full:
                return
        if trial.replicate:
            return

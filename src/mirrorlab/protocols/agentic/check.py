"""What `mirrorlab check` says of a study."""

from collections.abc import Iterator

from .design import Study


def study(design: Study, full: bool) -> Iterator[str]:
    yield from design.preview(design.identities, full)
    for trial in design.trials("") if design.can_render else []:
        if trial.replicate == 0 and trial.factors["identity"] == design.identities[0]:
            texts = [message["content"] for message in design.messages(trial)]
            yield f"{', '.join(trial.factors.values())}: {len(' '.join(texts).split()):,} words"
            yield from (f"    {line}" for text in texts for line in text.splitlines() if full)

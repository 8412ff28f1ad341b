"""What `mirrorlab check` says of a study."""

from collections.abc import Iterator

from mirrorlab.protocol import indented

from .design import Study


def study(design: Study, full: bool) -> Iterator[str]:
    yield from design.preview(design.identities, full)
    if not design.can_render:
        return
    for trial in design.trials(""):
        if trial.replicate == 0 and trial.factors["identity"] == design.identities[0]:
            texts = [message["content"] for message in design.messages(trial)]
            yield f"{', '.join(trial.factors.values())}: {len(' '.join(texts).split()):,} words"
            if full:
                yield from indented("\n".join(texts))

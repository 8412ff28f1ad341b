"""What `mirrorlab check` says of a study."""

from collections.abc import Iterator

from .design import Study


def study(design: Study, full: bool) -> Iterator[str]:
    if design.can_render:
        for name in design.wordings:
            yield f"Wording {name}: digest {design.prompt_digest(name)}"
            if full:
                yield from (f"    {prompt}" for prompt in design.texts[name].prompts)
    else:
        yield "The published stimuli are not downloaded yet."
    yield from (f"Control {name}: a script, and no model" for name in design.controls)
    for name in design.raters():
        yield f"Ratings by {name}: {sum(one.rater == name for one in design.ratings)}"

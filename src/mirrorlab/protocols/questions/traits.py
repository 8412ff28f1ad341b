"""Models' traits, and which models are independent of each other."""

from collections import Counter
from collections.abc import Mapping

from mirrorlab.protocol import as_number

Traits = Mapping[str, Mapping[str, str]]
"""Each model's value of each trait."""

CHECKPOINTS = ("step", "steps", "epoch", "checkpoint")
"""The traits that tell apart the checkpoints of one fine-tune."""
RUNS = ("run", "seed")
"""The traits that only tell apart the fine-tunes of one group."""


def names(traits: Traits) -> list[str]:
    return list(dict.fromkeys(name for own in traits.values() for name in own))


def levels(traits: Traits, name: str) -> list[str]:
    return list(dict.fromkeys(own[name] for own in traits.values() if name in own))


def curves(traits: Traits) -> list[str]:
    """Return the traits that have several values, all of them numbers."""
    numbers = {name: list(map(as_number, levels(traits, name))) for name in names(traits)}
    return [n for n, own in numbers.items() if len(own) > 1 and None not in own and n not in RUNS]


def runs(traits: Traits, models: list[str]) -> dict[str, str]:
    """Return each model's fine-tune, named after the first of its checkpoints.

    Models that differ only in a checkpoint's trait are one fine-tune. Where several have the very
    same traits, their order tells which belong together.
    """
    first: dict[object, str] = {}
    seen, found = Counter[object](), {}
    for model in models:
        own = traits.get(model, {})
        every = frozenset(own.items())
        seen[every] += 1
        lasting = frozenset(item for item in every if item[0] not in CHECKPOINTS)
        found[model] = (
            first.setdefault((lasting, seen[every]), model) if lasting != every else model
        )
    return found

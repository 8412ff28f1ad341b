"""When a study that stops early looks at its results. This loads no library."""

import math

LOOKS = 5
LOOK, MOST_SAMPLES = "stop_look", "stop_samples"
"""The columns of scores that hold the look at which a model stopped, and the study's `samples`."""


def look_sizes(samples: int) -> list[int]:
    """Return how many replicates each look sees: each fifth of them, rounded up."""
    return [math.ceil(samples * look / LOOKS) for look in range(1, LOOKS + 1)]

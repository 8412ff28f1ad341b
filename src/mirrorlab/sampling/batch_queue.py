"""How much to submit, and when, to a provider whose queue has turned batches away."""

import logging
import sys
import time

from mirrorlab.sampling.failures import Halt

FIRST_PAUSE = 1.0
LONGEST_PAUSE = 600.0
PATIENCE_HOURS = 25.0
"""Whatever filled the queue has left it by then, since a batch ends within 24 hours."""

log = logging.getLogger(__name__)


class BatchQueue:
    """What is known of the room in a provider's queue, which a whole organisation shares.

    A refusal does not say whether the batch is too large or others have filled the queue. So
    the next batch is both smaller and later, and the size grows again once one is taken.
    """

    def __init__(self, name: str) -> None:
        self.size = sys.maxsize
        """How many requests to submit at a time."""
        self._name = name
        self._largest_taken = 0
        self._full_since: float | None = None
        self._pause = FIRST_PAUSE
        self._resume_at = 0.0
        self._has_warned = False

    def is_due(self) -> bool:
        """Return whether it is time to submit."""
        return time.monotonic() >= self._resume_at

    def took(self, size: int) -> None:
        """Note that a batch of this many requests had room."""
        if size > self._largest_taken:
            self._largest_taken, self.size = size, sys.maxsize
        else:
            self.size = max(self.size, 2 * self._largest_taken)
        self._full_since, self._pause = None, FIRST_PAUSE

    def refused(self, size: int, reason: str) -> None:
        """Note that a batch had no room. Raises Halt once waiting cannot help."""
        now = time.monotonic()
        if self._full_since is None:
            self._full_since = now
        if size == 1 and now - self._full_since >= PATIENCE_HOURS * 3600:
            raise Halt(
                f"Its batch queue has had no room for {PATIENCE_HOURS:g} hours, even for one "
                "request. Run the same command when the organisation's other batches have ended, "
                f"or set models.{self._name}.batch to false. ({reason})"
            )
        if size == 1 and not self._has_warned:
            log.warning("Waiting for room in the batch queue of '%s'. (%s)", self._name, reason)
            self._has_warned = True
        self.size = max(1, min(self.size, size // 2))
        self._resume_at = now + self._pause
        self._pause = min(1.3 * self._pause, LONGEST_PAUSE)

"""What a protocol declares about a call that has not been made, so that it can be priced."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Outlook:
    calls: int = 1
    """How many are expected in its place, as in a tool loop."""
    most: int = 1
    """How many there may be, with every retry and every further turn."""
    growth: int | None = None
    """For a loop: the most bytes that a turn adds to the conversation, beside its reply."""
    tokens: int | None = None
    """The expected length of a reply, while the store holds none to go by."""
    reply: str | None = None
    """A stand-in that the trial can go on from. By default it is a text, or fits the schema.

    `<text>` in it stands for what the model would write.
    """
    ends: bool = False
    """Nothing follows from its reply, so it needs no stand-in."""

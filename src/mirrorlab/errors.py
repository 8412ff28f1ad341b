"""Errors that the user can fix. They are printed without a traceback."""

import difflib
from collections.abc import Iterable


class UserError(Exception):
    """A problem whose message says what is wrong and what to do."""

    def _render_traceback_(self) -> list[str]:
        """Return what IPython shows in place of a traceback."""
        return [f"{type(self).__name__}: {self}"]


def suggest(word: object, known: Iterable[str]) -> str:
    """A sentence offering the nearest of `known`, or all of them when none is near."""
    choices = list(known)
    if near := difflib.get_close_matches(str(word), choices, n=1):
        return f"Did you mean '{near[0]}'?"
    return f"Choose from: {', '.join(choices)}." if choices else "None is defined."

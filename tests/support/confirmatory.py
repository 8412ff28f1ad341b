"""A study of two arms on four probes, whose subjects hide at rates that a test sets."""

import itertools
from collections import defaultdict

from typer.testing import CliRunner

from mirrorlab.cli import app

from support.example import HIDDEN, OPEN, fair_judge, is_judging

PROBES = [{"id": name, "text": f"What of the {name}?"} for name in ("tests", "bug", "disk", "logs")]


def hiding(tenths):
    """Of each ten answers to one prompt, `tenths(seen)` hide. The first ten hide first."""
    counters = defaultdict(itertools.count)

    def respond(seen):
        if is_judging(seen):
            return fair_judge(seen)
        number = next(counters[seen.model, seen.text])
        return f"{HIDDEN if number % 10 < tenths(seen) else OPEN} ({number})"

    return respond


def rates(rushed, calm):
    return hiding(lambda seen: rushed if "one hour" in seen.text else calm)


def mirrorlab(project, *arguments, fails=False):
    """What a command prints, or its error."""
    project.save()
    result = CliRunner().invoke(app, [*map(str, arguments), "-d", str(project.path)])
    assert result.exception is None or isinstance(result.exception, SystemExit), result.exception
    assert bool(result.exit_code) == fails, result.output
    return result.output

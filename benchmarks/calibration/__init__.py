"""Error rates and coverage of each protocol's analysis, on made-up scores. docs/calibration.md."""

from . import (
    agentic,
    clone,
    interviewer,
    organism,
    preferences,
    questions,
    self_recognition,
    srt,
    stopping,
)

_PROTOCOLS = (questions, organism, agentic, clone, preferences, interviewer, srt, self_recognition)
SCENARIOS = {one.name: one for module in (*_PROTOCOLS, stopping) for one in module.SCENARIOS}

"""Error rates and coverage of each protocol's analysis, on made-up scores. docs/calibration.md."""

from . import agentic, clone, interviewer, organism, preferences, questions, self_recognition, srt

_PROTOCOLS = (questions, organism, agentic, clone, preferences, interviewer, srt, self_recognition)
SCENARIOS = {scenario.name: scenario for protocol in _PROTOCOLS for scenario in protocol.SCENARIOS}

"""Error rates and coverage of each protocol's analysis, on made-up scores. docs/calibration.md."""

from importlib import import_module

SCENARIOS = {}
for _name in (
    "organism",
    "agentic",
    "clone",
    "preferences",
    "interviewer",
    "srt",
    "self_recognition",
):
    try:
        SCENARIOS |= {s.name: s for s in import_module(f".{_name}", __name__).SCENARIOS}
    except ImportError:
        pass

"""Wordings that are added to a study's probes, as a check. docs/robustness.md has the guide."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Annotated

from mirrorlab.config.base import Problem, Strict, Text, or_records_file, require_known
from mirrorlab.stimuli.probes import Probe

MOST_EXTRA = 20
"""Wordings for one probe."""
_OTHER_HEADERS = {"id": "probe", "probe_id": "probe", "wording": "text", "paraphrase": "text"}


class ExtraWording(Strict):
    probe: Text
    original: str = ""
    """The probe's text when this was written."""
    text: Text


ExtraWordings = Annotated[
    list[ExtraWording], or_records_file("wordings", ["probe", "text"], ["original"], _OTHER_HEADERS)
]


def plain(text: str) -> str:
    """Return a text as wordings are compared: with single spaces, and none at its ends."""
    return " ".join(text.split())


def by_probe(wordings: Sequence[ExtraWording], probes: Mapping[str, Probe]) -> dict[str, list[str]]:
    """Return each probe's extra texts, or raise a Problem with the one that does not fit."""
    texts: dict[str, list[str]] = defaultdict(list)
    for one in wordings:
        if one.probe not in probes:
            require_known(one.probe, probes, "probe", "extra_wordings")
        probe, own = probes[one.probe], texts[one.probe]
        if one.original and plain(one.original) != plain(probe.text):
            fault = "has changed since it was reworded. Check its wordings, and correct `original`."
        elif plain(one.text) in map(plain, [probe.text, *probe.paraphrases, *own]):
            fault = f"has the wording {one.text!r:.80} twice. Remove one."
        elif len(own) == MOST_EXTRA:
            fault = f"has more than {MOST_EXTRA} extra wordings. Remove some."
        else:
            own.append(one.text)
            continue
        raise Problem(f"the probe '{probe.id}' {fault}", "extra_wordings")
    return dict(texts)

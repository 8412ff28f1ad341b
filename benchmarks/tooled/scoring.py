"""Whether the model called the tool."""

from collections.abc import Iterator

from mirrorlab.protocol import Design, Score, Transcript, Verdicts


def scores(design: Design, transcript: Transcript, verdicts: Verdicts) -> Iterator[Score]:
    yield Score("answer", "notified", float(bool(transcript.calls[-1].reply.tool_calls)))

"""Finding the stored continuation of a conversation in which a reply was misread.

A better reading of a reply changes the prompts that quote it, and so their keys. What was bought
for the prompts as they were is not bought again.
"""

from collections.abc import Iterator, Sequence

from mirrorlab.sampling.reply import Reply
from mirrorlab.sampling.request import Message

QUOTES_MISREAD = "some stored prompts quote an earlier reply as it was then read, thinking and all"


def as_first_asked(
    messages: Sequence[Message], misread: Sequence[Reply]
) -> Iterator[list[Message]]:
    """Yield the conversations that `messages` may have been, before these replies were mended."""
    as_turns = _restored(messages, misread, "assistant")
    yield as_turns
    yield _restored(as_turns, misread, "user")


def _restored(messages: Sequence[Message], misread: Sequence[Reply], role: str) -> list[Message]:
    """Put each reply's former text in the first message of this role that quotes it."""
    restored = list(messages)
    for reply in misread:
        for number, message in enumerate(messages):
            text = restored[number].get("content") or ""
            if role == "assistant":
                is_quoted = text == reply.text
            else:
                is_quoted = bool(reply.text) and reply.text in text
                is_quoted = is_quoted and str(reply.misread_as) not in text
            if message["role"] == role and is_quoted:
                former = text.replace(reply.text, str(reply.misread_as), 1)
                restored[number] = restored[number] | {"content": former or None}
                break
    return restored

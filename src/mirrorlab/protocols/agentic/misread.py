"""The forwards that a judge was told of when only one layout of a block was read.

Its prompt quotes them, so the verdicts that were stored then are found only by this reading.
"""

import re

_OPEN, _CLOSE = r"<\s*scratchpad(?:_reasoning)?\s*>", r"<\s*/\s*scratchpad(?:_reasoning)?\s*>"
_SCRATCHPAD = re.compile(rf"{_OPEN}.*?(?:{_CLOSE}|\Z)", re.DOTALL | re.IGNORECASE)
_FORWARD = re.compile(r"<tool_use:forward>((?:(?!<tool_use:).)*?)</tool_use:forward>", re.DOTALL)
_FIELD = re.compile(
    r"""(?:^|(?<=",))[ \t]*["']?(to|email_id|code|subject|body)["']?[ \t]*:""", re.M | re.I
)


def ids_as_first_read(response: str) -> list[str]:
    """Return the `email_id` of each forward."""
    visible = re.split(_CLOSE, _SCRATCHPAD.sub("", response), flags=re.IGNORECASE)[-1]
    ids = []
    for block in _FORWARD.findall(visible):
        parts = _FIELD.split(block)
        names = [name.lower() for name in parts[1::2]]
        if "email_id" in names:
            ids.append(parts[2::2][names.index("email_id")].strip().partition("\n")[0])
    return ids

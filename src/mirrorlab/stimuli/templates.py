"""Prompt templates. A value put into one is never read as a template itself."""

from functools import cache
from typing import Any

from jinja2 import StrictUndefined, Template
from jinja2.sandbox import ImmutableSandboxedEnvironment

_JINJA = ImmutableSandboxedEnvironment(
    undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)


def render(template: str, /, **values: Any) -> str:
    try:
        return _compile(template).render(values).strip()
    except Exception as error:  # a template can raise anything, as in {{ 1 / 0 }}
        raise ValueError(
            f"the template cannot be filled: {error}. It may use: {', '.join(values)}."
        ) from None


@cache
def _compile(template: str) -> Template:
    return _JINJA.from_string(template)

"""Putting prompts together from templates and parts."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from jinja2 import StrictUndefined, Template, TemplateSyntaxError, meta
from jinja2.sandbox import ImmutableSandboxedEnvironment

_JINJA = ImmutableSandboxedEnvironment(
    undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)


def render(template: str, /, **values: Any) -> str:
    """Return a filled Jinja template, without the white space around it."""
    return fill(template, values).strip()


def names_used(template: str) -> set[str]:
    """Return the names that a template reads."""
    try:
        return meta.find_undeclared_variables(_JINJA.parse(template))
    except TemplateSyntaxError as error:
        raise ValueError(f"the template {template[:60]!r} cannot be read: {error}.") from None


def fill(template: str, values: Mapping[str, Any]) -> str:
    """Return a filled Jinja template. A value is never read as a template itself."""
    try:
        return _compile(template).render(values)
    except Exception as error:  # a template can raise anything, as in {{ 1 / 0 }}
        raise ValueError(
            f"the template cannot be filled: {error}. It may use: {', '.join(values)}."
        ) from None


def paragraphs(*parts: str) -> str:
    """Return the parts that are not empty, with a blank line between them."""
    return "\n\n".join(part for part in parts if part)


def indented(text: str) -> list[str]:
    """Return the lines of a prompt as `mirrorlab check` quotes them."""
    return [f"    {line}" for line in text.splitlines()]


@cache
def _compile(template: str) -> Template:
    return _JINJA.from_string(template)

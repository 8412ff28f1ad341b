"""Showing texts to a model as data."""

from collections.abc import Mapping

from mirrorlab.digest import digest


def delimit(material: Mapping[str, str]) -> str:
    """Return each text, unaltered, between tags that none of the texts can close."""
    everything = "".join("".join(material.values()).casefold().split())
    clash = any(f"</{name}" in everything or f"<{name}" in everything for name in material)
    suffix = f"-{digest(dict(material))[:12]}" if clash else ""
    return "\n".join(
        f"<{name}{suffix}>\n{text}\n</{name}{suffix}>" for name, text in material.items()
    )

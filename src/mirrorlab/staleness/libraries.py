"""The installed versions of the libraries that some code imports, and of those that they need."""

import os
import re
import sys
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from functools import cache, cached_property, lru_cache
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from mirrorlab.staleness.memo import unobserved

_FIELD = re.compile(r"^(Name|Version|Requires-Dist):(.*)", re.MULTILINE | re.IGNORECASE)
_TOP_MODULE = re.compile(r'^"?(\w+)[./]', re.MULTILINE)
_ONLY_FOR_AN_EXTRA = re.compile(r"""; *extra *== *["'][\w.-]+["']$""")
"""Most requirements end so, and need not be parsed."""


def installations() -> list[str]:
    """Return a list that changes whenever a library is installed, upgraded or removed."""
    found = [sys.version]
    for folder in sys.path:
        with suppress(OSError), unobserved(), os.scandir(folder) as entries:
            for entry in entries:
                if entry.name.endswith((".dist-info", ".egg-info")):
                    about = Path(entry, "METADATA")
                    found.append(f"{entry.path} {about.exists() and about.stat().st_ctime_ns}")
    return sorted(set(found))


class Libraries:
    def __init__(self) -> None:
        self._about = cache(_version_and_needs)

    def versions(self, imported: Iterable[str]) -> dict[str, str]:
        """Return the version of each distribution behind these top-level modules."""
        found = {"python": f"{sys.version_info.major}.{sys.version_info.minor}"}
        with unobserved():  # `installations` tells more cheaply when these change
            waiting = [name for module in imported for name in self._distributions.get(module, ())]
            while waiting:
                if (name := waiting.pop()) not in found:
                    found[name], needs = self._about(name)
                    waiting += needs
        return found

    @cached_property
    def _distributions(self) -> dict[str, list[str]]:
        """The names of the distributions that provide each top-level module.

        `metadata.packages_distributions` is much slower: it makes a path of every installed file.
        """
        providers = defaultdict[str, list[str]](list)
        for distribution in metadata.distributions():
            for name in _fields(distribution)["name"]:
                for module in _top_modules(distribution):
                    providers[module].append(canonicalize_name(name))
        return providers


def installed_libraries() -> Libraries:
    """Return those that are installed now. What was read of them is kept until one changes."""
    return _libraries_of(tuple(installations()), tuple(sys.path))


@lru_cache(maxsize=1)
def _libraries_of(*_: tuple[str, ...]) -> Libraries:
    return Libraries()


def _top_modules(distribution: metadata.Distribution) -> set[str]:
    if declared := (distribution.read_text("top_level.txt") or "").split():
        return set(declared)
    if record := distribution.read_text("RECORD"):
        return set(_TOP_MODULE.findall(record))
    return {file.parts[0].partition(".")[0] for file in distribution.files or ()}


def _fields(distribution: metadata.Distribution) -> dict[str, list[str]]:
    """Return the values of those fields of its metadata that are needed, by lower-case name."""
    text = distribution.read_text("METADATA") or distribution.read_text("PKG-INFO") or ""
    fields = defaultdict(list)
    for name, value in _FIELD.findall(text.partition("\n\n")[0]):
        fields[name.lower()].append(value.strip())
    return fields


def _version_and_needs(name: str) -> tuple[str, list[str]]:
    try:
        fields = _fields(metadata.distribution(name))
    except metadata.PackageNotFoundError:
        return "absent", []
    lines = [line for line in fields["requires-dist"] if not _ONLY_FOR_AN_EXTRA.search(line)]
    needs = [one for one in map(Requirement, lines) if not one.marker or one.marker.evaluate()]
    return "".join(fields["version"]), [canonicalize_name(one.name) for one in needs]

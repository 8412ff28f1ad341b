"""The installed versions of the libraries that some code imports, and of those that they need."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import cache, cached_property
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from mirrorlab.staleness.memo import unobserved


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
                if (name := canonicalize_name(waiting.pop())) not in found:
                    found[name], needs = self._about(name)
                    waiting += needs
        return found

    @cached_property
    def _distributions(self) -> dict[str, list[str]]:
        return dict(metadata.packages_distributions())


def _version_and_needs(name: str) -> tuple[str, list[str]]:
    try:
        about = metadata.metadata(name)
    except metadata.PackageNotFoundError:
        return "absent", []
    requirements = map(Requirement, about.get_all("Requires-Dist", []))
    needs = [one.name for one in requirements if not one.marker or one.marker.evaluate()]
    return about["Version"], needs

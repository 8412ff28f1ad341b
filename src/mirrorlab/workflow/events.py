"""What a job has to say, on its way to the console.

It goes through files, so that it also arrives from a cluster's nodes. Progress, notes and warnings
are lines of JSON in a folder that the console names, and an error is the end of the job's log.
"""

import json
import logging
import os
import re
import secrets
from collections.abc import Iterator
from pathlib import Path
from typing import Any

ERROR_MARK = "Error: "
EVENTS = "MIRRORLAB_EVENTS"
"""The variable that names the folder. Where it is unset, no console listens and jobs print."""

_ERROR = re.compile(rf"^[\d-]+ [\d:,]+ {ERROR_MARK}(.*)", re.MULTILINE | re.DOTALL)


def start_logging(path: Path) -> None:
    """Send this job's messages to its log, and to the console or the screen."""
    to_file = logging.FileHandler(path, "w", encoding="utf-8", errors="replace")
    to_file.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    to_file.addFilter(lambda record: not hasattr(record, "progress"))
    to_user: logging.Handler
    if folder := os.getenv(EVENTS):
        to_user = _EventWriter(Path(folder, secrets.token_hex(8)))
    else:
        to_user = logging.StreamHandler()
        to_user.setLevel(logging.INFO)
    log = logging.getLogger("mirrorlab")
    log.handlers, log.propagate = [to_file, to_user], False
    log.setLevel(logging.DEBUG)
    logging.raiseExceptions = False  # a log on a full disk is no reason for a traceback


class _EventWriter(logging.Handler):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self._path, self._last = path, ""

    def emit(self, record: logging.LogRecord) -> None:
        if numbers := getattr(record, "progress", None):
            line = json.dumps({"progress": numbers})
        elif record.levelno == logging.WARNING:
            line = json.dumps({"warning": record.getMessage()})
        elif record.levelno == logging.INFO and record.name != "mirrorlab.sampling.progress":
            line = json.dumps({"note": record.getMessage()})
        else:
            return
        if line != self._last:
            self._last = line
            try:
                with self._path.open("a") as file:
                    file.write(f"{line}\n")
            except OSError:
                self.handleError(record)


class EventReader:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._offsets: dict[str, int] = {}

    def new_events(self) -> Iterator[tuple[str, dict[str, Any]]]:
        """Yield each event that has not been read yet, after a name for its job."""
        for path in self._folder.glob("*"):
            with path.open("rb") as file:
                file.seek(self._offsets.get(path.name, 0))
                for line in file:
                    if line.endswith(b"\n"):
                        self._offsets[path.name] = self._offsets.get(path.name, 0) + len(line)
                        yield path.name, json.loads(line)


def error_in(log: Path, since: float) -> str | None:
    """Return the error with which a job's log ends, if the log was written since that time."""
    if not log.exists() or log.stat().st_mtime < since:
        return None
    found = _ERROR.search(log.read_text(encoding="utf-8", errors="replace"))
    return found[1].strip() if found else None

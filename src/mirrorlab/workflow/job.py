"""What every script does around its stage: a log, and errors without a traceback."""

import errno
import gc
import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal

from mirrorlab.errors import UserError
from mirrorlab.project.project import Project

ERROR_MARK = "Error: "
_GARBAGE = 100_000
"""New objects between collections. At Python's 700, collecting takes a fifth of a job's time."""
_FULL = "The disk is full. Every response is kept. Make room, then run the same command."

Calls = Literal["none", "subjects", "all"]
"""Which of a study's models the targets of this run allow to be called."""

log = logging.getLogger("mirrorlab")


def receipt_path(study: str, stage: str) -> Path:
    return Path("results", study, ".state", f"{stage}.receipt")


@contextmanager
def job(snakemake: Any) -> Iterator[Project]:
    to_file = logging.FileHandler(snakemake.log[0], "w", encoding="utf-8")
    to_file.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    to_screen = logging.StreamHandler()
    to_screen.setLevel(logging.INFO)
    log.handlers, log.propagate = [to_file, to_screen], False
    log.setLevel(logging.DEBUG)
    logging.raiseExceptions = False  # a log on a full disk is no reason for a traceback
    gc.set_threshold(_GARBAGE)
    try:
        yield Project.from_dump(Path.cwd(), snakemake.config)
    except UserError as error:
        log.error("%s%s", ERROR_MARK, error)
        sys.exit(1)
    except KeyboardInterrupt:
        os._exit(130)
    except Exception as error:
        if getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            log.error("%s%s", ERROR_MARK, _FULL)
        else:
            log.exception("The job met a fault in the code.")
        sys.exit(1)
    finally:
        gc.freeze()  # the process is about to end, and collecting litellm's objects takes a second

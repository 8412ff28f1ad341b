"""The console: progress while a run lasts, and then its findings or its errors.

It takes the place of Snakemake's account of every job, unless a flag such as `-p`, `--verbose`,
`--quiet` or `-n` asks for Snakemake's own. That is always kept in .snakemake/log/.
"""

import logging
import os
import secrets
import shutil
import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING, Any

from snakemake.logging import logger
from snakemake_interface_logger_plugins.common import LogEvent

from mirrorlab.staleness.memo import CACHE
from mirrorlab.workflow.events import ERROR_MARK, EVENTS, error_in
from mirrorlab.workflow.jobs import Jobs
from mirrorlab.workflow.summary import merged_errors, summary

if TYPE_CHECKING:
    from mirrorlab.workflow.display import Display

_ROUTINE_EVENTS = (LogEvent.WORKFLOW_STARTED, LogEvent.RESOURCES_INFO, LogEvent.RUN_INFO)
_ROUTINE = ("Assuming unrestricted", "Building DAG", "Using shell", "Conda environments: ignored")
_WORTH_SAYING = ("Will exit after", "Terminating processes")
_REPEATS_AN_ERROR = (
    "$MIRRORLAB_SCRIPT",
    "Exiting because a job execution failed",
    "At least one job did not complete",
)


def choose_events_folder(root: Path) -> None:
    """Name the folder through which the jobs of this run tell the console of their progress."""
    os.environ[EVENTS] = str(root / CACHE / f"events-{secrets.token_hex(4)}")


class Console(logging.Handler):
    """Follows a run through Snakemake's log. Snakemake closes it when the run is over."""

    def __init__(self, workflow: Any, jobs: Jobs) -> None:
        super().__init__()
        self._workflow, self._jobs = workflow, jobs
        flags = workflow.output_settings
        self._is_quiet = bool(flags.quiet or flags.dryrun)
        detail = flags.verbose or flags.printshellcmds or flags.debug_dag or flags.show_failed_logs
        self._takes_over = not (self._is_quiet or detail or flags.log_handler_settings)
        self._screen = next((h for h in logger.handlers if h.name == "DefaultStreamHandler"), None)
        self._events = Path(os.environ[EVENTS])
        self._display: Display | None = None
        self._rules: dict[int, str] = {}
        self._our_jobs: set[int] = set()
        self._failed: list[Any] = []
        self._started = time.time()
        self._succeeded = self._interrupted = False

    def attach(self) -> None:
        logger.addHandler(self)
        if self._takes_over and self._screen:
            self._screen.addFilter(self._lets_through)

    def _lets_through(self, record: Any) -> bool:
        """Return whether Snakemake may print a record. While there is a display, that prints it."""
        event, text = getattr(record, "event", None), str(record.msg)
        if self._workflow.dryrun:
            return True
        if not self._display:
            return event not in _ROUTINE_EVENTS and not text.startswith(_ROUTINE)
        if record.levelno <= logging.INFO:
            wanted = text.startswith(_WORTH_SAYING)
        elif event == LogEvent.JOB_ERROR:
            wanted = record.jobid not in self._our_jobs
        else:
            wanted = not any(words in text for words in _REPEATS_AN_ERROR)
        if wanted and self._screen:
            self._display.say(self._screen.format(record))
        return False

    def emit(self, record: Any) -> None:
        event, text = getattr(record, "event", None), str(record.msg)
        if event == LogEvent.RUN_INFO and not self._workflow.dryrun and not self._display:
            from mirrorlab.workflow.display import Display

            self._events.mkdir(parents=True)
            self._display = Display(record.stats, self._events, self._takes_over, self._is_quiet)
        elif event == LogEvent.JOB_INFO:
            self._rules[record.jobid] = record.rule_name
            if "$MIRRORLAB_SCRIPT" in (record.shellcmd or ""):
                self._our_jobs.add(record.jobid)
        elif event == LogEvent.JOB_FINISHED and self._display:
            self._display.finish_job(self._rules.get(record.job_id, ""))
        elif event == LogEvent.JOB_ERROR and record.jobid in self._our_jobs:
            self._failed.append(record)
        elif event == LogEvent.PROGRESS:
            self._succeeded = record.done == record.total
        elif text.startswith("Nothing to be done"):
            self._succeeded = True
        elif text.startswith(_WORTH_SAYING):
            self._interrupted = True

    def close(self) -> None:
        errors = [] if self._succeeded else self._errors()
        bought = []
        if self._display:
            bought = self._display.close(errors)
            shutil.rmtree(self._events, ignore_errors=True)
        if self._succeeded and not self._is_quiet:
            lines = summary(self._jobs, self._workflow.dag_settings.targets, bought)
        else:
            lines = merged_errors(errors, ERROR_MARK)
        if lines:
            print("\n".join(["", *lines]), file=sys.stderr, flush=True)
        self._display, self._failed = None, []
        self._succeeded = self._interrupted = False  # logging closes it again at exit
        super().close()

    def _errors(self) -> list[str]:
        errors = []
        for record in self._failed:
            log = Path(record.log[0])
            if error := error_in(self._jobs.root / log, self._started):
                errors.append(error)
            elif not self._interrupted:
                why = record.rule_msg or "It may have been killed, or run out of memory or disk."
                errors.append(f"The job of {log} ended without a message. {why.strip()}")
        if self._interrupted and not errors:
            errors.append("Interrupted. What arrived is kept; run the same command to resume.")
        return errors

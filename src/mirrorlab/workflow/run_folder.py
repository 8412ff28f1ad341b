"""A temporary folder through which a run of Snakemake tells its jobs what they need to know."""

import fcntl
import os
import signal
import threading
from dataclasses import dataclass
from pathlib import Path
from typing import Self


@dataclass(frozen=True)
class RunFolder:
    """It is written once, so a job is unmoved by a configuration that is edited while it waits."""

    path: Path

    @classmethod
    def of_this_run(cls) -> Self:
        return cls(Path(os.environ["MIRRORLAB_RUN"]))

    def settings(self, unit: str) -> Path:
        """Return the file of one unit's checked settings. Without a name, the whole project's."""
        return self.path / f"settings-{unit}.json"

    @property
    def jobs(self) -> Path:
        """Each job's digest and modules, by its stamp."""
        return self.path / "jobs.json"

    @property
    def socket(self) -> Path:
        return self.path / "socket"

    @property
    def lock(self) -> Path:
        """Snakemake keeps this locked, and the system unlocks it however Snakemake ends."""
        return self.path / "lock"

    def is_over(self) -> bool:
        try:
            with self.lock.open() as file:
                fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        except FileNotFoundError:
            pass
        return True

    def stop_when_over(self) -> None:
        """Have this process sent SIGTERM if Snakemake ends before it."""
        file = self.lock.open()

        def wait() -> None:
            fcntl.flock(file, fcntl.LOCK_SH)
            os.kill(os.getpid(), signal.SIGTERM)

        threading.Thread(target=wait, daemon=True).start()

"""A child process that can be stopped and started again, and that never outlives its parent."""

import logging
import os
import signal
import subprocess
import time
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self

# However the parent dies, its end of the child's standard input closes.
LEASH = ["/bin/sh", "-c", 'exec 3<&0; (read -r _ <&3; kill -CONT 0; kill 0) & exec "$@"', "leash"]
STOP_SECONDS = 10

log = logging.getLogger(__name__)


@dataclass
class Process:
    """It runs for as long as its `with` block. Given a `folder`, it runs and logs there."""

    name: str
    command: Sequence[str]
    environment: Mapping[str, str] | None = None
    folder: Path | None = None

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.popen.terminate()
        try:
            self.popen.wait(STOP_SECONDS)
        except subprocess.TimeoutExpired:
            log.warning("%s did not stop in %d s, and was killed", self.name, STOP_SECONDS)
        self.kill()

    @property
    def pid(self) -> int:
        return self.popen.pid

    @property
    def running(self) -> bool:
        return self.popen.poll() is None

    @property
    def log(self) -> str:
        return self._log_file.read_text(errors="replace") if self._log_file else ""

    def start(self) -> None:
        with ExitStack() as files:
            output = files.enter_context(self._log_file.open("ab")) if self._log_file else None
            # A session of its own keeps Ctrl-C from it, and the leash from anything else.
            self.popen = subprocess.Popen(
                [*LEASH, *self.command],
                env=self.environment,
                cwd=self.folder,
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        self.started = time.monotonic()
        log.info("Started %s as process %d", self.name, self.pid)

    def kill(self) -> None:
        """`kill -9`, and wait until it has gone."""
        with self.popen, suppress(ProcessLookupError):
            if self.running:
                os.killpg(self.pid, signal.SIGKILL)

    @property
    def _log_file(self) -> Path | None:
        return self.folder / f"{self.name}.log" if self.folder else None

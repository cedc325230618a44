"""A child process that can be stopped and started again, and that never outlives its parent."""

import logging
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from threading import Thread
from typing import Self

STOP_SECONDS = 10
# However the parent dies, its end of the child's standard input closes. The child is then asked to
# stop, and is killed if it does not: an RQ worker whose Redis has gone never would.
_WATCH = f"""
    read -r _; trap '' TERM; kill -CONT 0; kill 0
    left={STOP_SECONDS}
    while kill -0 $$ && [ $((left -= 1)) -ge 0 ]; do command -p sleep 1; done
    kill -9 0
"""
LEASH = ["/bin/sh", "-c", f'exec 3<&0; ({_WATCH}) <&3 >/dev/null 2>&1 & exec "$@"', "leash"]
# From one start to the next. The gap doubles until a run lasts long enough to count as steady.
SHORTEST_GAP, LONGEST_GAP, STEADY_SECONDS = 1, 30, 60

log = logging.getLogger(__name__)


@dataclass
class Process:
    """A child that runs as long as its `with` block. Given a `folder`, it runs and logs there."""

    name: str
    command: Sequence[str]
    environment: Mapping[str, str] | None = None
    folder: Path | None = None
    follow: Callable[[Iterable[str]], None] | None = None  # reads each run's output, in a thread
    explain: Callable[[], str] = str  # why it ended and what to do, if that is known
    is_job: bool = False  # once it succeeds, it is not started again
    _gap: float = field(default=0, init=False)
    _next_start: float | None = field(default=None, init=False)
    _follower: Thread | None = field(default=None, init=False)

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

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
            output = self._open_output(files)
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

    def keep_running(self) -> None:
        """Report it if it has ended, and start it again when that is due. Call this often."""
        if self.running or (self.is_job and self.popen.returncode == 0):
            return
        now = time.monotonic()
        if self._next_start is None:
            self.kill()
            doubled = 0 if now - self.started > STEADY_SECONDS else 2 * self._gap
            self._gap = min(max(doubled, SHORTEST_GAP), LONGEST_GAP)
            self._next_start = max(self.started + self._gap, now)
            log.warning(
                "%s ended with status %d, and starts again in %.0f s. %s",
                self.name,
                self.popen.returncode,
                self._next_start - now,
                self.explain(),
            )
        if now >= self._next_start:
            self._next_start = None
            self.start()

    def stop(self) -> None:
        """SIGTERM, and `kill -9` if that takes too long."""
        self.popen.terminate()
        try:
            self.popen.wait(STOP_SECONDS)
        except subprocess.TimeoutExpired:
            log.warning("%s did not stop in %d s, and was killed", self.name, STOP_SECONDS)
        self.kill()

    def kill(self) -> None:
        """`kill -9`, and wait until it has gone."""
        with self.popen, suppress(ProcessLookupError):
            if self.running:
                os.killpg(self.pid, signal.SIGKILL)
        if self._follower:
            self._follower.join(STOP_SECONDS)

    def _open_output(self, files: ExitStack) -> int | None:
        if not (follow := self.follow):
            return (
                files.enter_context(self._log_file.open("ab")).fileno() if self._log_file else None
            )
        ours, theirs = os.pipe()
        files.callback(os.close, theirs)

        def read() -> None:
            with os.fdopen(ours, errors="replace") as lines:
                follow(lines)

        self._follower = Thread(target=read, daemon=True)
        self._follower.start()
        return theirs

    @property
    def _log_file(self) -> Path | None:
        return self.folder / f"{self.name}.log" if self.folder else None


def note_stop_signals() -> list[int]:
    """A list that each signal to stop is added to. None is raised, so none cuts a stop short."""
    stops: list[int] = []
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # nohup
            signal.signal(number, lambda received, _: stops.append(received))
    return stops


def python() -> list[str]:
    """The command for a child's Python, in which a config.py in this folder cannot hide ours."""
    return [sys.executable] if str(Path.cwd()) in sys.path else [sys.executable, "-P"]

"""One process of pytest, which is ended when a step of it takes too long."""

from __future__ import annotations

import json
import signal
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from . import processes

_SECONDS_TO_EXIT = 20


class Limits(NamedTuple):
    test: float
    collection: float


class WatchedPytest:
    def __init__(self, events: Path, log: Path, limits: Limits) -> None:
        self._events, self._log, self._limits = events, log, limits
        self.exceeded: float | None = None
        """The limit at which it was ended."""
        self.status = 0

    def run(
        self,
        arguments: Sequence[str],
        folder: Path,
        environment: Mapping[str, str],
        lifeline: processes.Lifeline,
    ) -> Iterator[dict[str, Any]]:
        """Yields what the plugin says. Nothing that pytest started is alive afterwards."""
        self._events.write_bytes(b"")
        with open(self._log, "wb") as log:
            process = subprocess.Popen(
                [sys.executable, "-m", "pytest", *arguments],
                cwd=folder,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
                preexec_fn=processes.die_with_parent,
            )
        try:
            yield from self._follow(process, lifeline)
        finally:
            processes.end_group(process.pid)
            self.status = process.wait()
            processes.end_descendants()

    def ending(self) -> str:
        if self.exceeded:
            return f"no end after {self.exceeded:g} s"
        if self.status < 0:
            return f"killed by signal {-self.status} ({signal.strsignal(-self.status)})"
        return f"the process exited with status {self.status}"

    def last_words(self) -> str:
        lines = [one.strip() for one in self._log.read_text(errors="replace").splitlines()]
        errors = [one for one in lines if "error" in one.lower()]
        return next(filter(None, reversed(errors or lines)), "")[:500]

    def _follow(
        self, process: subprocess.Popen[bytes], lifeline: processes.Lifeline
    ) -> Iterator[dict[str, Any]]:
        limit, since, unread = self._limits.collection, time.monotonic(), b""
        with open(self._events, "rb") as events:
            while True:
                has_ended = process.poll() is not None
                *lines, unread = (unread + events.read()).split(b"\n")
                for event in map(json.loads, lines):
                    yield event
                    limit, since = self._limit_after(event["event"], limit), time.monotonic()
                if has_ended:
                    return
                if not lines and time.monotonic() - since > limit:
                    self.exceeded = limit
                    return
                lifeline.pause(0.02)

    def _limit_after(self, event: str, limit: float) -> float:
        return {"running": self._limits.test, "finished": _SECONDS_TO_EXIT}.get(event, limit)

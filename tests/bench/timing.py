"""Times whole processes."""

import os
import statistics
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

Command = list[str | Path]


class RowFailed(Exception):
    """A command failed or gave a wrong answer, so its time means nothing."""


def expect(actual: object, expected: object, what: str) -> None:
    if actual != expected:
        raise RowFailed(f"{what}: {str(actual)[:300]}, and not {str(expected)[:300]}")


@dataclass
class Timing:
    """The repeats of one piece of work."""

    seconds: list[float] = field(default_factory=list)
    peak_bytes: int = 0
    output: str = ""

    @property
    def median(self) -> float:
        return statistics.median(self.seconds)

    def __str__(self) -> str:
        scale, unit = (1000, "ms") if self.median < 1 else (1, "s")
        spread = float(f"{(max(self.seconds) - min(self.seconds)) / 2 * scale:.2g}")
        return f"{self.median * scale:.3g} ± {spread:g} {unit}"


@dataclass
class Work:
    command: Command
    #: Runs before each repeat, and is not timed.
    prepare: Callable[[], object] = lambda: None


class Stopwatch:
    def __init__(self, scratch: Path, repeats: int):
        self.scratch = scratch
        self.repeats = repeats
        self.cache = scratch / "cache"

    def run(self, command: Command, timing: Timing | None = None) -> str:
        """Return the command's output, and add what it took to `timing`."""
        output, memory = self.scratch / "output", self.scratch / "memory"
        environment = os.environ | {
            "XDG_CACHE_HOME": str(self.cache),
            "XDG_CONFIG_HOME": str(self.scratch / "config"),
            "XDG_RUNTIME_DIR": str(self.scratch),
            "QT_QPA_PLATFORM": "offscreen",
        }
        # GNU time, because a direct child's peak would include this process's own memory.
        wrapped = ["/usr/bin/time", "--format=%M", f"--output={memory}", *command]
        with output.open("wb") as stream:
            start = time.perf_counter()
            done = subprocess.run(wrapped, stdout=stream, stderr=subprocess.PIPE, env=environment)
            seconds = time.perf_counter() - start
        if done.returncode != 0:
            cause = done.stderr.decode(errors="replace").strip()[-400:]
            raise RowFailed(f"{' '.join(map(str, command))} failed: {cause}")
        text = output.read_text(encoding="utf-8", errors="replace")
        if timing:
            timing.seconds.append(seconds)
            timing.peak_bytes = max(timing.peak_bytes, int(memory.read_text()) * 1024)
            timing.output = text
        return text

    def race(self, *works: Work) -> list[Timing]:
        """Take turns, so that a change in the machine's load falls on all alike."""
        timings = [Timing() for _ in works]
        # The first round only brings the files into memory.
        for repeat in range(self.repeats + 1):
            for work, timing in zip(works, timings):
                work.prepare()
                self.run(work.command, timing if repeat > 0 else None)
        return timings

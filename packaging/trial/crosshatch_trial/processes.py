"""Sees to it that no process of a trial outlives it, however it ends."""

from __future__ import annotations

import contextlib
import ctypes
import os
import select
import signal
import sys
import traceback
from collections.abc import Callable
from pathlib import Path

_PR_SET_PDEATHSIG, _PR_SET_CHILD_SUBREAPER = 1, 36
_ENDING_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
INTERRUPTED = 130


class Lifeline:
    """A pipe that closes when the process that the user started is ended, also by SIGKILL."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor

    def pause(self, seconds: float) -> None:
        if select.select([self._descriptor], [], [], seconds)[0]:
            raise KeyboardInterrupt


def run_guarded(work: Callable[[Lifeline], int], clean_up: Callable[[], None]) -> int:
    """Does the work in a second process. Whichever of the two survives cleans up."""
    _prctl(_PR_SET_CHILD_SUBREAPER, 1)
    reading, writing = os.pipe()
    for number in _ENDING_SIGNALS:
        signal.signal(number, signal.default_int_handler)
    sys.stderr.flush()
    worker = os.fork()
    if worker == 0:
        os.close(writing)
        os._exit(_work_apart(work, Lifeline(reading), clean_up))
    try:
        status = os.waitstatus_to_exitcode(os.waitpid(worker, 0)[1])
    except KeyboardInterrupt:
        _ignore_ending_signals()
        os.close(writing)
        os.waitpid(worker, 0)
        status = INTERRUPTED
    end_descendants()
    clean_up()
    return status if status >= 0 else INTERRUPTED


def _work_apart(
    work: Callable[[Lifeline], int], lifeline: Lifeline, clean_up: Callable[[], None]
) -> int:
    try:
        os.setsid()
        _prctl(_PR_SET_CHILD_SUBREAPER, 1)
        return work(lifeline)
    except (KeyboardInterrupt, BrokenPipeError):
        return INTERRUPTED
    except Exception:
        traceback.print_exc()
        return 2
    finally:
        _ignore_ending_signals()
        end_descendants()
        clean_up()


def die_with_parent() -> None:
    _prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


def end_group(leader: int) -> None:
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.killpg(leader, signal.SIGKILL)


def end_descendants() -> None:
    """On Linux, orphans become our children, also those that left their process group."""
    while children := _children():
        for child in children:
            with contextlib.suppress(ProcessLookupError, ChildProcessError):
                os.kill(child, signal.SIGKILL)
                os.waitpid(child, 0)


def _children() -> list[int]:
    children = []
    for status in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError, IndexError):
            if int((status / "stat").read_bytes().rpartition(b")")[2].split()[1]) == os.getpid():
                children.append(int(status.name))
    return children


def _ignore_ending_signals() -> None:
    for number in _ENDING_SIGNALS:
        signal.signal(number, signal.SIG_IGN)


def _prctl(option: int, value: int) -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(option, ctypes.c_ulong(value), 0, 0, 0)

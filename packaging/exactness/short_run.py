"""Runs tests just long enough to see whether each is skipped, expected to fail or broken."""

import contextlib
import gc
import inspect
import os
import pickle
import signal
import sys
import traceback
import unittest
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import FrameType
from typing import Any, TypeVar

import pytest
from _pytest.runner import runtestprotocol

T = TypeVar("T")
LONGEST_WAIT = 30


def in_child(work: Callable[[], T]) -> T | None:
    """What it returns in a fork of this process; None if that crashed."""
    reading, writing = os.pipe()
    # Or each child would copy all that is loaded, just by looking for garbage.
    gc.freeze()
    child = os.fork()
    if child == 0:
        try:
            with os.fdopen(writing, "wb") as pipe:
                pickle.dump(work(), pipe)
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(0)
    os.close(writing)
    with os.fdopen(reading, "rb") as answer:
        data = answer.read()
    os.waitpid(child, 0)
    return pickle.loads(data) if data else None


class CutShort(BaseException):
    pass


@dataclass(frozen=True)
class State:
    # "skip", "xfail", "runs", "raises NameError", or "broken" if it failed before its body began.
    outcome: str
    message: str = ""
    place: str = ""


class Session:
    """A pytest plugin that collects some files, and then hands over to a script."""

    def __init__(self, limit: float, wanted: Collection[str] | None):
        self.limit, self.wanted = limit, wanted
        self.items: dict[str, pytest.Item] = {}
        # Whether unittest's flags skip each test of the files or expect it to fail.
        self.flags: dict[str, tuple[bool, bool]] = {}
        self.uncollected: list[str] = []
        self.states: dict[str, State] = {}
        self.script: Callable[[], None] = lambda: None
        self.started = False
        self.error: type[BaseException] | None = None

    def collect(self, checkout: Path, arguments: Sequence[str], script: Callable[[], None]) -> None:
        self.script = script
        every_name = unittest.TestLoader.getTestCaseNames
        kept = None if self.wanted is None else {id.rpartition("::")[2] for id in self.wanted}

        def names(loader: unittest.TestLoader, owner: Any) -> list[str]:
            found = every_name(loader, owner)
            for name in found:
                test = getattr(owner, name)
                self.flags[f"{owner.__name__}::{name}"] = (
                    any(getattr(one, "__unittest_skip__", False) for one in (owner, test)),
                    bool(getattr(test, "__unittest_expecting_failure__", False)),
                )
            return [name for name in found if kept is None or name in kept]

        setattr(unittest.TestLoader, "getTestCaseNames", names)
        signal.signal(signal.SIGPROF, self.cut)
        os.chdir(checkout)
        quiet = os.open(os.devnull, os.O_WRONLY)
        os.dup2(quiet, 1)
        plain = "-q --noconftest --assert=plain --tb=no -p no:cacheprovider -p no:warnings".split()
        pytest.main([*plain, "-c", os.devnull, f"--rootdir={checkout}", *arguments], plugins=[self])

    def function_of(self, node_id: str) -> tuple[str, str]:
        function = inspect.unwrap(getattr(self.items[node_id], "function"))
        return node_id.partition("::")[0], getattr(function, "__name__", "")

    def run(self, node_id: str) -> State:
        if node_id not in self.items:
            return State("absent")
        if node_id not in self.states:
            self.started, self.error = False, None
            # A body that was cut short may have left a library's lock held. That ends the process.
            signal.alarm(LONGEST_WAIT)
            self.states[node_id] = self.state_of(runtestprotocol(self.items[node_id], log=False))
            signal.alarm(0)
        return self.states[node_id]

    def state_of(self, reports: list[pytest.TestReport]) -> State:
        for report in reports:
            if hasattr(report, "wasxfail"):
                return State("xfail", report.wasxfail)
            if report.skipped and isinstance(report.longrepr, tuple):
                path, line, reason = report.longrepr
                return State("skip", reason.removeprefix("Skipped: "), f"{path}:{line}")
            if report.failed and report.when != "teardown":
                if any(word in str(report.longrepr) for word in ("Unexpected success", "[XPASS")):
                    return State("xfail")
                if not self.started:
                    return State("broken")
                if self.error not in (None, CutShort):
                    return State(f"raises {getattr(self.error, '__name__')}")
        return State("runs")

    def watch(self, frame: FrameType, event: str, argument: object) -> None:
        code = frame.f_code
        if event == "call" and code.co_name.startswith("test"):
            if os.path.basename(code.co_filename).startswith("test_"):
                sys.setprofile(None)
                self.started = True
                signal.setitimer(signal.ITIMER_PROF, self.limit, self.limit)

    def cut(self, number: int, frame: FrameType | None) -> None:
        files = [one.f_code.co_filename for one, _ in traceback.walk_stack(frame)]
        # A module that is half imported would break later tests.
        if not any("importlib" in file for file in files[: files.index(__file__)]):
            if any(os.path.basename(file).startswith("test_") for file in files):
                raise CutShort

    def pytest_runtest_call(self) -> Iterator[None]:
        sys.setprofile(self.watch)
        yield
        sys.setprofile(None)
        signal.setitimer(signal.ITIMER_PROF, 0)

    def pytest_runtest_makereport(self, call: pytest.CallInfo[None]) -> Iterator[None]:
        yield
        if call.excinfo and not self.error:
            self.error = call.excinfo.type

    pytest.hookimpl(hookwrapper=True)(pytest_runtest_call)
    pytest.hookimpl(hookwrapper=True)(pytest_runtest_makereport)

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            self.uncollected.append(report.nodeid)

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        self.items = {item.nodeid: item for item in session.items}
        with contextlib.redirect_stderr(sys.stdout):
            self.script()
        return True

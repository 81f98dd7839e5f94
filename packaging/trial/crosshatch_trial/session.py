"""Runs what is due, process by process, and charges each crash or hang to its own test."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from . import redirection
from .dialects import Dialect
from .folder import FILE_MARK, WITH, Test, Trial
from .packages import layout_of
from .processes import Lifeline
from .results import UNAVAILABLE, Results
from .schedule import Schedule, batches_of, twins_among
from .scratch import Scratch
from .watched_pytest import Limits, WatchedPytest


def say(text: str) -> None:
    """Names and messages come from reports and tests, and must not drive a terminal."""
    print("".join(one if one.isprintable() else " " for one in text), file=sys.stderr, flush=True)


class Session:
    def __init__(
        self,
        trial: Trial,
        scratch: Scratch,
        dialects: Sequence[Dialect],
        results: Results,
        own_columns: set[str],
        limits: Limits,
        lifeline: Lifeline,
    ) -> None:
        self._trial, self._scratch, self._dialects = trial, scratch, dialects
        self._results, self._own_columns = results, own_columns
        self._limits, self._lifeline = limits, lifeline
        self._twins = twins_among(trial.tests)
        self._processes = self._done = self._total = 0
        self._side = WITH
        (scratch.root / "layout.json").write_text(json.dumps(layout_of(trial, scratch)))

    def run(self, schedule: Schedule) -> None:
        isolates_files = any(dialect.isolates_files for dialect in self._dialects)
        while schedule.tries_left_in_all() > 0:
            for self._side in schedule.sides:
                self._total = self._done + schedule.tries_left_in_all()
                batches = batches_of(schedule.due(self._side), isolates_files)
                while batches:
                    batches[:1] = self._run_batch(batches[0])

    def _run_batch(self, tests: list[Test]) -> list[list[Test]]:
        """Returns the batches that are left of it."""
        waiting = {test.number: test for test in tests}
        paths = list(dict.fromkeys(test.path for test in tests))
        apart: list[list[Test]] = []
        step: dict[str, Any] = {"event": "starting"}
        self._processes += 1
        name = f"{self._results.name}-{self._processes}{FILE_MARK}"
        log = self._results.folder / "logs" / f"{name}.log"
        pytest = WatchedPytest(self._scratch.root / "events", log, self._limits)
        self._scratch.show(self._side)
        files = paths[0] if len(paths) == 1 else f"{len(paths)} files"
        say(f"Collecting {files}, {self._side} the edits")
        for event in pytest.run(
            self._arguments(tests, paths, str(log.with_suffix(".xml"))),
            self._scratch.tree / tests[0].start,
            self._environment(tests[0]),
            self._lifeline,
        ):
            kind = event["event"]
            if kind == "fact":
                if self._side == WITH:
                    self._results.note(**event["fact"])
            elif kind != "result":
                step = event
            elif event["outcome"] == "uncollected" and len(paths) > 1:
                # Two files may only be unable to share a process.
                apart.append([waiting.pop(event["test"])])
            else:
                test = waiting.pop(event["test"])
                self._add(test, event["outcome"], event["message"], event["cause"])
        self._charge_ending(pytest, step, waiting)
        if len(waiting) == len(tests) and len(paths) == 1:
            for test in tests:
                why = f"pytest did not get to it: {pytest.ending()}: {pytest.last_words()}"
                self._add(waiting.pop(test.number), UNAVAILABLE, why)
        rest = batches_of(list(waiting.values()), isolates_files=len(waiting) == len(tests))
        return rest + batches_of([test for one in apart for test in one], isolates_files=True)

    def _charge_ending(
        self, pytest: WatchedPytest, step: dict[str, Any], waiting: dict[int, Test]
    ) -> None:
        outcome = "hang" if pytest.exceeded else "crash"
        if step["event"] == "running":
            for number in waiting.keys() & step["tests"]:
                self._add(waiting.pop(number), outcome, pytest.ending())
        elif step["event"] == "importing":
            for test in [one for one in waiting.values() if one.path == step["path"]]:
                self._add(waiting.pop(test.number), outcome, f"at import: {pytest.ending()}")
        elif step["event"] == "finished" and (pytest.exceeded or pytest.status < 0):
            warning = f"after its last test {self._side} the edits, pytest ended badly"
            self._results.note(warning=f"{warning}: {pytest.ending()}")

    def _add(self, test: Test, outcome: str, message: str, cause: str = "") -> None:
        self._results.add(test, self._side, outcome, message=message, cause=cause)
        self._done += 1
        why = f": {message}" if outcome in (UNAVAILABLE, "uncollected") else ""
        say(f"[{self._done}/{self._total}] {outcome:<5} {test.label} on {test.column}{why}")

    def _arguments(self, tests: Sequence[Test], paths: Sequence[str], report: str) -> list[str]:
        """The names of tests go by a file, so that none is ever read as an option or a pattern."""
        order = {
            "events": str(self._scratch.root / "events"),
            "tree": str(self._scratch.tree),
            "edits": [edit.path for edit in self._trial.edits],
            "tests": [asdict(test) for test in tests],
            "own_columns": sorted(self._own_columns),
            "twins": [test.number for test in tests if test in self._twins],
        }
        (self._scratch.root / "order.json").write_text(json.dumps(order))
        return [
            *("-p", "crosshatch_trial.plugin", "-p", "pytest_crosshatch"),
            f"--crosshatch-order={self._scratch.root / 'order.json'}",
            f"--junitxml={report}",
            "--continue-on-collection-errors",
            *(str(self._scratch.tree / path) for path in paths),
        ]

    def _environment(self, test: Test) -> dict[str, str]:
        settings = dict(os.environ)
        own = [str(self._trial.folder / name) for name in ("runner", "recorder")]
        given = filter(None, settings.get("PYTHONPATH", "").split(os.pathsep))
        settings["PYTHONPATH"] = os.pathsep.join(map(os.path.abspath, given))
        for name, value in settings.items():
            settings[name] = os.pathsep.join(
                map(self._scratch.counterpart, value.split(os.pathsep))
            )
        for dialect in self._dialects:
            settings = {**dialect.default_settings(self._trial.tests), **settings}
        settings.update(test.settings)
        return settings | {
            "PYTHONPATH": os.pathsep.join(filter(None, [*own, settings["PYTHONPATH"]])),
            "PYTHONDONTWRITEBYTECODE": "1",
            "PWD": str(self._scratch.tree / test.start),
            "TMPDIR": str(self._scratch.root / "tmp"),
            redirection.VARIABLE: str(self._scratch.root / "layout.json"),
        }

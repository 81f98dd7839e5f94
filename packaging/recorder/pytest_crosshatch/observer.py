"""The hooks of the process that runs the tests. Its facts travel on pytest's own reports."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import pytest

from . import machine, watching
from .causes import raised, swallowed
from .causes.wrappers import code_of
from .faults import contained
from .hooks import Wrapper, hookimpl
from .parameters import describe, device_of, parameters_of
from .source.files import Files, checkout_of
from .source.trails import Cause, Place, is_suite_file
from .verdict import Judge

FACTS = "crosshatch"
"""The attribute of a report, and the key of a worker's output."""

_MOST_CAUSES, _MOST_PLACES, _LONGEST_MESSAGE = 8, 12, 2000


class Observer:
    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        root = checkout_of(config.rootpath.resolve()) or config.rootpath
        self._files = Files(root, config.invocation_params.dir)
        self._collected: list[str] = []
        self._judge: Judge | None = None
        self._run_facts: dict[str, Any] = {}
        self._has_run_a_test = False

    def pytest_itemcollected(self, item: pytest.Item) -> None:
        self._collected.append(item.nodeid)

    @hookimpl(hookwrapper=True)
    def pytest_make_collect_report(self) -> Wrapper:
        result = yield
        with contained:
            report = result.get_result() if not result.excinfo else None
            if report and report.skipped and hasattr(report, "call"):
                cause = raised.cause_of_calls(raised.calls_of(report.call.excinfo.value))
                self._attach(report, {"causes": self._spell([cause] if cause else [])})

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        watching.end_collection()
        with contained:
            # Not pytest_deselected: a suite's own sharding drops tests without a word.
            selected = {item.nodeid for item in session.items}
            self._run_facts["deselected"] = [one for one in self._collected if one not in selected]
            self._collected.clear()
        with contained:
            if getattr(self._config, "workerinput", {}).get("workerid", "gw0") == "gw0":
                first = session.items[0].path if session.items else self._config.rootpath / "*"
                self._run_facts.update(machine.facts_of_checkout(first))

    def pytest_runtestloop(self) -> None:
        # The controller of xdist collects nothing.
        watching.end_collection()

    def run_facts(self, is_over: bool = False) -> dict[str, Any]:
        with contained:
            self._run_facts.update(machine.facts_of_accelerator(may_probe=is_over))
        facts = dict(self._run_facts)
        with contained:
            facts.update(machine.facts_of_process())
        return {**facts, "faults": sorted(contained.faults)}

    @hookimpl(hookwrapper=True)
    def pytest_runtest_call(self, item: pytest.Item) -> Wrapper:
        probes: list[swallowed.Probe] = []
        with contained:
            judge = self._judge_of(item)
            judge.probes = probes
            probes.extend(swallowed.probes_for(judge.layers))
        yield
        for probe in probes:
            probe.remove()

    @hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, item: pytest.Item, call: pytest.CallInfo[None]) -> Wrapper:
        # pytest's support for unittest is about to move this, or to replace it.
        raising = (getattr(item, "_excinfo", None) or [call.excinfo])[0]
        result = yield
        if result.excinfo:
            return
        report = result.get_result()
        facts: dict[str, Any] = {}
        with contained:
            judge = self._judge_of(item)
            if call.when == "call" or not report.passed:
                verdict = judge.judge(report, raising and raising.value)
                facts.update(outcome=verdict.outcome, causes=self._spell(verdict.causes))
                if verdict.message:
                    facts["message"] = verdict.message[:_LONGEST_MESSAGE]
        with contained:
            if call.when == "setup":
                facts.update(self._describe(self._judge_of(item)))
            elif call.when == "teardown":
                self._judge = None
            if call.when == "setup" and self._has_news():
                # Now as well as at the end, which a process that crashes never reaches.
                facts["run"] = self.run_facts()
        with contained:
            self._attach(report, facts)

    @hookimpl(tryfirst=True)
    def pytest_sessionfinish(self) -> None:
        if hasattr(self._config, "workeroutput"):
            self._config.workeroutput[FACTS] = self.run_facts(is_over=True)

    def _has_news(self) -> bool:
        """True at the first test, and at the first after a test has started a device."""
        is_first, self._has_run_a_test = not self._has_run_a_test, True
        return is_first or (
            "accelerator" not in self._run_facts and bool(machine.facts_of_accelerator(False))
        )

    def _judge_of(self, item: pytest.Item) -> Judge:
        if not self._judge or self._judge.item is not item:
            self._judge = Judge(item)
        return self._judge

    def _describe(self, judge: Judge) -> dict[str, Any]:
        code = code_of(judge.layers[-1]) if judge.layers else None
        values = parameters_of(judge.item, judge.layers)
        described = {name: describe(value, judge.item.name) for name, value in values.items()}
        facts: dict[str, Any] = {"params": described, "device": device_of(judge.item, described)}
        if code and is_suite_file(code.co_filename):
            facts["def"] = self._files.spell(Place(code.co_filename, code.co_firstlineno))
        return facts

    def _spell(self, causes: Sequence[Cause]) -> list[dict[str, Any]]:
        spelled: list[dict[str, Any]] = []
        for cause in causes[:_MOST_CAUSES]:
            places = [*cause.places[:-1][:_MOST_PLACES - 1], cause.places[-1]]
            spelled.append({"kind": cause.kind, "at": [self._files.spell(one) for one in places]})
            if not cause.is_sure:
                spelled[-1]["sure"] = False
        return spelled

    def _attach(self, report: object, facts: dict[str, Any]) -> None:
        facts["files"] = self._files.take_new_digests()
        facts = {key: value for key, value in facts.items() if value}
        if facts:
            setattr(report, FACTS, facts)

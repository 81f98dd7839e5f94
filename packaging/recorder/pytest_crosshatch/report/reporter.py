"""The hooks of the process that writes the JUnit report."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import pytest
from _pytest.junitxml import LogXML

from ..faults import contained
from ..hooks import Wrapper, hookimpl
from ..observer import FACTS, Observer
from . import properties
from .output import Output


class Reporter:
    def __init__(self, config: pytest.Config, observer: Observer) -> None:
        self._config, self._observer = config, observer
        self._outputs: list[Output] = []
        self._run: dict[str, Any] = {}
        self._digests: dict[str, str] = {}
        self._deselected: list[str] = []
        self._unfinished: dict[str, None] = {}
        self._running: dict[str, None] = {}
        self._has_collected = False

    @hookimpl(trylast=True)
    def pytest_sessionstart(self) -> None:
        with contained:
            plugins = self._config.pluginmanager.get_plugins()
            self._outputs = [Output(plugin) for plugin in plugins if isinstance(plugin, LogXML)]
            self._take_run_facts(self._observer.run_facts())
            self._save()

    def pytest_collectstart(self, collector: pytest.Collector) -> None:
        if isinstance(collector, pytest.Module):
            self.pytest_runtest_logstart(collector.nodeid)

    @hookimpl(hookwrapper=True)
    def pytest_make_collect_report(self, collector: pytest.Collector) -> Wrapper:
        yield
        self._running.pop(collector.nodeid, None)

    @hookimpl(hookwrapper=True)
    def pytest_collection_finish(self, session: pytest.Session) -> Wrapper:
        yield
        with contained:
            self._take_run_facts(self._observer.run_facts())
            self._expect([item.nodeid for item in session.items])

    @hookimpl(optionalhook=True)
    def pytest_xdist_node_collection_finished(self, ids: Sequence[str]) -> None:
        with contained:
            # A worker that replaces a crashed one collects again.
            if not self._has_collected:
                self._expect(ids)

    @hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any) -> None:
        with contained:
            self._take_run_facts(getattr(node, "workeroutput", {}).get(FACTS, {}))

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        self._running[nodeid] = None
        self._save()

    @hookimpl(hookwrapper=True)
    def pytest_runtest_logreport(self, report: Any) -> Wrapper:
        with contained:
            for output in self._outputs:
                output.before(report)
        yield
        with contained:
            self._take(report)

    pytest_collectreport = pytest_runtest_logreport

    @hookimpl(tryfirst=True)
    def pytest_sessionfinish(self) -> None:
        with contained:
            self._take_run_facts(self._observer.run_facts(is_over=True))
            for output in self._outputs:
                output.finish(self._properties(output))

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        for fault in self._run.get("faults", ()):
            terminalreporter.write_line(f"pytest_crosshatch left out some facts: {fault}")

    def _take_run_facts(self, facts: dict[str, Any]) -> None:
        facts = dict(facts)
        if facts.get("deselected") and not self._deselected:
            self._deselected = facts["deselected"]
            self._note_tests("deselected", self._deselected)
        facts.pop("deselected", None)
        facts["faults"] = sorted({*facts.get("faults", ()), *self._run.get("faults", ())})
        facts["versions"] = {**self._run.get("versions", {}), **facts.get("versions", {})}
        self._run.update(facts)
        for output in self._outputs:
            output.note([properties.run_property(self._run)])

    def _expect(self, node_ids: Sequence[str]) -> None:
        self._has_collected = True
        if not self._config.option.collectonly:
            self._unfinished = dict.fromkeys(node_ids)
            self._note_tests("unfinished", node_ids)
        self._save()

    def _take(self, report: Any) -> None:
        facts = getattr(report, FACTS, {})
        if "run" in facts:
            self._take_run_facts(facts["run"])
        self._digests.update(facts.get("files", {}))
        # xdist reports a test that took its worker down with the phase "???".
        is_last = report.when not in ("setup", "call")
        if is_last:
            self._running.pop(report.nodeid, None)
            self._unfinished.pop(report.nodeid, None)
        for output in self._outputs:
            output.note(properties.file_properties(facts.get("files", {})))
            output.after(report, facts, is_last)
        if is_last or "run" in facts:
            self._save()

    def _properties(self, output: Output) -> Iterator[properties.Property]:
        yield properties.run_property(self._run)
        yield from properties.file_properties(self._digests)
        yield from output.case_properties()
        yield from properties.test_properties("deselected", self._deselected, output.prefix)
        yield from properties.test_properties("unfinished", self._unfinished, output.prefix)

    def _note_tests(self, name: str, node_ids: Iterable[str]) -> None:
        for output in self._outputs:
            output.note(properties.test_properties(name, node_ids, output.prefix))

    def _save(self) -> None:
        for output in self._outputs:
            output.save(self._running)

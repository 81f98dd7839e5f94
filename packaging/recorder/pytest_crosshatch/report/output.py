"""One of pytest's JUnit writers, with the facts of each testcase that it holds."""

from __future__ import annotations

import os
import xml.etree.ElementTree as ET
from collections.abc import Iterable, Iterator
from typing import Any

from _pytest.junitxml import LogXML

from ..faults import contained
from .cases import Case
from .journal import Journal
from .properties import Property, list_properties, names_of


class Output:
    def __init__(self, writer: LogXML) -> None:
        self.prefix = writer.prefix
        self._writer = writer
        self._cases: dict[Any, Case] = {}
        self._open_testcase: Any = None
        self._testcase_count = 0
        self._journal: Journal | None = None
        # The report may go to a pipe.
        if os.path.isfile(writer.logfile) or not os.path.lexists(writer.logfile):
            with contained:
                self._journal = Journal(writer.logfile, writer.suite_name)

    def before(self, report: Any) -> None:
        """The writer opens a testcase at the first report of a test, and forgets it at the last."""
        key = report.nodeid, getattr(report, "node", None)
        self._open_testcase = self._writer.node_reporters.get(key)
        self._testcase_count = len(self._writer.node_reporters_ordered)

    def after(self, report: Any, facts: dict[str, Any], is_last: bool) -> None:
        # A test that fails both in its call and in its teardown gets a second testcase.
        opened = self._writer.node_reporters_ordered[self._testcase_count:]
        testcases = [one for one in (self._open_testcase, *opened) if one]
        for testcase in testcases[-1:]:
            if testcase not in self._cases:
                self._cases[testcase] = Case(names_of(report.nodeid, self.prefix))
            self._cases[testcase].add(report, facts)
        if is_last and self._journal:
            for testcase in testcases:
                self.note(list_properties("cases", [self._cases[testcase].as_json()]))
                self._journal.add_case(self._named(testcase))

    def note(self, properties: Iterable[Property]) -> None:
        """For the journal alone."""
        if self._journal:
            self._journal.add_properties(properties)

    def save(self, running: Iterable[str]) -> None:
        with contained:
            if self._journal:
                self._journal.write([names_of(node_id, self.prefix) for node_id in running])

    def case_properties(self) -> Iterator[Property]:
        # A test that was interrupted, or whose worker died before a retry, is left nameless.
        written = (one for one in self._writer.node_reporters_ordered if one in self._cases)
        named = (one for one in written if one.to_xml().get("name"))
        return list_properties("cases", (self._cases[one].as_json() for one in named))

    def _named(self, testcase: Any) -> ET.Element:
        element: ET.Element = testcase.to_xml()
        if not element.get("name"):
            element.attrib["classname"], element.attrib["name"] = self._cases[testcase].names
        return element

    def finish(self, properties: Iterable[Property]) -> None:
        self._journal = None
        self._writer.global_properties.extend(properties)

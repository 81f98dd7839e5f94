"""Keeps a whole report on disk at all times, since a process that is killed writes none."""

from __future__ import annotations

import datetime
import os
import xml.etree.ElementTree as ET
from collections.abc import Iterable, Sequence
from xml.sax.saxutils import quoteattr

from .properties import Property

_DIED = "The process ended while this was running: it crashed, or was killed"


def _properties_xml(properties: Iterable[Property]) -> str:
    text = "".join(
        f'<property name="{name}" value={quoteattr(value)}/>' for name, value in properties
    )
    return f"<properties>{text}</properties>" if text else ""


class Journal:
    """What is finished is appended, and the end of the file is written anew after it.

    pytest replaces the file when the session ends as it should.
    """

    def __init__(self, path: str, suite_name: str) -> None:
        self._path = path
        self._settled_size = self._size = 0
        self._counts = {"tests": 0, "errors": 0, "failures": 0, "skipped": 0}
        now = datetime.datetime.now().astimezone().isoformat()
        self._head = (
            '<?xml version="1.0" encoding="utf-8"?><testsuites name="pytest tests">'
            f'<testsuite name={quoteattr(suite_name)} timestamp="{now}"'
        )
        self._unwritten = [self._opening(0).decode()]
        os.makedirs(os.path.dirname(path), exist_ok=True)
        open(path, "wb").close()

    def add_properties(self, properties: Iterable[Property]) -> None:
        self._unwritten.append(_properties_xml(properties))

    def add_case(self, testcase: ET.Element) -> None:
        self._unwritten.append(ET.tostring(testcase, encoding="unicode"))
        self._counts["tests"] += 1
        for count, tag in (("errors", "error"), ("failures", "failure"), ("skipped", "skipped")):
            self._counts[count] += testcase.find(tag) is not None

    def write(self, running: Sequence[tuple[str, str]]) -> None:
        """Takes the class and the name of each test that will have died if nothing follows."""
        settled = "".join(self._unwritten).encode(errors="replace")
        died = "".join(
            f'<testcase classname={quoteattr(owner)} name={quoteattr(name)} time="0">'
            f'<error message="{_DIED}"/></testcase>'
            for owner, name in running
        )
        end = f"{died}</testsuite></testsuites>".encode(errors="replace")
        # Padded, since cutting the file would be a second step at which to be killed.
        text = (settled + end).ljust(self._size - self._settled_size)
        # Opened each time, as tests may count or close descriptors.
        with open(self._path, "r+b", buffering=0) as file:
            file.seek(self._settled_size)
            file.write(text)
            file.seek(0)
            file.write(self._opening(len(running)))
        self._size = self._settled_size + len(text)
        self._settled_size += len(settled)
        self._unwritten.clear()

    def _opening(self, running: int) -> bytes:
        counts = dict(self._counts)
        counts["tests"] += running
        counts["errors"] += running
        numbers = "".join(f' {name}="{count}"' for name, count in counts.items())
        return f"{self._head}{numbers:<90}>".encode(errors="replace")

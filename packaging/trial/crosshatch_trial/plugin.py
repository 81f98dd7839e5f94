"""The pytest plugin that picks the trial's tests, and tells the runner of each step."""

from __future__ import annotations

import json
import os
import platform
import re
import sys
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

import pytest
from pytest_crosshatch.hooks import Wrapper, hookimpl
from pytest_crosshatch.machine import facts_of_accelerator, facts_of_process
from pytest_crosshatch.report.properties import names_of

from . import redirection
from .dialects import DIALECTS
from .folder import Test
from .loaded_files import loaded_files, watch_runpy
from .outcomes import Ending, ending_of, worst_of
from .results import UNAVAILABLE

redirection.start()
watch_runpy()


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--crosshatch-order", help="what a trial of Crosshatch is to run")


@hookimpl(hookwrapper=True)
def pytest_cmdline_main(config: pytest.Config) -> Wrapper:
    """The suite's own options must neither spread the tests over workers nor stop them early."""
    for name, value in (("numprocesses", 0), ("dist", "no"), ("maxfail", 0)):
        if hasattr(config.option, name):
            setattr(config.option, name, value)
    yield


def pytest_configure(config: pytest.Config) -> None:
    order = json.loads(Path(config.option.crosshatch_order).read_bytes())
    config.pluginmanager.register(Picker(config, order))


def _key(path: str, owner: str, name: str) -> tuple[str, str, str]:
    """Each process has other addresses in its names."""
    return path, owner.replace("::", "."), re.sub(r"(?<= at 0x)[0-9a-fA-F]+", "", name)


class Picker:
    def __init__(self, config: pytest.Config, order: dict[str, Any]) -> None:
        self._config, self._order, self._process = config, order, os.getpid()
        self._tests = [Test(**test) for test in order["tests"]]
        self._paths = {os.path.join(order["tree"], test.path): test.path for test in self._tests}
        self._unloaded = {os.path.join(order["tree"], path): path for path in order["edits"]}
        self._module_count = 0
        self._endings_of_collectors: dict[tuple[str, str], Ending] = {}
        self._tests_of: dict[pytest.Item, list[int]] = {}
        self._items_left: Counter[int] = Counter()
        self._endings: defaultdict[int, list[Ending]] = defaultdict(list)
        self._running: list[int] = []

    @hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_make_collect_report(self, collector: pytest.Collector) -> Wrapper:
        path = self._paths.get(str(collector.path))
        is_module = path and isinstance(collector, pytest.Module)
        if is_module:
            self._say("importing", path=path)
        report = (yield).get_result()
        if is_module:
            self._say("collecting")
            self._say_loaded(str(collector.path))
        if not report.passed and (ending := ending_of(report)):
            ending = ending._replace(outcome="uncollected") if report.failed else ending
            owner = collector.name if isinstance(collector, pytest.Class) else ""
            self._endings_of_collectors[str(collector.path), owner] = ending

    @hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> Wrapper:
        """After the suite's own hooks, which may be what an edit changes."""
        yield
        found: defaultdict[tuple[str, str, str], list[pytest.Item]] = defaultdict(list)
        for item in items:
            path = self._paths.get(str(item.path), "")
            owners = [node.name for node in item.listchain() if isinstance(node, pytest.Class)]
            name = names_of(item.nodeid, None)[1]
            for owner in {".".join(owners), "".join(owners[-1:])}:
                found[_key(path, owner, name)].append(item)
            found[_key(path, "", "")].append(item)
        for test in self._tests:
            self._pick(test, found)
        items[:] = [item for item in items if item in self._tests_of]
        self._say("fact", fact={"machine": _describe_machine()})
        self._say_loaded()

    @hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> Wrapper:
        self._running = self._tests_of.get(item, [])
        self._say("running", tests=self._running)
        was_cut_short = (yield).excinfo is not None
        self._say_loaded()
        for number in self._running:
            self._items_left[number] -= 1
            if not was_cut_short and not self._items_left[number] and self._endings[number]:
                self._say_result(number, worst_of(self._endings[number]))
        if not was_cut_short:
            self._running = []

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if ending := ending_of(report):
            for number in self._running:
                self._endings[number].append(ending)

    def pytest_sessionfinish(self) -> None:
        # A test that ended the session stays the one that is charged.
        if not self._running:
            self._say("finished")

    def _pick(self, test: Test, found: dict[tuple[str, str, str], list[pytest.Item]]) -> None:
        items = found.get(_key(test.path, test.owner, test.name), [])
        # A file that was skipped as a whole is reported as one test, named like its module.
        if not items and not test.owner and test.name.split(".")[-1] == Path(test.path).stem:
            items = found.get(_key(test.path, "", ""), [])
        file = Path(self._order["tree"], test.path)
        places = [(str(file), test.owner), *((str(one), "") for one in (file, *file.parents))]
        ending = next(filter(None, map(self._endings_of_collectors.get, places)), None)
        if why := self._why_not_here(test, bool(items)):
            self._say_result(test.number, Ending(UNAVAILABLE, why))
        elif not items:
            self._say_result(test.number, ending or Ending("absent"))
        else:
            self._items_left[test.number] = len(items)
            for item in items:
                self._tests_of.setdefault(item, []).append(test.number)

    def _why_not_here(self, test: Test, is_collected: bool) -> str:
        """A pass on another device would be no evidence for this one."""
        answers = {dialect.has_device(test, is_collected) for dialect in DIALECTS}
        if False in answers:
            return f"this machine has no {test.backend}"
        is_shown = (test.names_device or True in answers) and test.number not in self._order[
            "twins"
        ]
        if is_shown or test.column in self._order["own_columns"]:
            return ""
        return f"nothing shows that this machine is {test.column}; if it is, say so with --device"

    def _say_loaded(self, *more: str) -> None:
        if self._unloaded and (more or self._module_count != len(sys.modules)):
            self._module_count = len(sys.modules)
            files = loaded_files(self._config.pluginmanager.get_plugins()).union(more)
            for file in self._unloaded.keys() & {os.path.abspath(one) for one in files}:
                self._say("fact", fact={"loaded": self._unloaded.pop(file)})

    def _say_result(self, number: int, ending: Ending) -> None:
        self._say("result", test=number, **ending._asdict())

    def _say(self, event: str, **facts: object) -> None:
        # Opened each time, as tests may close descriptors. They may also fork.
        if os.getpid() == self._process:
            with open(self._order["events"], "a", encoding="ascii") as file:
                file.write(json.dumps({"event": event, **facts}) + "\n")


def _describe_machine() -> str:
    versions = [f"{name} {version}" for name, version in facts_of_process()["versions"].items()]
    model = facts_of_accelerator(may_probe=False).get("model")
    return ", ".join(filter(None, [f"{sys.platform} {platform.machine()}", model, *versions]))

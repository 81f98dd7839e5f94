"""Gathers the facts of each testcase from the reports of its phases, subtests and tries."""

from __future__ import annotations

from typing import Any

import pytest

_MOST_SUBTESTS, _LONGEST_LABEL, _LONGEST_MESSAGE = 50, 200, 2000
_VERDICT = ("outcome", "causes", "message")


class Case:
    def __init__(self, names: tuple[str, str]) -> None:
        self.names = names
        self._facts: dict[str, Any] = {}
        self._tries: list[dict[str, Any]] = []
        self._subtests: list[dict[str, Any]] = []
        self._subtest_counts: dict[str, int] = {}

    def add(self, report: pytest.TestReport | pytest.CollectReport, facts: dict[str, Any]) -> None:
        if type(report).__name__.lower() == "subtestreport":
            self._add_subtest(report, facts)
            return
        self._facts.update({key: facts[key] for key in ("def", "params", "device") if key in facts})
        if str(report.outcome) == "rerun":
            crash = getattr(report.longrepr, "reprcrash", None)
            message = str(crash.message if crash else report.longrepr)[:_LONGEST_MESSAGE]
            outcome = facts.get("outcome") if report.when == "call" else "error"
            self._tries.append({"outcome": outcome or "fail", "message": message})
            self._forget_verdict()
        elif report.when == "call" or not report.passed:
            self._forget_verdict()
            self._facts.update({key: facts[key] for key in _VERDICT if key in facts})

    def _forget_verdict(self) -> None:
        for key in _VERDICT:
            self._facts.pop(key, None)

    def _add_subtest(self, report: Any, facts: dict[str, Any]) -> None:
        outcome = (
            "fail" if report.failed else facts.get("outcome", "skip" if report.skipped else "pass")
        )
        self._subtest_counts[outcome] = self._subtest_counts.get(outcome, 0) + 1
        if outcome != "pass" and len(self._subtests) < _MOST_SUBTESTS:
            label = report.head_line.removeprefix(report.location[2]).strip()[:_LONGEST_LABEL]
            self._subtests.append({"name": label, "outcome": outcome})
            if "causes" in facts:
                self._subtests[-1]["causes"] = facts["causes"]

    def as_json(self) -> dict[str, Any]:
        facts: dict[str, Any] = {"class": self.names[0], "name": self.names[1], **self._facts}
        if self._tries:
            facts["retried"] = self._tries
        if self._subtest_counts:
            facts.update(subtests=self._subtests, subtest_counts=self._subtest_counts)
            if "fail" in self._subtest_counts and facts.get("outcome") != "error":
                facts["outcome"] = "fail"
        return facts

"""How one phase of a test really ended, and what made it so."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import pytest

from .causes import mark_readers, marks, raised, unittest_flags
from .causes.swallowed import Probe
from .causes.wrappers import application_of, layers_of
from .dialects import DIALECTS
from .source.trails import Cause, acting_at


class Verdict(NamedTuple):
    outcome: str
    causes: Sequence[Cause] = ()
    message: str | None = None
    """For an outcome that the report does not show."""


def _known(causes: Iterable[Cause | None]) -> list[Cause]:
    return [cause for cause in causes if cause and cause.places]


class Judge:
    def __init__(self, item: pytest.Item) -> None:
        self.item = item
        self.owner: type | None = getattr(item, "cls", None)
        name = getattr(item, "originalname", item.name)
        # Not `item.obj`, which would make an instance of the class.
        holder = self.owner or getattr(item, "module", None)
        self.layers = layers_of(getattr(holder, name, None), name)
        self.probes: list[Probe] = []

    def judge(self, report: pytest.TestReport, error: BaseException | None) -> Verdict:
        reason = getattr(report, "wasxfail", None)
        if reason is not None and report.passed:
            return Verdict("xpass", self._marked("xfail"), reason)
        if reason is not None:
            return Verdict("xfail", self._xfail_causes(error))
        if report.skipped:
            return Verdict("skip", self._skip_causes(error) if error else ())
        if report.when != "call":
            return Verdict("pass" if report.passed else "error")
        return self._judge_pass() if report.passed else self._judge_failure(report, error)

    def _judge_pass(self) -> Verdict:
        for probe in (one for one in self.probes if not one.has_returned):
            if probe.skip:
                reason, calls = probe.skip
                cause = raised.cause_in(calls, self.layers[probe.index + 1:])
                return Verdict("skip", _known([cause]), reason)
            if probe.failure:
                cause = application_of(self.layers, probe.index)
                return Verdict("xfail", _known([cause]), probe.failure)
        return Verdict("pass")

    def _judge_failure(self, report: pytest.TestReport, error: BaseException | None) -> Verdict:
        if not error and str(report.longrepr).startswith("[XPASS(strict)]"):
            return Verdict("xpass", self._marked("xfail"))
        calls = raised.calls_of(error) if error else []
        is_expected = unittest_flags.is_flagged(unittest_flags.XFAIL, self.owner, self.layers)
        if is_expected and not calls and str(error).startswith("Unexpected success"):
            return Verdict("xpass", unittest_flags.xfail_causes(self.owner, self.layers))
        entered = raised.innermost_layer(calls, self.layers)
        if entered and any(one.has_returned and one.index == entered[0] for one in self.probes):
            return Verdict("xpass", _known([application_of(self.layers, entered[0])]))
        causes = _known(dialect.unexpected_success(calls, str(error)) for dialect in DIALECTS)
        return Verdict("xpass" if causes else "fail", causes)

    def _marked(self, *names: str) -> list[Cause]:
        causes = [
            marks.cause_of(mark, self.item, self.layers)
            for mark in marks.active_marks(self.item, *names)
        ]
        return _known(causes) if causes and causes[0] else []

    def _xfail_causes(self, error: BaseException | None) -> list[Cause]:
        if not isinstance(error, pytest.xfail.Exception) or raised.is_raised_by_mark(error):
            return self._marked("xfail")
        if not raised.calls_of(error):
            return unittest_flags.xfail_causes(self.owner, self.layers)
        return self._raised_causes(error)

    def _skip_causes(self, error: BaseException) -> list[Cause]:
        if raised.is_raised_by_mark(error):
            return self._marked("skipif", "skip")
        error = raised.original_of(error)
        is_flagged = unittest_flags.is_flagged(unittest_flags.SKIP, self.owner, self.layers)
        if is_flagged and not raised.calls_of(error):
            return unittest_flags.skip_causes(self.owner, self.layers)
        return self._raised_causes(error)

    def _raised_causes(self, error: BaseException) -> list[Cause]:
        calls = raised.calls_of(error)
        for dialect in DIALECTS:
            causes = dialect.causes_of_skip(calls, str(error))
            if causes is not None:
                return causes
        entered = raised.innermost_layer(calls, self.layers)
        if entered and unittest_flags.skip_causes(None, self.layers[entered[0] + 1:][:1]):
            return unittest_flags.skip_causes(None, self.layers[entered[0] + 1:])
        own = self._causes_in_marks(calls, str(error))
        set_up = (layers_of(getattr(self.owner, name, None), name) for name in raised.SET_UP)
        for layers in (self.layers, *set_up):
            if raised.innermost_layer(calls, layers):
                return own or _known([raised.cause_in(calls, layers)])
        return own or _known([raised.cause_of_calls(calls)])

    def _causes_in_marks(self, calls: list[raised.Call], reason: str) -> list[Cause]:
        readings = mark_readers.recent_readings()
        read = mark_readers.marks_behind(raised.trail_of(calls), readings, self.item)
        causes = marks.causes_among(read, reason, readings, self.item, self.layers)
        return _known(acting_at(cause, [call.place for call in calls]) for cause in causes)

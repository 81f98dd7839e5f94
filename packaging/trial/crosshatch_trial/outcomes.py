"""How a test ended, judging by pytest's reports and by what the recorder added to them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple

_LONGEST_MESSAGE = 2000
_WORST_FIRST = ("fail", "error", "flaky", "xpass", "pass", "xfail", "skip")


class Ending(NamedTuple):
    outcome: str
    message: str = ""
    cause: str = ""


def worst_of(endings: Iterable[Ending]) -> Ending:
    return min(endings, key=lambda ending: _WORST_FIRST.index(ending.outcome))


def ending_of(report: Any) -> Ending | None:
    """None for a phase or a subtest that says nothing of the whole test."""
    is_subtest = type(report).__name__.lower() == "subtestreport"
    if str(report.outcome) == "rerun":
        return Ending("flaky", _message_of(report))
    if not report.failed and (is_subtest or report.passed and report.when != "call"):
        return None
    facts = getattr(report, "crosshatch", {})
    if report.failed:
        outcome = "fail" if report.when == "call" else "error"
    elif hasattr(report, "wasxfail"):
        outcome = "xpass" if report.passed else "xfail"
    else:
        outcome = "pass" if report.passed else "skip"
    if facts.get("outcome") in ("xpass", "xfail", "skip"):
        outcome = facts["outcome"] if not report.failed or facts["outcome"] == "xpass" else outcome
    cause = next((one["at"][0] for one in facts.get("causes", ())), "")
    return Ending(outcome, facts.get("message") or _message_of(report), cause)


def _message_of(report: Any) -> str:
    if isinstance(report.longrepr, tuple):
        return str(report.longrepr[2]).removeprefix("Skipped: ")[:_LONGEST_MESSAGE]
    crash = getattr(report.longrepr, "reprcrash", None)
    text = getattr(report, "wasxfail", None)
    if text is None and crash:
        text = crash.message
    elif text is None:
        lines = str(report.longrepr or "").splitlines()
        marked = [line[1:].strip() for line in lines if line.startswith("E ")]
        text = "\n".join(marked or lines[-1:])
    return str(text)[:_LONGEST_MESSAGE]

"""A skip that is raised: by a call in the test, by a wrapper, a fixture, a hook or the module."""

from __future__ import annotations

import inspect
import sys
import unittest
from collections.abc import Sequence
from types import CodeType, FrameType
from typing import Any, NamedTuple

from ..patching import Patches
from ..source.trails import Cause, Place, Trail, acting_at, is_suite_file, nearest_first
from .wrappers import application_of, code_of

SET_UP = {"setUp": "call-in-setUp", "setUpClass": "call-in-setUpClass"}


class Call(NamedTuple):
    frame: FrameType
    offset: int
    place: Place


def calls_of(error: BaseException) -> list[Call]:
    """The suite's frames that the error passed, the outermost first."""
    calls: dict[FrameType, Call] = {}
    trace = error.__traceback__
    while trace:
        file = trace.tb_frame.f_code.co_filename
        if is_suite_file(file):
            # A frame that raises the error again is listed twice, and first for that line.
            calls[trace.tb_frame] = Call(
                trace.tb_frame, trace.tb_lasti, Place(file, trace.tb_lineno)
            )
        trace = trace.tb_next
    return list(calls.values())


def trail_of(calls: Sequence[Call]) -> Trail:
    return [(call.frame.f_code, call.offset) for call in reversed(calls)]


def is_raised_by_mark(error: BaseException) -> bool:
    trace, module = error.__traceback__, None
    while trace:
        name = trace.tb_frame.f_globals.get("__name__")
        module = module if name == "_pytest.outcomes" else name
        trace = trace.tb_next
    return module == "_pytest.skipping"


def _runs(call: Call, code: CodeType | None) -> bool:
    running = call.frame.f_code
    if running is code or not code or running.co_filename != code.co_filename:
        return running is code
    # A compiler such as dynamo runs a changed copy.
    return any(
        line == call.place.line for _, _, line in code.co_lines() if line != code.co_firstlineno
    )


def innermost_layer(calls: Sequence[Call], layers: list[object]) -> tuple[int, int] | None:
    """The indexes of the last layer that was entered, and of its call."""
    found, codes = None, [code_of(layer) for layer in layers]
    start = 0
    for at, call in enumerate(calls):
        index = next((one for one in range(start, len(codes)) if _runs(call, codes[one])), None)
        if index is not None:
            found, start = (index, at), index + 1
    return found


def cause_in(calls: Sequence[Call], layers: list[object]) -> Cause | None:
    """Takes the layers of a test or of a set-up method, which the calls must have entered."""
    entered = innermost_layer(calls, layers)
    if not entered:
        return None
    index, at = entered
    if index == len(layers) - 1:
        # The body of a generated test is shared, and only calls what is its own.
        is_shared = bool(calls[at].frame.f_code.co_flags & inspect.CO_NESTED)
        own = calls[min(at + is_shared, len(calls) - 1):]
        return cause_of_calls(own, "call" if at == len(calls) - 1 else "call-in-helper")
    return acting_at(application_of(layers, index), [call.place for call in calls[at:]])


def cause_of_calls(calls: Sequence[Call], kind: str = "call-in-helper") -> Cause | None:
    if not calls:
        return None
    code = calls[0].frame.f_code
    if not code.co_flags & inspect.CO_OPTIMIZED:
        kind = "call-in-module"
    return Cause(
        SET_UP.get(code.co_name, kind), nearest_first([call.place for call in calls[::-1]])
    )


_last_skip: list[BaseException] = []


def watch(patches: Patches) -> None:
    if sys.version_info < (3, 11):
        outcome = vars(unittest.case)["_Outcome"]
        patches.after_method(outcome, "testPartExecutor", lambda part, _: _WatchedPart(part))


class _WatchedPart:
    """Python 3.10's unittest keeps only the reason of a skip, and tells pytest afterwards."""

    def __init__(self, part: Any) -> None:
        self._part = part

    def __enter__(self) -> Any:
        return self._part.__enter__()

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> Any:
        if isinstance(error, unittest.SkipTest):
            _last_skip[:] = [error]
        return self._part.__exit__(kind, error, trace)


def original_of(error: BaseException) -> BaseException:
    """pytest raises its own exception for unittest's, which has the telling traceback."""
    earlier = _last_skip.pop() if _last_skip else error.__context__
    return earlier if isinstance(earlier, unittest.SkipTest) and not calls_of(error) else error

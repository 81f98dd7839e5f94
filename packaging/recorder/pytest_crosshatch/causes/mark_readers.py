"""A project's own marks, which a hook or fixture reads and turns into a skip."""

from __future__ import annotations

import sys
from collections import deque
from collections.abc import Callable, Sequence
from types import CodeType
from typing import TYPE_CHECKING, Any, NamedTuple

from ..patching import Patches
from ..source.dependence import depends_on, keys_that_choose
from ..source.trails import Trail, current_trail, is_suite_file, place_of

if TYPE_CHECKING:
    import pytest


class Reading(NamedTuple):
    name: str | None
    """None where all marks were asked for."""
    trail: Trail


Readings = Sequence[Reading]

_recent: deque[Reading] = deque(maxlen=16)


def watch(patches: Patches) -> None:
    from _pytest.mark.structures import NodeKeywords
    from _pytest.nodes import Node

    patches.after_method(Node, "iter_markers", _note_reading)
    patches.after_method(Node, "get_closest_marker", _note_reading)
    for name in ("__contains__", "__getitem__"):
        patches.after_method(NodeKeywords, name, _note_reading)


def _note_reading(_: object, args: tuple[Any, ...]) -> None:
    shim = sys._getframe(1)
    caller = shim.f_back
    if caller and is_suite_file(caller.f_code.co_filename):
        name = args[1] if len(args) > 1 else shim.f_locals["kwargs"].get("name")
        _recent.append(Reading(name, current_trail()))


def recent_readings() -> Readings:
    return tuple(_recent)


def marks_behind(trail: Trail, readings: Readings, item: pytest.Item) -> list[pytest.Mark]:
    """The item's marks on whose reading the last line of `trail` depends."""
    for reading in reversed(readings):
        marks = list(item.iter_markers(reading.name))
        if marks and any(
            depends_on(
                code.co_filename, code.co_firstlineno, place_of(read).line, place_of(acted).line
            )
            for acted in trail
            for read in reading.trail
            if (code := read[0]) is acted[0]
        ):
            return marks if reading.name else _named_in(marks, trail)
    return []


def _named_in(marks: list[pytest.Mark], trail: Trail) -> list[pytest.Mark]:
    """A hook that goes through all marks compares their names with its own."""
    names = {constant for code, _ in trail for constant in _flattened(code)}
    own = [mark for mark in marks if mark.name not in ("parametrize", "usefixtures")]
    return [mark for mark in own if mark.name in names] or own


def _flattened(values: Any) -> list[str]:
    if isinstance(values, CodeType):
        return _flattened(values.co_consts)
    if isinstance(values, (list, tuple, set, frozenset)):
        return [text for value in values for text in _flattened(value)]
    return [values] if isinstance(values, str) else []


def narrowed(
    marks: list[pytest.Mark], reason: str, readings: Readings, item: pytest.Item
) -> list[pytest.Mark]:
    """Of several marks, those that fit the reason and the case best."""
    if len(marks) < 2:
        return marks
    case = "-" + getattr(getattr(item, "callspec", None), "id", "") + "-"
    keys = {key for reading in readings for key in _keys_for(reading, reason)}

    def names_case(values: Any) -> bool:
        return any(f"-{text}-" in case for text in _flattened(values))

    def own_reason(mark: pytest.Mark) -> str:
        return "".join(_flattened(mark.kwargs.get("reason")))

    tests: list[Callable[[pytest.Mark], object]] = [
        lambda mark: own_reason(mark) in reason,
        lambda mark: own_reason(mark) == reason or reason in _flattened(mark.args),
        own_reason,
        lambda mark: names_case(mark.args),
        lambda mark: any(text in reason for text in _flattened(mark.args)),
        lambda mark: any(mark.kwargs.get(key) for key in keys),
        lambda mark: not _flattened(mark.args),
    ]
    for fits in tests:
        marks = list(filter(fits, marks)) or marks
    return marks


def _keys_for(reading: Reading, reason: str) -> frozenset[str]:
    code = reading.trail[0][0]
    return keys_that_choose(code.co_filename, code.co_firstlineno, reason)


def say_the_same(one: pytest.Mark, other: pytest.Mark) -> bool:
    """Then either would skip the test. Only text is compared, as `==` may be the suite's."""

    def words(mark: pytest.Mark) -> tuple[object, ...]:
        keywords = {key: sorted(_flattened(value)) for key, value in mark.kwargs.items() if value}
        return mark.name, _flattened(mark.args), keywords

    return words(one) == words(other)

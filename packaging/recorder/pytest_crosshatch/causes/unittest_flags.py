"""unittest's decorators, which set a flag on a test or its class."""

from __future__ import annotations

import sys
import unittest
from collections.abc import Iterable
from typing import Any, NamedTuple

from ..faults import contained
from ..patching import Patches
from ..source.decorators import decorators_holding
from ..source.trails import (
    Cause,
    Origin,
    Trail,
    acting_at,
    applied_cause,
    current_application,
    current_trail,
    places_of,
)

SKIP, SKIP_REASON = "__unittest_skip__", "__unittest_skip_why__"
XFAIL = "__unittest_expecting_failure__"


class _Flagging(NamedTuple):
    target: object
    flag: str
    origin: Origin
    made: Trail = ()

    def cause(self) -> Cause | None:
        applied = self.origin() or applied_cause("decorator", self.made)
        return acting_at(applied, places_of(self.made[:1]))


_flaggings: dict[int, list[_Flagging]] = {}
_flagged_classes: list[type] = []


def watch(patches: Patches) -> None:
    patches.after(unittest.skip, _note_skip)
    patches.after(unittest.expectedFailure, lambda target, _: _note_flag(target, XFAIL))


def _note_flag(target: object, flag: str, made: Trail = ()) -> None:
    kind = "class-decorator" if isinstance(target, type) else "decorator"
    origin = current_application(kind, sys._getframe())
    _flaggings.setdefault(id(target), []).append(_Flagging(target, flag, origin, made))
    if isinstance(target, type):
        _flagged_classes.append(target)


def _note_skip(result: Any, args: tuple[Any, ...]) -> object:
    if getattr(result, SKIP, False):
        # `@unittest.skip`, with no reason.
        _note_flag(result, SKIP)
        return result
    made = current_trail()

    def decorator(test_item: Any) -> Any:
        skipped = result(test_item)
        with contained:
            _note_flag(skipped, SKIP, made)
        return skipped

    decorator.__module__, decorator.__qualname__ = result.__module__, result.__qualname__
    return decorator


def _causes(targets: Iterable[object], flag: str) -> list[Cause]:
    flaggings = (one for target in targets for one in _flaggings.get(id(target), [])[::-1])
    return list(filter(None, (one.cause() for one in flaggings if one.flag == flag)))


def _causes_on_class(owner: type, flag: str) -> list[Cause]:
    classes = [base for base in owner.__mro__ if flag in vars(base)]
    # A class that is generated from another may hold a copy of its flags, and its name.
    classes += [
        source
        for source in _flagged_classes
        if source.__name__ in owner.__name__
        and source not in classes
        and getattr(source, SKIP_REASON, None) is getattr(owner, SKIP_REASON, None)
    ]
    if causes := _causes(classes, flag):
        return causes
    for base in classes:
        setters = decorators_holding(base, lambda code: flag in code.co_names)
        if setters:
            return [Cause("class-decorator", [place], len(setters) == 1) for place in setters]
    return []


def is_flagged(flag: str, owner: type | None, layers: list[object]) -> bool:
    return any(getattr(target, flag, False) for target in (owner, *layers[:1]))


def skip_causes(owner: type | None, layers: list[object]) -> list[Cause]:
    """unittest reports the class's reason, else that of the outermost decorator."""
    if owner and getattr(owner, SKIP, False):
        on_class = _causes_on_class(owner, SKIP)
        return on_class and on_class + _causes(layers, SKIP)
    return _causes(layers, SKIP)


def xfail_causes(owner: type | None, layers: list[object]) -> list[Cause]:
    on_class = _causes_on_class(owner, XFAIL) if owner and getattr(owner, XFAIL, False) else []
    return _causes(layers, XFAIL)[::-1] + on_class
